import picocolors from 'picocolors';

/** `hasColors` heeds NO_COLOR and TERM=dumb. */
function colorsFor(stream: NodeJS.WriteStream): ReturnType<typeof picocolors.createColors> {
  return picocolors.createColors(Boolean(stream.isTTY) && stream.hasColors());
}

export const colors = colorsFor(process.stdout);
export const errorColors = colorsFor(process.stderr);

// Control characters, line separators, and the marks that reorder text.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escape(character: string): string {
  return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text from a store or a file, on one line, with nothing in it that a terminal would obey. */
export function safe(text: string): string {
  return text.replace(UNSAFE, escape);
}

export function safeLines(text: string): string {
  return text.split('\n').map(safe).join('\n');
}

/** JSON itself leaves some control characters as they are. Escaped, they still parse to the same value. */
export function toJson(value: unknown, indent?: number): string {
  return safeLines(JSON.stringify(value, undefined, indent));
}

export function print(...lines: string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

/** A remark for the person at the terminal, which stays out of a pipe. */
export function note(text: string): void {
  process.stderr.write(`${errorColors.dim(safe(text))}\n`);
}

export interface OutputOptions {
  json?: boolean;
}

/** Prints `value` for programs, or `lines` for people. The lines must be safe already. */
export function answer({ json }: OutputOptions, value: unknown, lines: () => string[]): void {
  print(json ? toJson(value, 2) : lines().join('\n'));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
