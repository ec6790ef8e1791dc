import type { JobStore, RunRecord, Scheduler } from 'escapement';

const HOUR = 3_600_000;
const WEEK = 7 * 24 * HOUR;
const GROUPS = 20;
const WRITTEN_AT_ONCE = 5000;

const nothing = (): void => {};
export const jobs = { mail: nothing, bill: nothing, sync: nothing };
const TYPES = ['mail', 'bill', 'sync'] as const;

export interface Shape {
  triggersPerJob: number;
  /** The SQL stores keep runs that were claimed together in one row. */
  runsPerClaim: number;
}

export const SHAPES: Record<string, Shape> = {
  trickle: { triggersPerJob: 1, runsPerClaim: 1 },
  bursts: { triggersPerJob: 100, runsPerClaim: 100 },
};

export function jobAt(index: number): { group: string; name: string; type: (typeof TYPES)[number] } {
  return { group: `group-${index % GROUPS}`, name: `job-${index}`, type: TYPES[index % TYPES.length] ?? 'mail' };
}

/** Hourly triggers whose starts are spread over a week. The first are late, since the scheduler is never started. */
export async function fillSchedule(
  scheduler: Scheduler<typeof jobs>,
  size: number,
  { triggersPerJob }: Shape,
): Promise<void> {
  const first = Date.now() - HOUR;
  let calls: Promise<unknown>[] = [];
  for (let index = 0; index < size / triggersPerJob; index++) {
    const triggers = Array.from({ length: triggersPerJob }, (_, nth) => ({
      every: '1h',
      startAt: first + Math.floor(((index * triggersPerJob + nth) * WEEK) / size),
      priority: 4 + (index % 2),
    }));
    const settings = {
      description: 'One of very many',
      paused: index % 1000 === 500,
      concurrency: index % 10 === 3 ? 1 : undefined,
    };
    calls.push(scheduler.scheduleJob({ ...jobAt(index), ...settings }, triggers));
    if (calls.length * triggersPerJob >= WRITTEN_AT_ONCE) calls = await Promise.all(calls).then(() => []);
  }
  await Promise.all(calls);
}

function pastRun(index: number, job: number, startedAt: number): RunRecord {
  const { group, name, type } = jobAt(job);
  const error = { name: 'Error', message: 'The gateway is down', stack: '    at charge (billing.js:1:1)\n'.repeat(10) };
  const failed = index % 97 === 0;
  return {
    id: index + 1,
    fireId: `fire-${index}`.padEnd(21, '-'),
    job: `${group}\t${name}`,
    type,
    trigger: `${group}\t${name}`,
    triggerId: job + 1,
    node: 'benchmark#1',
    attempt: 1,
    scheduledAt: startedAt,
    previousAt: null,
    startedAt,
    status: failed ? 'failed' : 'succeeded',
    finishedAt: startedAt + 50,
    notes: failed ? JSON.stringify({ error, replay: { data: null } }) : null,
  };
}

/** The past week's runs, written straight to the store, since a real scheduler would need the week. */
export async function fillHistory(
  store: JobStore,
  size: number,
  { triggersPerJob, runsPerClaim }: Shape,
): Promise<void> {
  const first = Date.now() - WEEK;
  const unchanged = { jobs: [], triggers: [], entries: [], changedRuns: [], removedRuns: [] };
  for (let from = 0; from < size; from += WRITTEN_AT_ONCE) {
    const claims = Array.from({ length: Math.min(WRITTEN_AT_ONCE, size - from) / runsPerClaim }, (_, place) => {
      const claim = from + place * runsPerClaim;
      const startedAt = first + Math.floor((claim * WEEK) / size);
      return Array.from({ length: runsPerClaim }, (_, nth) =>
        pastRun(claim + nth, (claim + nth) % (size / triggersPerJob), startedAt),
      );
    });
    // Written last to first, the claims of one transaction stay apart as if each had had its own.
    await store.transact((transaction) => transaction.write({ ...unchanged, addedRuns: claims.toReversed().flat() }));
  }
}
