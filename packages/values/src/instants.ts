import { DateTime } from 'luxon';
import { SchedulerError } from './errors.js';
import { quote } from './wording.js';

/** A Date, epoch milliseconds, or an ISO 8601 string. */
export type Instant = Date | number | string;

/** The last millisecond of the year 9999. */
export const LAST_INSTANT = 253_402_300_799_999;

// A bare time or year is valid ISO 8601, but nobody means the instant that it would give.
const STARTS_WITH_DATE = /^\d{4}-?\d\d-?\d\d/;

function toMilliseconds(instant: Instant, zone: string): number {
  if (typeof instant === 'number') return Math.ceil(instant);
  if (instant instanceof Date) return instant.getTime();
  if (typeof instant !== 'string' || !STARTS_WITH_DATE.test(instant.trim())) return NaN;
  return DateTime.fromISO(instant.trim().replace(' ', 'T'), { zone }).toMillis();
}

/** Epoch milliseconds. A string without an offset is a wall time in `zone`. */
export function parseInstant(instant: Instant, zone: string, field: string): number {
  const time = toMilliseconds(instant, zone);
  if (time >= 0 && time <= LAST_INSTANT) return time;
  throw new SchedulerError(`The ${field} ${quote(instant)} is not an instant between the years 1970 and 9999.`, {
    code: 'INVALID_ARGUMENT',
    mend: "Use a Date, epoch milliseconds, or ISO text like '2030-01-31T09:00'.",
    field,
  });
}
