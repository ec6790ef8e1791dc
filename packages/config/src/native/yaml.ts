import * as yaml from 'js-yaml';
import { formatPath } from '#engine';
import { Fault, MAX_DEPTH, tooDeep } from '../problems.js';
import type { Document } from './document.js';

const { EVENT_ID } = yaml;

/** Roughly in bytes of JSON. */
const MAX_EXPANDED_SIZE = 64 * 2 ** 20;
const SIZE_OF_A_VALUE = 16;

/** Digits that a number would not keep, such as the account `00420` or a 20-digit id, stay text. */
function keepingDigits(tag: yaml.ScalarTagDefinition<number>): yaml.ScalarTagDefinition<number> {
  const losesDigits = (text: string): boolean =>
    /^[-+]?0\d/.test(text) || (/^[-+]?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
  return { ...tag, resolve: (text, ...rest) => (losesDigits(text) ? yaml.NOT_RESOLVED : tag.resolve(text, ...rest)) };
}

// YAML 1.2, in which `on`, `no`, `09:00` and `2030-01-31` are text.
const schema = yaml.CORE_SCHEMA.withTags(
  yaml.mergeTag,
  keepingDigits(yaml.intCoreTag),
  keepingDigits(yaml.floatCoreTag),
);

function mendFor(reason: string, near: string): string {
  if (reason.includes('duplicated')) return 'Keep one of the two.';
  if (reason.includes('tab characters')) return 'Indent with spaces.';
  if (/[\u00a0\u3000]|^[\s-]*\w+：/m.test(near))
    return 'Replace the no-break or full-width space or colon here with a plain one.';
  const cron = /\bcron: +([*@].*?)(?: #|}|$)/m.exec(near)?.[1]?.trim();
  if (cron !== undefined) return `A value that begins with * or @ needs quotes: cron: '${cron.slice(0, 100)}'`;
  return 'Check the indentation here, and put quotes around text that holds ": " or begins with a symbol.';
}

function toFault({ reason, mark }: yaml.YAMLException, text: string): Fault {
  const line = mark && mark.line + 1;
  if (reason.includes('maxDepth')) return tooDeep(line);
  // A parser often notices a slip only on the line after it.
  const source = text
    .split('\n', line ?? 0)
    .slice(-2)
    .join('\n')
    .slice(-2000);
  return new Fault(line, `This is not valid YAML: ${reason.slice(0, 200)}.`, mendFor(reason, source));
}

/** Aliases share their value, so a few lines can stand for more than any machine can hold, or for a cycle. */
function checkExpansion(root: unknown): void {
  let size = 0;
  (function measure(value: unknown, depth: number): void {
    size += SIZE_OF_A_VALUE + (typeof value === 'string' ? value.length : 0);
    if (depth > MAX_DEPTH) throw tooDeep(undefined);
    if (size > MAX_EXPANDED_SIZE) {
      throw new Fault(undefined, 'The aliases in the file expand beyond 64 MiB.', 'Use fewer.', 'LIMIT_EXCEEDED');
    }
    if (typeof value !== 'object' || value === null) return;
    for (const child of Array.isArray(value) ? (value as unknown[]) : Object.entries(value).flat()) {
      measure(child, depth + 1);
    }
  })(root, 0);
}

function startOf(event: yaml.Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return 'start' in event ? event.start : -1;
}

function linesOf(text: string, events: readonly yaml.Event[]): Map<string, number> {
  const lines = new Map<string, number>();
  let [position, offset, line] = [1, 0, 1];

  function mark(path: PropertyKey[]): void {
    for (const start = startOf(events[position] as yaml.Event); offset < start; offset++) {
      if (text[offset] === '\n') line++;
    }
    lines.set(formatPath(path), line);
  }

  function passNode(path: PropertyKey[]): void {
    const { type } = events[position++] as yaml.Event;
    if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) return;
    for (let index = 0; events[position]?.type !== EVENT_ID.POP; index++) {
      const first = events[position] as yaml.Event;
      const isKey = type === EVENT_ID.MAPPING && first.type === EVENT_ID.SCALAR;
      const child = [...path, isKey ? yaml.getScalarValue(text, first) : index];
      mark(child);
      if (type === EVENT_ID.MAPPING) passNode(child);
      passNode(child);
    }
    position++;
  }

  if (events.length > 0) passNode([]);
  return lines;
}

export function parseYaml(text: string): Document {
  try {
    const events = yaml.parseEvents(text, { maxDepth: MAX_DEPTH });
    const [value, ...others] = yaml.constructFromEvents(events, { source: text, schema, maxTotalMergeKeys: 1_000_000 });
    if (others.some((other) => other !== null)) {
      throw new Fault(undefined, 'The file holds several YAML documents.', 'Remove the --- between them.');
    }
    if (events.some(({ type }) => type === EVENT_ID.ALIAS)) checkExpansion(value);
    return { value, lines: () => linesOf(text, events) };
  } catch (error) {
    throw error instanceof yaml.YAMLException ? toFault(error, text) : error;
  }
}
