import { Duration as LuxonDuration } from 'luxon';
import { SchedulerError } from './errors.js';
import { quote } from './wording.js';

/** Milliseconds, words such as `'30s'`, `'1h 30m'` or `'2 weeks'`, or ISO 8601 such as `'PT30S'`. */
export type Duration = number | string;

/** A duration split by how it passes: months and days keep the wall time, milliseconds are elapsed time. */
export interface Span {
  months: number;
  days: number;
  milliseconds: number;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const LONGEST = 1000 * 366 * DAY;

const UNITS: readonly (readonly [name: RegExp, part: keyof Span, size: number])[] = [
  [/^(ms|msecs?|millis|milliseconds?)$/i, 'milliseconds', 1],
  [/^(s|secs?|seconds?)$/i, 'milliseconds', SECOND],
  [/^m$/, 'milliseconds', MINUTE], // A capital M means months to some and minutes to others.
  [/^(mins?|minutes?)$/i, 'milliseconds', MINUTE],
  [/^(h|hrs?|hours?)$/i, 'milliseconds', HOUR],
  [/^(d|days?)$/i, 'days', 1],
  [/^(w|wks?|weeks?)$/i, 'days', 7],
  [/^(mos?|months?)$/i, 'months', 1],
  [/^(y|yrs?|years?)$/i, 'months', 12],
];

const TERM = /(\d+(?:\.\d+)?)\s*([a-z]+)[\s,]*/giy;

function readTerms(text: string): [amount: number, unit: string][] | undefined {
  if (/^p/i.test(text)) {
    const iso = LuxonDuration.fromISO(text.toUpperCase());
    return iso.isValid ? Object.entries(iso.toObject()).map(([unit, amount]) => [Number(amount), unit]) : undefined;
  }
  const terms = [...text.matchAll(TERM)];
  const whole = terms.reduce((length, term) => length + term[0].length, 0) === text.length;
  return whole ? terms.map((term) => [Number(term[1]), String(term[2])]) : undefined;
}

function readSpan(duration: Duration): Span | undefined {
  if (typeof duration === 'number') return { months: 0, days: 0, milliseconds: duration };
  const terms = typeof duration === 'string' && duration.length <= 100 ? readTerms(duration.trim()) : undefined;
  if (!terms?.length) return undefined;
  const span = { months: 0, days: 0, milliseconds: 0 };
  for (const [amount, word] of terms) {
    const unit = UNITS.find(([name]) => name.test(word));
    if (!unit || amount < 0) return undefined;
    span[unit[1]] += amount * unit[2];
  }
  return span;
}

function refuse(duration: unknown, field: string, fault: string, mend: string): never {
  throw new SchedulerError(`The ${field} ${quote(duration)} ${fault}.`, { code: 'INVALID_ARGUMENT', mend, field });
}

function checkedSpan(duration: Duration, field: string): Span {
  const span = readSpan(duration);
  if (!span || !(span.milliseconds >= 0)) {
    refuse(
      duration,
      field,
      'is not a duration',
      "Use a number of milliseconds, or text like '30s', '2 weeks' or 'PT30S'.",
    );
  }
  if ((span.months * 31 + span.days) * DAY + span.milliseconds > LONGEST) {
    refuse(duration, field, 'is too long', 'Keep it under 1,000 years.');
  }
  return span;
}

export function parseSpan(duration: Duration, field: string): Span {
  const { months, days, milliseconds } = checkedSpan(duration, field);
  if (!Number.isInteger(months) || !Number.isInteger(days)) {
    refuse(duration, field, 'has part of a calendar day or month', "Use whole days and months, or hours: '36h'.");
  }
  return { months, days, milliseconds: Math.round(milliseconds) };
}

/** A duration as elapsed time, in which a day is 24 hours. */
export function parseMilliseconds(duration: Duration, field: string): number {
  const { months, days, milliseconds } = checkedSpan(duration, field);
  if (months > 0) refuse(duration, field, 'has no fixed length', "Use days or a smaller unit: '30 days'.");
  return Math.round(days * DAY + milliseconds);
}
