import { type Procedure, wait } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';

/** Writes the ledger, together with what follows from its changes. Every transaction ends with this. */
export function* settle(ledger: Ledger): Procedure<void> {
  yield* ledger.flush();
  if (ledger.endangeredJobs.size === 0 && ledger.stirredQueues.size === 0) return;
  yield* removeJobsLeftWithoutTriggers(ledger);
  yield* admitFromQueues(ledger);
  yield* ledger.flush();
}

function take(ledger: Ledger, keys: Set<string>): JobRecord[] {
  const jobs = [...keys].map((key) => ledger.jobs.get(key)).filter((job) => job !== undefined);
  keys.clear();
  return jobs;
}

function* removeJobsLeftWithoutTriggers(ledger: Ledger): Procedure<void> {
  const keys = take(ledger, ledger.endangeredJobs).flatMap((job) => (job.durable ? [] : job.key));
  if (keys.length === 0) return;
  yield* ledger.jobs.load(keys, 'exclusive');
  const alive = new Set(yield* wait(ledger.store.jobsWithTriggers(keys)));
  for (const key of keys) {
    if (alive.has(key) || ledger.jobs.get(key)?.durable !== false) continue;
    ledger.jobs.remove(key);
    ledger.notifyOfJob('job:removed', key);
  }
}

/** How many more runs each capped job may start. The jobs must be locked, and the ledger flushed. */
export function* roomUnderCaps(ledger: Ledger, jobs: readonly JobRecord[]): Procedure<Map<string, number>> {
  const capped = jobs.filter((job) => job.concurrency !== null);
  if (capped.length === 0) return new Map();
  const running = yield* wait(ledger.store.countRunning(capped.map((job) => job.key)));
  return new Map(capped.map(({ key, concurrency }) => [key, (concurrency ?? 0) - (running.get(key) ?? 0)]));
}

// Each claim admits the next ones, so a high cap does not need all its room filled at once.
const MOST_ADMITTED = 1000;

/**
 * A capped job's triggers wait in its queue, and only as many as could start are let into the lane.
 * However many are overdue, a claim therefore never has to step over them.
 */
function* admitFromQueues(ledger: Ledger): Procedure<void> {
  const room = yield* roomUnderCaps(ledger, take(ledger, ledger.stirredQueues));
  const queues = [...room].flatMap(([queue, free]) =>
    free > 0 ? { queue, limit: Math.min(free, MOST_ADMITTED) } : [],
  );
  if (queues.length === 0) return;
  const waiting = (yield* wait(ledger.store.queueHeads(queues))).filter((trigger) => trigger.lane === null);
  // The lock on a capped job guards its triggers too.
  ledger.triggers.adoptAll(waiting, 'exclusive');
  for (const trigger of waiting) ledger.triggers.put({ ...trigger, lane: ledger.jobs.get(trigger.job)?.type ?? null });
}
