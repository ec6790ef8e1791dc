import { quote, suggest, type Span } from '#values';
import { readInstant, readMilliseconds, readSpan, readTimeRange, readWeekdays, refuse, WEEKDAYS } from './read.js';
import type { DailyWindow } from './series/window-series.js';
import type { Origin, Timing } from './types.js';
import { listOf } from './words.js';
import { zoneNamed } from './zone.js';

const SCHEDULES = ['at', 'cron', 'every', 'fixedDelay'] as const;
const MOVES = ['previous', 'next'];

function refuseScheduleCount(timing: Timing): never {
  const given = SCHEDULES.filter((key) => timing[key] !== undefined);
  if (given.length === 0) refuse(undefined, 'The trigger has no schedule.', `Give it ${listOf(SCHEDULES, 'or')}.`);
  refuse(given[1], `The trigger has ${listOf(given)}.`, 'Keep one; a job can have several triggers.');
}

function refuseStray(field: string, owner: string, mend = 'Leave it out.'): never {
  refuse(field, `The option ${field} goes only with ${owner}.`, mend);
}

/** Checks that the options belong together. Their values are checked where they are read. */
export function checkTiming(timing: Timing): void {
  const { at, cron, every, fixedDelay, dialect, between, on, times, onExcluded, jitter } = timing;
  const schedules = +(at !== undefined) + +(cron !== undefined) + +(every !== undefined) + +(fixedDelay !== undefined);
  if (schedules !== 1) refuseScheduleCount(timing);
  if (dialect !== undefined && cron === undefined) refuseStray('dialect', 'cron');
  if (between !== undefined && every === undefined) refuseStray('between', 'every');
  if (on !== undefined && between === undefined) {
    refuseStray('on', 'every and between', "For whole days, add between: ['00:00', '24:00'].");
  }
  if (times !== undefined) {
    if (every === undefined && fixedDelay === undefined) refuseStray('times', 'every or fixedDelay', 'Use endAt.');
    if (!Number.isSafeInteger(times) || times < 1) {
      refuse('times', `The times ${quote(times)} is not a whole number from 1 up.`, 'For no limit, leave it out.');
    }
  }
  if (onExcluded !== undefined && !MOVES.includes(onExcluded)) {
    refuse('onExcluded', `${quote(onExcluded)} is not a way to move a fire.`, suggest(String(onExcluded), MOVES));
  }
  if (onExcluded === 'previous' && fixedDelay !== undefined) {
    refuse('onExcluded', 'Moving a fire to an earlier day would cut its fixedDelay short.', "Use 'next'.");
  }
  if (jitter !== undefined) readMilliseconds(jitter, 'jitter');
}

function refuseZero(field: string): never {
  refuse(field, `The ${field} must be at least a millisecond.`, "Use a duration like '30s'.");
}

export function readEvery(every: NonNullable<Timing['every']>): Span {
  const span = readSpan(every, 'every');
  return span.months + span.days + span.milliseconds > 0 ? span : refuseZero('every');
}

export function readDelay(fixedDelay: NonNullable<Timing['fixedDelay']>): number {
  return readMilliseconds(fixedDelay, 'fixedDelay') || refuseZero('fixedDelay');
}

export function readWindow({ every, between, on = WEEKDAYS }: Extract<Timing, { between: unknown }>): DailyWindow {
  const { months, days, milliseconds } = readEvery(every);
  if (months + days > 0) {
    refuse('every', `A daily window cannot repeat every ${quote(every)}.`, 'Use hours or a smaller unit, or a cron.');
  }
  const weekdays = readWeekdays(on, 'on');
  if (weekdays === 0) refuse('on', 'The window opens on no day.', 'Name a day, or leave on out for every day.');
  const { from, to } = readTimeRange(between, 'between');
  return { step: milliseconds, from, to, weekdays };
}

/** Settles the zone and start of a new trigger. */
export function originOf(timing: Timing, defaults: { zone: string; now: number }): Origin {
  const name = timing.zone ?? defaults.zone;
  const zone = zoneNamed(name, 'zone');
  if (timing.startAfter !== undefined && (timing.startAt ?? timing.at) !== undefined) {
    refuse('startAfter', 'The trigger has both a startAfter and a fixed start.', 'Keep one.');
  }
  if (timing.startAt === undefined) {
    return { zone: name, startAt: defaults.now + readMilliseconds(timing.startAfter ?? 0, 'startAfter'), used: 0 };
  }
  const startAt = readInstant(timing.startAt, zone, 'startAt');
  if (timing.endAt !== undefined && readInstant(timing.endAt, zone, 'endAt') < startAt) {
    const problem = `The endAt ${quote(timing.endAt)} is before the startAt ${quote(timing.startAt)}.`;
    refuse('endAt', problem, 'Make it the later of the two.');
  }
  return { zone: name, startAt, used: 0 };
}
