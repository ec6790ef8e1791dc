import type { Duration, KeyId } from '#values';
import type { StoreReader } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { RunRecord, RunStatus } from '../store/records.js';

export interface HistoryOptions {
  /** How long runs that succeeded are kept. */
  maxAge?: Duration;
  /** A run that succeeded goes once this many runs have started after it. */
  maxCount?: number;
  /** How long all other runs are kept. */
  failureMaxAge?: Duration;
  /** How many runs of each other status are kept. */
  failureMaxCount?: number;
  /** So many of each job's latest runs are kept whatever the limits above say, for as long as the job exists. */
  keepPerJob?: number;
}

export type Retention = { [Option in keyof HistoryOptions]-?: number };

export interface ExpiredRuns {
  ids: number[];
  /** How many were past the limits but are among their job's latest. */
  kept: number;
  /** The id up to which the history has been dealt with. */
  reached: number | undefined;
  /** When nothing has expired, the id of the oldest run. */
  oldestLeft?: number | undefined;
}

/** Runs of this status with an id up to this one are over the count. */
export function* countHorizon(store: StoreReader, retention: Retention, status: RunStatus): Procedure<number> {
  const query = status === 'succeeded' ? { limit: 1 } : { status, offset: retention.failureMaxCount, limit: 1 };
  const [run] = yield* wait(store.findRuns(query));
  if (!run) return 0;
  return status === 'succeeded' ? run.id - retention.maxCount : run.id;
}

interface PageRequest {
  status: RunStatus;
  after: number;
  horizon: number;
  now: number;
  limit: number;
}

/** The next page of the oldest runs of one status that retention lets go. */
export function* findExpired(store: StoreReader, retention: Retention, page: PageRequest): Procedure<ExpiredRuns> {
  const { status, after, horizon, now } = page;
  const oldest = now - (status === 'succeeded' ? retention.maxAge : retention.failureMaxAge);
  const isExpired = (run: RunRecord): boolean => run.id <= horizon || (run.finishedAt ?? now) < oldest;
  const query = { status, after, oldestFirst: true };

  const [first] = yield* wait(store.findRuns({ ...query, limit: 1 }));
  if (!first || !isExpired(first)) return { ids: [], kept: 0, reached: undefined, oldestLeft: first?.id };
  const limit = first.id <= horizon ? Math.min(page.limit, horizon - first.id + 1) : page.limit;
  const runs = yield* wait(store.findRuns({ ...query, limit }));
  const firstYoung = runs.findIndex((run) => !isExpired(run));
  const expired = firstYoung === -1 ? runs : runs.slice(0, firstYoung);

  const keptFrom = yield* oldestKeptRuns(store, retention.keepPerJob, [...new Set(expired.map((run) => run.job))]);
  const ids = expired.filter((run) => run.id < (keptFrom.get(run.job) ?? Infinity)).map((run) => run.id);
  return { ids, kept: expired.length - ids.length, reached: expired.at(-1)?.id };
}

function* oldestKeptRuns(store: StoreReader, keepPerJob: number, jobs: KeyId[]): Procedure<Map<KeyId, number>> {
  const existing = keepPerJob > 0 ? (yield* wait(store.jobs(jobs, 'none'))).map((job) => job.key) : [];
  if (existing.length === 0) return new Map();
  const nth = yield* wait(store.nthNewestRuns(existing, keepPerJob));
  return new Map(existing.map((job) => [job, nth.get(job) ?? 0]));
}
