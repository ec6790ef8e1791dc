import { LAST_INSTANT, memoize } from '#values';
import type { CompiledCalendar } from './calendar/calendar.js';
import { nextMoved, nextOpen, type Course } from './calendar/exclusion.js';
import { compileCron } from './cron/cron.js';
import { readInstant, readWall } from './read.js';
import { CronSeries } from './series/cron-series.js';
import { CalendarSeries, ElapsedSeries } from './series/intervals.js';
import type { CountedSeries, Series } from './series/series.js';
import { WindowSeries } from './series/window-series.js';
import { checkTiming, readDelay, readEvery, readWindow } from './timing.js';
import type { Origin, Timing } from './types.js';
import { zoneNamed, type Zone } from './zone.js';

export interface NextTime {
  /** The first fire time strictly after `after`, without jitter. `next(-1)` is the first of all. */
  (after: number): number | undefined;
  /**
   * How many fire times lie in (`after`, `until`], where that can be worked out without visiting each. It hangs on
   * the function so that whoever replaces `next` cannot keep a count that no longer agrees with it.
   */
  count?: (after: number, until: number) => number;
}

export interface Timetable {
  kind: 'at' | 'cron' | 'every' | 'window' | 'fixedDelay';
  next: NextTime;
  /** Whether `endAt` and the calendar would let a fire be scheduled at `time`. */
  allows: (time: number) => boolean;
  /** The origin from which an interval starts over at `now`, still owing the fire at `owed` and all after it. */
  restart: (now: number, owed: number) => Origin;
}

interface Plan {
  kind: Timetable['kind'];
  series: Series;
  start: number;
  /** The last time that `times` allows. */
  last: number;
}

const lastInWindow = memoize(10_000, (_key: string, series: WindowSeries, index: number) => series.nth(index));

function countedPlan(kind: Plan['kind'], series: CountedSeries, origin: Origin, left: number): Plan {
  const last = left === Infinity ? Infinity : left > 0 ? series.nth(left - 1) : -Infinity;
  return { kind, series, start: origin.startAt, last };
}

/** A start in a gap is stored as the gap's end, but later days should keep the wall time that was asked for. */
function startWall(timing: Timing, start: number, zone: Zone): number {
  const written = readWall(timing.startAt, 'startAt');
  return written !== undefined && zone.instantOf(written) === start ? written : zone.wallAt(start);
}

function planOf(timing: Timing, origin: Origin, zone: Zone): Plan {
  const start = origin.startAt;
  if (timing.at !== undefined) {
    const at = readInstant(timing.at, zone, 'at');
    return { kind: 'at', series: new ElapsedSeries(at, 2 * LAST_INSTANT), start: 0, last: at };
  }
  if (timing.cron !== undefined) {
    const series = new CronSeries(compileCron(timing.cron, timing.dialect), zone);
    return { kind: 'cron', series, start, last: Infinity };
  }
  const left = (timing.times ?? Infinity) - origin.used;
  if (timing.fixedDelay !== undefined) {
    return countedPlan('fixedDelay', new ElapsedSeries(start, readDelay(timing.fixedDelay)), origin, left);
  }
  if (timing.between !== undefined) {
    const window = readWindow(timing);
    const series = new WindowSeries(start, window, zone);
    if (left === Infinity || left <= 0) return countedPlan('window', series, origin, left);
    const key = `${origin.zone} ${start} ${left} ${window.step} ${window.from} ${window.to} ${window.weekdays}`;
    return { kind: 'window', series, start, last: lastInWindow(key, series, left - 1) };
  }
  const span = readEvery(timing.every);
  const series =
    span.months + span.days === 0
      ? new ElapsedSeries(start, span.milliseconds)
      : new CalendarSeries(start, startWall(timing, start, zone), span, zone);
  return countedPlan('every', series, origin, left);
}

function plainTimes(series: Series, start: number, end: number): NextTime {
  const next: NextTime = (after) => {
    const time = after < end ? series.next(Math.max(after, start - 1)) : Infinity;
    return time <= end ? time : undefined;
  };
  next.count = (after, until) => {
    const [from, to] = [Math.max(after, start - 1), Math.min(until, end)];
    return from < to ? series.count(from, to) : 0;
  };
  return next;
}

function timesUnderCalendar(course: Course, onExcluded: Timing['onExcluded'], endAt: number): NextTime {
  return (after) => {
    if (after >= endAt) return undefined;
    let time = nextOpen(course, after);
    if (onExcluded !== undefined) {
      const moved = nextMoved(course, onExcluded, Math.max(after, course.start - 1), Math.min(time, endAt + 1));
      time = Math.min(time, moved);
    }
    return time === Infinity ? undefined : time;
  };
}

/** Cheap enough to call for every fire: all that is slow to read is cached. */
export function compileTimetable(timing: Timing, origin: Origin, calendar?: CompiledCalendar): Timetable {
  checkTiming(timing);
  const zone = zoneNamed(origin.zone, 'zone');
  const { kind, series, start, last } = planOf(timing, origin, zone);
  const endAt = timing.endAt === undefined ? LAST_INSTANT : readInstant(timing.endAt, zone, 'endAt');
  const end = Math.min(endAt, last);
  return {
    kind,
    next: calendar
      ? timesUnderCalendar({ series, start, end, zone, calendar }, timing.onExcluded, endAt)
      : plainTimes(series, start, end),
    allows: (time) => time <= endAt && !calendar?.excludes(time),
    restart(now, owed) {
      if (kind === 'fixedDelay') return originAfterRun(timing, origin, owed, now);
      return { zone: origin.zone, startAt: now, used: origin.used + series.count(-1, Math.min(owed, last) - 1) };
    },
  };
}

/** Where a `fixedDelay` trigger goes on from, once the fire scheduled for `scheduledAt` has ended. */
export function originAfterRun(timing: Timing, origin: Origin, scheduledAt: number, finishedAt: number): Origin {
  if (timing.fixedDelay === undefined) return origin;
  const delay = readDelay(timing.fixedDelay);
  const used = origin.used + new ElapsedSeries(origin.startAt, delay).count(-1, scheduledAt);
  return { zone: origin.zone, startAt: finishedAt + delay, used };
}
