import type { Origin, Timetable } from '#schedule';
import { latestTime, timesBetween, type DroppedTimes } from './dropped-times.js';
import type { MisfirePolicy } from './policies.js';

export interface DueTrigger {
  timetable: Timetable;
  /** Its next fire time, which is not after `now`. */
  nextAt: number;
  now: number;
  policy: MisfirePolicy;
  /** How late, in milliseconds, a fire may be without having misfired. */
  threshold: number;
}

/** At least one of `fireAt` and `dropped` is set. The trigger goes on after `fireAt ?? dropped.last`. */
export interface FireDecision {
  /** The scheduled time of the run to start now. */
  fireAt: number | undefined;
  dropped: DroppedTimes | undefined;
  /** The trigger's new origin, if its schedule starts over. */
  restart: Origin | undefined;
  /** Without a restart, the trigger's next fire time, if it has one. */
  nextAt: number | undefined;
}

function droppedBefore({ timetable, nextAt }: DueTrigger, time: number): DroppedTimes | undefined {
  return time > nextAt ? timesBetween(timetable, nextAt, time - 1) : undefined;
}

function fireLatest(due: DueTrigger): FireDecision {
  const fireAt = latestTime(due.timetable, due.nextAt, due.now);
  return { fireAt, dropped: droppedBefore(due, fireAt), restart: undefined, nextAt: due.timetable.next(fireAt) };
}

function skipAll({ timetable, nextAt, now }: DueTrigger): FireDecision {
  const dropped = timesBetween(timetable, nextAt, now);
  return timetable.kind === 'fixedDelay'
    ? { fireAt: undefined, dropped, restart: timetable.restart(now, nextAt), nextAt: undefined }
    : { fireAt: undefined, dropped, restart: undefined, nextAt: timetable.next(dropped.last) };
}

function startOver(due: DueTrigger, owed: number): FireDecision {
  const { timetable, nextAt, now } = due;
  const restart = timetable.restart(now, owed);
  // A restart schedules a new time, so unlike a make-up run it has to respect endAt and the calendar.
  return timetable.allows(now)
    ? { fireAt: now, dropped: droppedBefore(due, owed), restart, nextAt: undefined }
    : { fireAt: undefined, dropped: timesBetween(timetable, nextAt, now), restart, nextAt: undefined };
}

/** What to do with a due trigger. It has misfired if it is later than its threshold, or a second time is due too. */
export function decideFire(due: DueTrigger): FireDecision {
  const { timetable, nextAt, now, policy } = due;
  const following = timetable.next(nextAt);
  const isAlone = following === undefined || following > now || timetable.kind === 'fixedDelay';
  if (policy === 'fire-all' || (isAlone && (policy === 'fire-once' || now - nextAt <= due.threshold))) {
    return { fireAt: nextAt, dropped: undefined, restart: undefined, nextAt: following };
  }
  switch (policy) {
    case 'fire-once':
      return fireLatest(due);
    case 'skip':
      return skipAll(due);
    case 'restart-keep-count':
      return startOver(due, nextAt);
    case 'restart-drop-missed':
      return startOver(due, latestTime(timetable, nextAt, now));
  }
}
