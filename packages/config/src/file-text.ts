import { isAscii, isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { messageOf, quote } from '#values';
import { Fault } from './problems.js';

const MAX_MEBIBYTES = 32;

const XML_ENCODING = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)["']/;

async function readBytes(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Fault(undefined, 'This is not a file.', 'Give the path of a schedule file.');
    if (stats.size <= MAX_MEBIBYTES * 2 ** 20) return await readFile(path);
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw (error as NodeJS.ErrnoException).code === 'ENOENT'
      ? new Fault(undefined, 'There is no such file.', 'Check the path.', 'NOT_FOUND')
      : new Fault(undefined, `The file cannot be read (${messageOf(error)}).`, 'Check its path and permissions.');
  }
  throw new Fault(undefined, `The file is larger than ${MAX_MEBIBYTES} MiB.`, 'Split it.', 'LIMIT_EXCEEDED');
}

function declaredEncoding(bytes: Buffer): string {
  const label = XML_ENCODING.exec(bytes.toString('latin1', 0, 1024))?.[1] ?? 'utf-8';
  const encoding = normalizeEncoding(label);
  if (encoding === null || encoding === 'replacement') {
    throw new Fault(1, `The encoding ${quote(label)} is not known.`, 'Save the file as UTF-8, and declare that.');
  }
  // Most legacy encodings accept any bytes, so this slip would garble names rather than fail.
  if (encoding !== 'utf-8' && isUtf8(bytes) && (!isAscii(bytes) || encoding.startsWith('utf-16'))) {
    throw new Fault(1, `The file declares ${quote(label)}, but is saved as UTF-8.`, 'Declare encoding="UTF-8".');
  }
  return encoding;
}

/** The text of a file, with its lines ending in `\n`. Node's own decoder would misread windows-1252. */
export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const encoding = getBOMEncoding(bytes) ?? declaredEncoding(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new Fault(undefined, `The file is not valid ${encoding.toUpperCase()} text.`, 'Save it as UTF-8.');
  }
}
