import { HOUR, MINUTE, SECOND, type Span } from '#values';

export const WEEKDAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

export const MONTH_NAMES = [
  'January',
  'February',
  'March',
  'April',
  'May',
  'June',
  'July',
  'August',
  'September',
  'October',
  'November',
  'December',
];

export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

function plural(count: number, unit: string): string {
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}

export function ordinal(number: number): string {
  const isTeen = Math.floor(number / 10) === 1;
  return `${number}${(!isTeen && ['th', 'st', 'nd', 'rd'][number % 10]) || 'th'}`;
}

/** Sorted numbers as runs of consecutive ones. */
export function runsOf(values: readonly number[]): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run?.[1] === value - 1) run[1] = value;
    else runs.push([value, value]);
  }
  return runs;
}

/** Names sorted numbers, with three or more in a row as a range. */
export function rangesOf(values: readonly number[], name: (value: number) => string): string[] {
  return runsOf(values).flatMap(([first, last]) =>
    last - first >= 2 ? [`${name(first)} to ${name(last)}`] : [...new Set([first, last])].map(name),
  );
}

/** Takes days from 0 for Sunday, and starts the week where it does not split a run such as Friday to Monday. */
export function weekdayRanges(weekdays: readonly number[]): string[] {
  const first = [1, 2, 3, 4, 5, 6, 7].find((weekday) => !weekdays.includes(weekday - 1)) ?? 1;
  const inOrder = weekdays.map((weekday) => (weekday < first ? weekday + 7 : weekday)).sort((a, b) => a - b);
  return rangesOf(inOrder, (weekday) => String(WEEKDAY_NAMES[weekday % 7]));
}

/** `09:00`, with seconds and milliseconds only if there are any. */
export function clockTime(wall: number): string {
  return new Date(wall)
    .toISOString()
    .slice(-13, -1)
    .replace(/(:00)?\.000$/, '');
}

export function isoDate(wall: number): string {
  return new Date(wall).toISOString().slice(0, -14);
}

export function spanInWords({ months, days, milliseconds }: Span): string {
  const parts: [number, string][] = [
    months % 12 === 0 ? [months / 12, 'year'] : [months, 'month'],
    days % 7 === 0 ? [days / 7, 'week'] : [days, 'day'],
    [Math.floor(milliseconds / HOUR), 'hour'],
    [Math.floor((milliseconds % HOUR) / MINUTE), 'minute'],
    [Math.floor((milliseconds % MINUTE) / SECOND), 'second'],
    [milliseconds % SECOND, 'millisecond'],
  ];
  return listOf(parts.filter(([count]) => count > 0).map(([count, unit]) => plural(count, unit)));
}
