import { DAY, HOUR } from '#values';
import type { Series } from '../series/series.js';
import type { Zone } from '../zone.js';
import type { CompiledCalendar } from './calendar.js';

/** A series between two instants, both included, under a calendar. */
export interface Course {
  series: Series;
  start: number;
  end: number;
  zone: Zone;
  calendar: CompiledCalendar;
}

// A calendar may exclude everything, so a search gives up after ten years, which outlasts the wait for a 29 February.
// It goes further for a schedule that fires seldom, and less far if exclusions are so short that it crawls.
const HORIZON = 10 * 366 * DAY;
const MIN_STEPS = 100;
const MAX_STEPS = 50_000;

const FURTHEST_MOVE_IN_DAYS = 366;
const STEPS_BETWEEN_LEAPS = 64;

/** The first time after `after` that the calendar leaves in place, or Infinity. */
export function nextOpen({ series, start, end, calendar }: Course, after: number): number {
  let time = series.next(Math.max(after, start - 1));
  const horizon = time + HORIZON;
  for (let step = 0; time <= end && step < (time <= horizon ? MAX_STEPS : MIN_STEPS); step++) {
    if (!calendar.excludes(time)) return time;
    time = series.next(calendar.steadyUntil(time) - 1);
  }
  return Infinity;
}

/** The earliest wall time, at or after `wall`, of a series of instants. */
function firstWallShown(series: Series, zone: Zone, wall: number): number {
  const firstFrom = (from: number): number => {
    const time = series.next(from - 1);
    const shown = time === Infinity ? time : zone.wallAt(time);
    return shown >= wall ? shown : Infinity;
  };
  const from = zone.instantOf(wall);
  const change = zone.changeWithin(from, from + DAY);
  if (change === Infinity) return firstFrom(from);
  // The second pass of a repeated hour may hold an earlier wall time than the first.
  return Math.min(firstFrom(from), firstFrom(Math.max(change, wall - zone.offsetAt(change))));
}

function firstWall({ series, start, end, zone }: Course, wall: number): number {
  const from = Math.max(wall, zone.wallReachedBy(start - 1) + 1);
  const found = series.firstWall?.(from) ?? firstWallShown(series, zone, from);
  return found !== Infinity && zone.instantOf(found) <= end ? found : Infinity;
}

/** For how long from `wall` the calendar's answer, and the pace of the clocks, stay as they are. */
function steadyFor({ zone, calendar }: Course, wall: number): number {
  const time = zone.instantOf(wall);
  const skipped = zone.wallAt(time) - wall;
  if (skipped > 0) return skipped;
  const until = Math.min(calendar.steadyUntil(time), time + DAY);
  return Math.min(until, zone.changeWithin(time, until)) - time;
}

/** The first wall time from `wall` on that a fire would reach by moving 1 to `days` days. */
function firstLanding(course: Course, wall: number, shift: number, days: number): number {
  let first = Infinity;
  for (let moved = 1; moved <= days; moved++) {
    first = Math.min(first, firstWall(course, wall - moved * shift) + moved * shift);
  }
  return first;
}

/**
 * The first excluded fire that moves to an instant in (`after`, `before`), or Infinity.
 *
 * It walks the places where fires could land, not the fires, of which a weekend may hold 172,800. An open stretch
 * receives the fires of the same stretch on each closed day in the unbroken run beside it.
 */
export function nextMoved(course: Course, direction: 'previous' | 'next', after: number, before: number): number {
  const { zone, calendar } = course;
  const shift = direction === 'next' ? DAY : -DAY;
  const isClosed = (wall: number): boolean => calendar.excludes(zone.instantOf(wall));
  let wall = zone.wallReachedBy(after) + 1;
  const upcoming = firstWall(course, wall);
  const horizon = (upcoming === Infinity ? wall : upcoming) + HORIZON;

  for (let step = 1; step < MAX_STEPS && wall < horizon && zone.instantOf(wall) < before; step++) {
    let length = steadyFor(course, wall);
    if (!isClosed(wall)) {
      let closedDays = 0;
      for (let source = wall - shift; closedDays < FURTHEST_MOVE_IN_DAYS; source -= shift, closedDays++) {
        length = Math.min(length, steadyFor(course, source));
        if (!isClosed(source)) break;
      }
      const landing = firstLanding(course, wall, shift, closedDays);
      if (landing < wall + length) return zone.instantOf(landing) < before ? zone.instantOf(landing) : Infinity;
    }
    wall += length;
    // Stretches can be as short as a second. This costlier step passes all that no fire could reach.
    if (step % STEPS_BETWEEN_LEAPS === 0 && firstLanding(course, wall, shift, 1) > wall + HOUR) {
      wall = firstLanding(course, wall, shift, FURTHEST_MOVE_IN_DAYS);
    }
  }
  return Infinity;
}
