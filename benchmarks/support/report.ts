import type { Outcome } from './measure.js';

export function rounded(value: number | undefined): string {
  return value === undefined || Number.isNaN(value) ? '' : Number(value.toPrecision(3)).toLocaleString('en-US');
}

export function figure(outcome: Outcome | undefined, name = 'value'): string {
  if (typeof outcome === 'string') return name === 'value' ? outcome : '';
  return rounded(outcome?.[name]);
}

export function ratio(ours: Outcome | undefined, theirs: Outcome | undefined): string {
  return typeof ours === 'object' && typeof theirs === 'object' ? `${(ours.value / theirs.value).toFixed(2)}×` : '';
}

/** As Markdown, which reads well in a terminal and can be pasted into the docs. */
export function printTable(title: string, header: readonly string[], rows: readonly (readonly string[])[]): void {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  console.log(
    [`\n${title}\n`, line(header), line(widths.map((width) => '-'.repeat(width))), ...rows.map(line)].join('\n'),
  );
}
