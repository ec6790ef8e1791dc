import type { Key, Run } from './types.js';

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

/** The two largest units, as in `3h 20m`. */
export function formatSpan(milliseconds: number): string {
  const index = UNITS.findIndex(([, size]) => milliseconds >= size);
  const [unit, size] = UNITS[index] ?? ['s', 1000];
  const [smallUnit, smallSize] = (index >= 0 && UNITS[index + 1]) || ['', Infinity];
  const rest = Math.floor((milliseconds % size) / smallSize);
  return `${Math.floor(milliseconds / size)}${unit}${rest > 0 ? ` ${rest}${smallUnit}` : ''}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.max(0, Math.round(milliseconds))} ms`;
  return milliseconds < 60_000 ? `${Number((milliseconds / 1000).toFixed(1))} s` : formatSpan(milliseconds);
}

export function formatRelative(time: number, now: number): string {
  if (Math.abs(time - now) < 1000) return 'now';
  return time > now ? `in ${formatSpan(time - now)}` : `${formatSpan(now - time)} ago`;
}

const FULL = {
  weekday: 'short',
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
  timeZoneName: 'short',
} as const;

const inLocalZone = new Intl.DateTimeFormat(undefined, FULL);
const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export function formatInstant(time: string | number, timeZone?: string): string {
  return (timeZone ? new Intl.DateTimeFormat(undefined, { ...FULL, timeZone }) : inLocalZone).format(new Date(time));
}

export const formatClock = (time: string | number): string => clock.format(new Date(time));
export const formatCount = (count: number): string =>
  count < 10_000 ? count.toLocaleString('en') : compact.format(count);
export const formatKey = ({ group, name }: Key): string => (group === 'DEFAULT' ? name : `${group}/${name}`);
export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Tells keys apart that read alike, as `a/b` + `c` and `a` + `b/c` do. */
export const idOf = ({ group, name }: Key): string => `${group}\t${name}`;

/** Undefined for a run that stands for times that were dropped. */
export function durationOf({ status, startedAt, finishedAt }: Run, now: number): number | undefined {
  if (status === 'missed' || status === 'skipped') return undefined;
  return (finishedAt === null ? now : Date.parse(finishedAt)) - Date.parse(startedAt);
}
