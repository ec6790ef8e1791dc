import type { Awaitable, Changes, JobRecord, Lock, TriggerRecord } from '#engine';
import { andThen, isInFlight, RecordMemory, SqlTransaction } from '#store-sql';
import type { KeyId } from '#values';

function recall<T extends JobRecord | TriggerRecord>(
  memory: RecordMemory<T>,
  keys: readonly KeyId[],
  read: (missing: KeyId[]) => Awaitable<T[]>,
): Awaitable<T[]> {
  const found: T[] = [];
  const missing: KeyId[] = [];
  for (const key of new Set(keys)) {
    const record = memory.get(key)?.record;
    if (record) found.push(record);
    else missing.push(key);
  }
  return andThen(read(missing), (rest) => found.concat(rest));
}

/** Answers from memory what it can. Its owner must call `forget` after a rollback, and when another connection has committed. */
export class RememberingTransaction extends SqlTransaction {
  private readonly readJobs = new RecordMemory<JobRecord>();
  private readonly runningTriggers = new RecordMemory<TriggerRecord>();

  forget(): void {
    this.readJobs.clear();
    this.runningTriggers.clear();
  }

  override jobs(keys: readonly KeyId[], lock: Lock): Awaitable<JobRecord[]> {
    return recall(this.readJobs, keys, (missing) =>
      andThen(super.jobs(missing, lock), (jobs) => {
        for (const job of jobs) this.readJobs.keep(job);
        return jobs;
      }),
    );
  }

  override triggers(keys: readonly KeyId[], lock: Lock): Awaitable<TriggerRecord[]> {
    return recall(this.runningTriggers, keys, (missing) => super.triggers(missing, lock));
  }

  override write(changes: Changes): Awaitable<void> {
    this.readJobs.follow(changes.jobs, () => false);
    this.runningTriggers.follow(changes.triggers, isInFlight);
    return super.write(changes);
  }
}
