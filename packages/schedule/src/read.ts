import { DAY, HOUR, memoize, MINUTE, parseInstant, parseMilliseconds, parseSpan, quote } from '#values';
import { SchedulerError, SECOND, suggest, type Duration, type Instant } from '#values';
import type { TimeRange, Weekday } from './types.js';
import { WEEKDAY_NAMES } from './words.js';
import type { Zone } from './zone.js';

export const WEEKDAYS: readonly Weekday[] = ['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'];

export function refuse(field: string | undefined, problem: string, mend: string): never {
  throw new SchedulerError(problem, { code: 'INVALID_SCHEDULE', mend, field });
}

export function readList<Item>(list: readonly Item[], field: string, limit: number): readonly Item[] {
  const given: unknown = list;
  if (!Array.isArray(given)) refuse(field, `The ${field} ${quote(list)} is not a list.`, 'Put it in square brackets.');
  if (list.length <= limit) return list;
  throw new SchedulerError(`The ${field} list has ${list.length} entries.`, {
    code: 'LIMIT_EXCEEDED',
    mend: `Keep it to ${limit}.`,
    field,
  });
}

export const readSpan = memoize(10_000, (duration: Duration, field: string) => parseSpan(duration, field));

export const readMilliseconds = memoize(10_000, (duration: Duration, field: string) =>
  parseMilliseconds(duration, field),
);

const AS_JSON_WRITES_DATES = /^(19[7-9]\d|[2-9]\d{3})-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z$/;
const ENDS_IN_OFFSET = /[T ]\d.*[Z+[-]/i;

const readAsUtc = memoize(10_000, (text: string, field: string) => parseInstant(text, 'UTC', field));

/** The wall time that an instant names, if it is text without an offset. */
export function readWall(instant: Instant | undefined, field: string): number | undefined {
  if (typeof instant !== 'string' || ENDS_IN_OFFSET.test(instant.slice(0, 100).trim())) return undefined;
  return readAsUtc(instant, field);
}

/** Reads skipped and repeated wall times by the same rule as a cron does. */
export function readInstant(instant: Instant, zone: Zone, field: string): number {
  if (typeof instant !== 'string') return parseInstant(instant, 'UTC', field);
  if (AS_JSON_WRITES_DATES.test(instant)) {
    // Many times quicker than Luxon, but it would roll 30 February over into March.
    const date = new Date(instant);
    if (date.getUTCDate() === Number(instant.slice(8, 10))) return date.getTime();
  }
  const wall = readWall(instant, field);
  return wall === undefined ? readAsUtc(instant, field) : parseInstant(zone.instantOf(wall), 'UTC', field);
}

const readTimeOfDay = memoize(10_000, (text: string, field: string): number => {
  const [, hours, minutes, seconds = 0] = /^(\d\d?):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
  const time = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
  if (time <= DAY) return time;
  return refuse(field, `${quote(text)} is not a time of day.`, "Use the 24-hour clock: '09:00' or '17:30:15'.");
});

/** Milliseconds from the first day's midnight, so an overnight range ends more than a day after it. */
export function readTimeRange(range: TimeRange, field: string): { from: number; to: number } {
  if (!Array.isArray(range) || range.length !== 2) {
    refuse(field, `${quote(range)} is not a pair of times.`, `Write ${field}: ['09:00', '17:00'].`);
  }
  const from = readTimeOfDay(range[0], field);
  const to = readTimeOfDay(range[1], field);
  if (from === DAY) refuse(field, "A range cannot begin at '24:00'.", "Use '00:00'.");
  return { from, to: to < from ? to + DAY : to };
}

const readWeekday = memoize(100, (name: string, field: string): number => {
  const typed = String(name).toUpperCase();
  const weekday = WEEKDAY_NAMES.findIndex((full, index) => typed === WEEKDAYS[index] || typed === full.toUpperCase());
  if (weekday >= 0) return weekday;
  return refuse(field, `${quote(name)} is not a day of the week.`, suggest(typed.slice(0, 3), WEEKDAYS));
});

/** One bit for each day, from bit 0 for Sunday. */
export function readWeekdays(names: readonly Weekday[], field: string): number {
  return readList(names, field, 100).reduce((bits, name) => bits | (1 << readWeekday(name, field)), 0);
}
