import type { KeyId } from '#values';
import type { Awaitable } from './procedure.js';
import type { EntryRecord, JobRecord, RunRecord, RunStatus, TriggerRecord, StoredState } from './records.js';

/**
 * Where a scheduler keeps its records. A store locks, reads and writes; every rule lives in the engine.
 * It reports failures as `SchedulerError`s, and lets whatever `work` throws pass unchanged.
 */
export interface JobStore {
  /**
   * How many transactions are worth running at once. With 1, a transaction has the store to itself,
   * and locks may be ignored.
   */
  readonly writers: number;
  /** The most fires that are worth claiming in one transaction. 2,500 unless set. */
  readonly largestBatch?: number;

  /** Several schedulers may share a store. It stays open until each `open` has had its `close`. */
  open(): Promise<void>;
  close(): Promise<void>;

  /**
   * Runs `work` atomically, and resolves once the commit would survive a power cut. After a deadlock, a lock that
   * was busy or a lost race to insert, it rolls back and calls `work` again.
   * `work` is synchronous for as long as the transaction's methods are.
   */
  transact<T>(work: (transaction: StoreTransaction) => Awaitable<T>): Promise<T>;

  /** Reads what is committed, without waiting for writers. Nothing is locked or written. */
  read<T>(work: (reader: StoreReader) => Awaitable<T>): Promise<T>;

  /** Runs `work` inside a transaction of the caller's, and leaves nothing in it when `work` throws. */
  join?<T>(outer: object, work: (transaction: StoreTransaction) => Awaitable<T>): Awaitable<T>;

  /**
   * Calls `onChange` soon after a commit that may have put a trigger in a lane or changed an entry.
   * Needless calls are harmless. Returns a function that stops watching.
   */
  watch(onChange: () => void): () => void;
}

/** Locks last until the transaction ends. A read that locks gives the record as it is once the lock is held. */
export type Lock = 'none' | 'shared' | 'exclusive';

/** Keys that sort strictly between the two. */
export interface KeyRange {
  above: string;
  below?: string | undefined;
}

export interface JobQuery {
  keys: KeyRange;
  type?: string | undefined;
  /** Paused by itself or by its group. */
  paused?: boolean | undefined;
  limit: number;
}

export interface TriggerQuery {
  keys?: KeyRange | undefined;
  jobs?: readonly KeyId[] | undefined;
  /** The type of the trigger's job. */
  type?: string | undefined;
  state?: StoredState | undefined;
  calendar?: string | undefined;
  /** The last trigger of the page before. */
  after?: { job: KeyId; key: KeyId } | undefined;
  limit: number;
}

export interface RunQuery {
  ids?: readonly number[] | undefined;
  job?: KeyId | undefined;
  /** The group of the run's job. */
  group?: string | undefined;
  type?: string | undefined;
  status?: RunStatus | undefined;
  /** Only asked together with the status `running`. */
  node?: string | undefined;
  /** Newest first unless set. */
  oldestFirst?: boolean | undefined;
  /** The id of the last run of the page before. */
  after?: number | undefined;
  offset?: number | undefined;
  limit: number;
}

/** The earliest `dueAt` among a lane's triggers of one priority. */
export interface LaneHead {
  lane: string;
  priority: number;
  dueAt: number;
}

export interface DueRequest {
  lane: string;
  priority: number;
  limit: number;
}

export interface DueQuery {
  after: number;
  until: number;
  limit: number;
}

/** A status that no run has may be left out. */
export type RunTally = Partial<Record<RunStatus, number>>;

/** Reads by key are given distinct keys, and give what exists, in any order. A page is short only when nothing follows it. */
export interface StoreReader {
  /** The database's clock. */
  now(): Awaitable<number>;

  jobs(keys: readonly KeyId[], lock: Lock): Awaitable<JobRecord[]>;
  triggers(keys: readonly KeyId[], lock: 'none' | 'exclusive'): Awaitable<TriggerRecord[]>;
  /** A lock here holds the key, whether or not the entry exists, and waiters are served in turn. */
  entries(keys: readonly string[], lock: Lock): Awaitable<EntryRecord[]>;

  /** In key order. */
  findJobs(query: JobQuery, lock: 'none' | 'exclusive'): Awaitable<JobRecord[]>;
  /** In key order; by job first when the query has `jobs` or `type`. */
  findTriggers(query: TriggerQuery): Awaitable<TriggerRecord[]>;
  /** In key order. */
  findEntries(keys: KeyRange, limit: number): Awaitable<EntryRecord[]>;
  /** In id order. */
  findRuns(query: RunQuery): Awaitable<RunRecord[]>;
  /** The first triggers by `dueAt` and then `id`, of any lane and priority, that are due after `after` and by `until`. */
  findDue(query: DueQuery): Awaitable<TriggerRecord[]>;
  /**
   * For each of these rising times but the last, the runs that started from it until before the next. It may rely on ids
   * rising with time. From 2,000 successes in a period, it may take every id there without another status for one.
   */
  tallyRuns(edges: readonly number[]): Awaitable<RunTally[]>;

  /** One head for each priority that has a trigger in each of these lanes. */
  laneHeads(lanes: readonly string[]): Awaitable<LaneHead[]>;
  /** For each queue and each priority in it, the first `limit` triggers by `dueAt` and then `id`. */
  queueHeads(queues: readonly { queue: KeyId; limit: number }[]): Awaitable<TriggerRecord[]>;
  /** Those of the jobs that have a trigger. */
  jobsWithTriggers(jobs: readonly KeyId[]): Awaitable<KeyId[]>;
  /** Leaves out jobs with no run going on. */
  countRunning(jobs: readonly KeyId[]): Awaitable<Map<KeyId, number>>;
  /** The id of each job's `n`th newest run, counting from 1. Leaves out jobs with fewer. */
  nthNewestRuns(jobs: readonly KeyId[], n: number): Awaitable<Map<KeyId, number>>;
}

/**
 * Without `before` it is an insert, and without `after` a delete. `before` is what this transaction read or wrote.
 * A trigger that was removed and added again has both, and its `after` is new: its `id` is 0.
 */
export interface Change<T> {
  before: T | undefined;
  after: T | undefined;
}

/** Holds at most one change for any record. */
export interface Changes {
  jobs: readonly Change<JobRecord>[];
  triggers: readonly Change<TriggerRecord>[];
  entries: readonly Change<EntryRecord>[];
  addedRuns: readonly RunRecord[];
  /** Whole records, as they are to be. One that no longer exists is passed over. */
  changedRuns: readonly RunRecord[];
  removedRuns: readonly number[];
}

export const NO_CHANGES: Changes = {
  jobs: [],
  triggers: [],
  entries: [],
  addedRuns: [],
  changedRuns: [],
  removedRuns: [],
};

export interface StoreTransaction extends StoreReader {
  /**
   * Locks and gives, for each request, its first triggers that are due by `until`, in order of `dueAt` and then `id`.
   * It passes over those that another transaction has locked.
   */
  lockDue(requests: readonly DueRequest[], until: number): Awaitable<TriggerRecord[]>;
  /** Locks the jobs exclusively, passing over those that it would have to wait for. */
  tryLockJobs(keys: readonly KeyId[]): Awaitable<JobRecord[]>;

  /**
   * Later reads in the transaction see the changes. New triggers and runs whose `id` is 0 get one, in order and in
   * place. Others keep theirs, as when a store is copied, and the ids assigned from then on are higher.
   */
  write(changes: Changes): Awaitable<void>;
}
