import { type KeyId, SchedulerError, splitKey } from '#values';
import type { EventName, SchedulerEvents } from '../events/event-types.js';
import type { Events } from '../events/events.js';
import { type Lock, NO_CHANGES, type StoreTransaction } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { JobRecord, RunRecord } from '../store/records.js';
import { type Setting, Snapshot } from './snapshot.js';
import type { Undo } from './tracked.js';

type TriggerEventName = Exclude<Extract<EventName, `trigger:${string}`>, 'trigger:error'>;
type JobEventName = Extract<EventName, `job:${string}`>;

// Past this, one stronger lock costs less than the round trips.
const MOST_LOCK_STATEMENTS = 7;

/** The rules said no. Anything else that is thrown means that the transaction itself has failed. */
export function isRefusal(error: unknown): error is SchedulerError {
  return error instanceof SchedulerError && !error.code.startsWith('STORE_');
}

/** A transaction as the rules see it. Their changes gather here and reach the store in as few writes as possible. */
export class Ledger extends Snapshot {
  /** Capped jobs whose runs or triggers have changed. */
  readonly stirredQueues = new Set<KeyId>();
  /** Jobs that are not durable and may have lost their last trigger. */
  readonly endangeredJobs = new Set<KeyId>();
  wrote = false;
  private readonly notices: (() => void)[] = [];
  private addedRuns: RunRecord[] = [];
  private changedRuns: RunRecord[] = [];
  private readonly heard = new Map<EventName, boolean>();

  constructor(
    override readonly store: StoreTransaction,
    now: number,
    setting: Setting,
    private readonly events: Events,
  ) {
    super(store, now, setting);
  }

  addRun(run: RunRecord): void {
    this.addedRuns.push(run);
  }

  /** A run must not be changed twice without a flush between. */
  changeRun(run: RunRecord): void {
    this.changedRuns.push(run);
  }

  /** Must come before any query that has to see this transaction's changes. */
  *flush(): Procedure<void> {
    const changes = {
      ...NO_CHANGES,
      jobs: this.jobs.takeChanges(),
      triggers: this.triggers.takeChanges(),
      entries: this.entries.takeChanges(),
      addedRuns: this.addedRuns,
      changedRuns: this.changedRuns,
    };
    if (Object.values(changes).every((list) => list.length === 0)) return;
    this.addedRuns = [];
    this.changedRuns = [];
    this.wrote = true;
    yield* wait(this.store.write(changes));
  }

  /** Runs `steps`. If the rules refuse them, their changes are taken back and the rest of the transaction stands. */
  *attempt<T>(steps: Procedure<T>): Procedure<{ value: T } | { refusal: SchedulerError }> {
    const outerLog = this.jobs.undoLog;
    const log: Undo[] = [];
    const noticeCount = this.notices.length;
    this.logUndoTo(log);
    try {
      const value = yield* steps;
      if (outerLog) for (const undo of log) outerLog.push(undo);
      return { value };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.logUndoTo(undefined);
      for (const undo of log.reverse()) undo();
      this.notices.length = noticeCount;
      return { refusal: error };
    } finally {
      this.logUndoTo(outerLog);
    }
  }

  private logUndoTo(log: Undo[] | undefined): void {
    this.jobs.undoLog = this.triggers.undoLog = this.entries.undoLog = log;
  }

  /** The event is built after the commit, when runs have their ids, and only if someone listens. */
  notify<Name extends EventName>(name: Name, event: () => SchedulerEvents[Name]): void {
    if (this.isHeard(name)) this.notices.push(() => this.events.emitLazily(name, event));
  }

  private isHeard(name: EventName): boolean {
    let heard = this.heard.get(name);
    if (heard === undefined) this.heard.set(name, (heard = this.events.heard(name)));
    return heard;
  }

  /** To be called once the transaction has committed. */
  announce(): void {
    for (const notice of this.notices) notice();
  }

  notifyOfJob(name: JobEventName, job: KeyId): void {
    this.notify(name, () => ({ job: splitKey(job) }));
  }

  notifyOfTrigger(name: TriggerEventName, { key, job }: { key: KeyId; job: KeyId }): void {
    this.notify(name, () => ({ trigger: splitKey(key), job: splitKey(job) }));
  }

  /**
   * Reads jobs whose triggers are about to change. Those for which the triggers matter as a set are locked
   * exclusively, and the rest only as `lock` says, so that nodes can work on one busy job side by side.
   * Jobs that are to be `changed` themselves are locked along with them.
   */
  *loadJobsOfTriggers(
    keys: readonly KeyId[],
    lock: 'none' | 'shared',
    changed: readonly KeyId[] = [],
  ): Procedure<void> {
    const distinct = distinctKeys(keys);
    const guarded = (): KeyId[] => distinct.filter((key) => needsExclusiveLock(this.jobs.get(key)));
    yield* this.jobs.load(distinct, 'none');
    yield* this.lockJobs([...changed, ...guarded()], lock === 'shared' ? distinct : []);
    if (lock === 'shared') yield* this.jobs.load(guarded(), 'exclusive');
  }

  /** Takes both kinds of lock in one order of keys, or two transactions could each hold what the other waits for. */
  private *lockJobs(exclusive: readonly KeyId[], shared: readonly KeyId[]): Procedure<void> {
    if (this.setting.alone || shared.length === 0) return yield* this.jobs.load([...exclusive, ...shared], 'exclusive');
    const strong = new Set(exclusive);
    const keys = [...new Set([...exclusive, ...shared])].sort();
    const stretches: { lock: Lock; keys: KeyId[] }[] = [];
    for (const key of keys) {
      const lock = strong.has(key) ? 'exclusive' : 'shared';
      const last = stretches.at(-1);
      if (last?.lock === lock) last.keys.push(key);
      else stretches.push({ lock, keys: [key] });
    }
    if (stretches.length > MOST_LOCK_STATEMENTS) return yield* this.jobs.load(keys, 'exclusive');
    for (const stretch of stretches) yield* this.jobs.load(stretch.keys, stretch.lock);
  }
}

export function needsExclusiveLock(job: JobRecord | undefined): boolean {
  return job !== undefined && (job.concurrency !== null || !job.durable);
}

/** Batches are mostly of one job, or of a few that follow each other. */
export function distinctKeys(keys: readonly KeyId[]): KeyId[] {
  return [...new Set(keys.filter((key, index) => index === 0 || key !== keys[index - 1]))];
}
