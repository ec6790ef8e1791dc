import { createRequire } from 'node:module';
import { colors, safe } from './text.js';

export type Paint = (text: string) => string;
export type Cell = string | readonly [text: string, paint: Paint];

const GAP = '  ';
const NARROWEST_LAST_COLUMN = 24;

const load = createRequire(import.meta.url);

/** Unicode's tables are slow to load, and most text does without them. */
function widthOf(text: string): number {
  if (/^[ -~…]*$/.test(text)) return text.length;
  return (load('string-width') as { default: (text: string) => number }).default(text);
}

function fitted(text: string, room: number): string {
  if (widthOf(text) <= room) return text;
  const characters = Array.from(text).slice(0, room - 1);
  while (widthOf(characters.join('')) >= room) characters.pop();
  return `${characters.join('')}…`;
}

/** Aligned lines, with every cell made safe. */
export function columns(rows: readonly (readonly Cell[])[], lineWidth = Infinity): string[] {
  const cells = rows.map((row) =>
    row.map((cell) => {
      const [text, paint] = typeof cell === 'string' ? [cell, String] : cell;
      return { text: safe(text), paint };
    }),
  );
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_, index) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[index]?.text ?? '')), 0));
  const room = widths.reduce((left, width) => left - width - GAP.length, lineWidth);
  return cells.map((row) =>
    row
      .map(({ text, paint }, index) => {
        const width = widths[index];
        if (width === undefined) return text && paint(room < NARROWEST_LAST_COLUMN ? text : fitted(text, room));
        return paint(text) + ' '.repeat(width - widthOf(text));
      })
      .join(GAP)
      .trimEnd(),
  );
}

/** On a terminal, the last column is cut at the edge rather than wrapped. */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  return columns([headings.map((heading) => [heading, colors.bold]), ...rows], process.stdout.columns || Infinity);
}

const STATE_COLORS: Record<string, Paint> = {
  scheduled: colors.green,
  started: colors.green,
  succeeded: colors.green,
  running: colors.cyan,
  error: colors.red,
  failed: colors.red,
  crashed: colors.red,
  silent: colors.red,
  'timed-out': colors.red,
};

export function stateCell(state: string): Cell {
  return [state, STATE_COLORS[state.trim()] ?? colors.yellow];
}
