import { quote, SchedulerError, underField, type Instant } from '#values';
import { compileCalendar } from './calendar/calendar.js';
import { readInstant } from './read.js';
import { compileTimetable } from './timetable.js';
import { originOf } from './timing.js';
import type { Calendar, Timing } from './types.js';
import { hostZone, zoneNamed } from './zone.js';

export interface PreviewOptions {
  /** Only times strictly after this. It also stands in for a missing `startAt`. */
  after?: Instant;
  count: number;
  calendar?: Calendar;
}

const MAX_PREVIEW_COUNT = 100_000;

function checkCount(count: number): void {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_PREVIEW_COUNT) return;
  throw new SchedulerError(`Cannot list ${quote(count)} fire times.`, {
    code: count > MAX_PREVIEW_COUNT ? 'LIMIT_EXCEEDED' : 'INVALID_ARGUMENT',
    mend: `Give a whole count up to ${MAX_PREVIEW_COUNT}, and go on from the last time with after.`,
    field: 'count',
  });
}

/** The scheduled times of a trigger, without jitter, and as if runs took no time. Fewer than `count` means it ends. */
export function nextFireTimes(trigger: Timing, { after, count, calendar }: PreviewOptions): Date[] {
  checkCount(count);
  const zone = trigger.zone ?? hostZone();
  const from = after === undefined ? undefined : readInstant(after, zoneNamed(zone, 'zone'), 'after');
  const origin = originOf(trigger, { zone, now: from ?? Date.now() });
  const compiled = calendar && underField('calendar', () => compileCalendar(calendar, zone));
  const { next } = compileTimetable(trigger, origin, compiled);
  const times: Date[] = [];
  for (let time: number | undefined = from ?? -1; times.length < count; times.push(new Date(time))) {
    time = next(time);
    if (time === undefined) break;
  }
  return times;
}
