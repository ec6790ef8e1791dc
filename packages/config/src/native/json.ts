import { getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { formatPath } from '#engine';
import { quote } from '#values';
import { Fault, MAX_DEPTH, tooDeep } from '../problems.js';
import type { Document } from './document.js';

// Comments are allowed too. People leave both in files that they edit, and neither can be misread.
const SYNTAX = { allowTrailingComma: true, allowEmptyContent: true };

/** Refuses bad syntax, and what JSON allows although it loses something: a repeated key, or too many digits. */
function check(text: string): void {
  const open: Set<string>[] = [];
  const begin = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) throw tooDeep(line + 1);
  };
  const end = (): void => void open.pop();
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)?.has(key)) throw new Fault(line + 1, `The key ${quote(key)} is there twice.`, 'Keep one.');
      open.at(-1)?.add(key);
    },
    onLiteralValue(value: unknown, offset, length, line) {
      if (typeof value !== 'number' || Number.isSafeInteger(value)) return;
      const digits = text.slice(offset, offset + length);
      if (!/^-?\d+$/.test(digits)) return;
      throw new Fault(line + 1, `The number ${quote(digits)} is too long to be kept exactly.`, 'Put it in quotes.');
    },
    onError(code, _offset, _length, line, column) {
      const reason = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
      const problem = `This is not valid JSON: ${reason.toLowerCase()} at column ${column + 1}.`;
      throw new Fault(line + 1, problem, 'Check the commas, double quotes and brackets here.');
    },
  };
  visit(text, visitor, SYNTAX);
}

function linesOf(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const mark = (_offset: number, _length: number, line: number, _column: number, path: () => PropertyKey[]): void =>
    void lines.set(formatPath(path()), line + 1);
  visit(text, { onObjectBegin: mark, onArrayBegin: mark, onLiteralValue: (_, ...place) => mark(...place) }, SYNTAX);
  return lines;
}

export function parseJson(text: string): Document {
  check(text);
  const tree = parseTree(text, [], SYNTAX);
  return { value: tree && (getNodeValue(tree) as unknown), lines: () => linesOf(text) };
}
