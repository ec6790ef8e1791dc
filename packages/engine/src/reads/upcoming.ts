import * as v from 'valibot';
import { DAY, type Duration, type Key, parseMilliseconds, splitKey } from '#values';
import { duration, fields, flag, parseShape, wholeNumber } from '../definitions/shape.js';
import { USER_TRIGGERS, userKey } from '../rules/pending-fire.js';
import type { Snapshot } from '../rules/snapshot.js';
import { TriggerDraft } from '../rules/trigger-draft.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import { pausedSince } from './status.js';
import { findUnfinished } from './unfinished.js';

export interface UpcomingQuery {
  /** How far to look ahead. A day by default. */
  within?: Duration;
  /** Gives the fires that are due and have not started, in place of those to come. */
  late?: boolean;
  /** 20 by default, and 200 at most. */
  limit?: number;
}

/** The next fire of a trigger, a waiting retry, or a fire that was asked for by hand. */
export interface UpcomingFire {
  job: Key;
  trigger: Key;
  attempt: number;
  /** With jitter. */
  dueAt: Date;
  /** The trigger's times after that one, up to `within`. They are thinned to one in each 96th of the period. */
  later: Date[];
}

interface Period {
  after: number;
  until: number;
}

const SLICES = 96;
const MOST_BUSY = 500;

const upcomingQuery = fields({
  within: v.optional(duration, DAY),
  late: v.optional(flag, false),
  limit: v.optional(wholeNumber(1, 200), 20),
});

/** A trigger can be out of its lane while its last fire is unfinished, or while it waits its turn under a `concurrency`. */
function* findDue(snapshot: Snapshot, { after, until }: Period, limit: number): Procedure<TriggerRecord[]> {
  if ((yield* pausedSince(snapshot)) !== null) return [];
  const { store } = snapshot;
  const inLanes = yield* wait(store.findDue({ after, until, limit }));
  const { triggers } = yield* findUnfinished(store, USER_TRIGGERS, undefined, MOST_BUSY);
  const unfinished = triggers.filter(({ state }) => state === 'scheduled');
  const running = yield* wait(store.findRuns({ status: 'running', limit: MOST_BUSY }));
  // A queue has its first trigger in the lane, unless its job is at its cap and therefore running.
  const jobs = new Set([...inLanes.flatMap(({ queue }) => queue ?? []), ...running.map(({ job }) => job)]);
  const capped = (yield* wait(store.jobs([...jobs], 'none'))).filter((job) => job.concurrency !== null);
  const queued = yield* wait(store.queueHeads(capped.map(({ key }) => ({ queue: key, limit }))));

  const byId = new Map([...inLanes, ...unfinished, ...queued].map((trigger) => [trigger.id, trigger]));
  return [...byId.values()]
    .filter(({ dueAt }) => dueAt !== null && dueAt > after && dueAt <= until)
    .sort((a, b) => (a.dueAt as number) - (b.dueAt as number) || a.id - b.id)
    .slice(0, limit);
}

/** The triggers that are due and have not started, the longest waiting first. */
export function findLate(snapshot: Snapshot, limit: number): Procedure<TriggerRecord[]> {
  return findDue(snapshot, { after: Number.MIN_SAFE_INTEGER, until: snapshot.now }, limit);
}

function laterTimes(snapshot: Snapshot, draft: TriggerDraft, { after, until }: Period): Date[] {
  if (draft.notes.fire || draft.nextAt === null) return [];
  const slice = Math.ceil((until - after) / SLICES);
  const times: Date[] = [];
  try {
    const { next } = draft.timetable(snapshot);
    const following = (time: number): number | undefined => next(Math.max(time, time - (time % slice) + slice - 1));
    for (let time = next(draft.nextAt); time !== undefined && time <= until; time = following(time)) {
      times.push(new Date(time));
    }
  } catch {
    // It is damaged. `getTrigger` and `explain` say how, and it must not hide the others.
  }
  return times;
}

/** Soonest first. What is paused does not come up. */
export function* listUpcoming(snapshot: Snapshot, query: UpcomingQuery = {}): Procedure<UpcomingFire[]> {
  const { within, late, limit } = parseShape(upcomingQuery, query, 'query');
  const { now } = snapshot;
  const until = now + parseMilliseconds(within, 'within');
  const period = { after: now, until };
  const triggers = yield* late ? findLate(snapshot, limit) : findDue(snapshot, period, limit);
  yield* snapshot.loadCalendarsOf(triggers);
  return triggers.map((trigger) => {
    const draft = new TriggerDraft(trigger);
    return {
      job: splitKey(trigger.job),
      trigger: splitKey(userKey(trigger.key)),
      attempt: draft.notes.fire?.attempt ?? 1,
      dueAt: new Date(trigger.dueAt as number),
      later: late ? [] : laterTimes(snapshot, draft, period),
    };
  });
}
