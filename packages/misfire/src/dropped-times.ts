import type { Timetable } from '#schedule';
import { DAY } from '#values';

/** A run of scheduled times that did not fire. */
export interface DroppedTimes {
  first: number;
  last: number;
  count: number;
  /** Whether there were more than `count`. `last` is exact even then. */
  capped: boolean;
}

const MAX_COUNT = 1_000_000;
/** Where times have to be visited one by one, as under a calendar. A million triggers may be overdue at once. */
const MAX_VISITED = 100;
/** Working out a count takes a step for each day. */
const LONGEST_WORKED_OUT = 20 * 366 * DAY;

/** The latest fire time up to `until`, given that `first` is one. */
export function latestTime({ kind, next }: Timetable, first: number, until: number): number {
  if (kind === 'fixedDelay') return first; // Its next time is unknown until this one has run.
  let [latest, limit, stride] = [first, until, 0];
  for (let time = next(latest); time !== undefined && time <= limit; time = next(latest)) {
    // Looking one interval back finds it at once in a regular schedule; halving bounds the search in any other.
    stride = stride === 0 ? time - latest : stride * 4;
    const probe = Math.max(limit - stride, Math.floor((time + limit) / 2));
    const found = next(probe);
    if (found !== undefined && found <= limit) latest = found;
    else [latest, limit] = [time, probe];
  }
  return latest;
}

/** The fire times from `first`, which must be one, up to and including `until`. */
export function timesBetween(timetable: Timetable, first: number, until: number): DroppedTimes {
  const { next } = timetable;
  const last = latestTime(timetable, first, until);
  if (last === first) return { first, last, count: 1, capped: false };
  if (next.count && last - first <= LONGEST_WORKED_OUT) {
    const count = 1 + next.count(first, last);
    return { first, last, count: Math.min(count, MAX_COUNT), capped: count > MAX_COUNT };
  }
  let [time, count] = [first, 1];
  for (; time < last && count < MAX_VISITED; count++) time = next(time) ?? last;
  return { first, last, count, capped: time < last };
}
