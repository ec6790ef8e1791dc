import type { Awaitable, Changes, JobRecord, Lock, TriggerRecord } from '#engine';
import { andThen, SqlTransaction } from '#store-sql';
import type { KeyId } from '#values';

const MOST_CHARACTERS = 8_000_000;
const CHARACTERS_PER_RECORD = 300;

type Remembered = JobRecord | TriggerRecord;

const sizeOf = (record: Remembered): number =>
  CHARACTERS_PER_RECORD + (record.data?.length ?? 0) + ('savedData' in record ? (record.savedData?.length ?? 0) : 0);

class Memory<T extends Remembered> {
  private readonly records = new Map<KeyId, T>();
  private size = 0;

  keep(record: T): void {
    if (this.size > MOST_CHARACTERS) this.clear();
    this.records.set(record.key, record);
    this.size += sizeOf(record);
  }

  drop(key: KeyId): void {
    const record = this.records.get(key);
    if (!record) return;
    this.records.delete(key);
    this.size -= sizeOf(record);
  }

  clear(): void {
    this.records.clear();
    this.size = 0;
  }

  recall(keys: readonly KeyId[], read: (missing: KeyId[]) => Awaitable<T[]>): Awaitable<T[]> {
    const found: T[] = [];
    const missing: KeyId[] = [];
    for (const key of new Set(keys)) {
      const record = this.records.get(key);
      if (record) found.push(record);
      else missing.push(key);
    }
    return andThen(read(missing), (rest) => found.concat(rest));
  }
}

/**
 * Finishing a run needs the job and trigger that its claim has just had in hand, and reading them again is a fifth
 * of a fire's cost. This keeps them between transactions. Its owner must call `forget` after a rollback, and when
 * another connection has committed.
 */
export class RememberingTransaction extends SqlTransaction {
  private readonly readJobs = new Memory<JobRecord>();
  private readonly runningTriggers = new Memory<TriggerRecord>();

  forget(): void {
    this.readJobs.clear();
    this.runningTriggers.clear();
  }

  override jobs(keys: readonly KeyId[], lock: Lock): Awaitable<JobRecord[]> {
    return this.readJobs.recall(keys, (missing) =>
      andThen(super.jobs(missing, lock), (jobs) => {
        for (const job of jobs) this.readJobs.keep(job);
        return jobs;
      }),
    );
  }

  override triggers(keys: readonly KeyId[], lock: Lock): Awaitable<TriggerRecord[]> {
    return this.runningTriggers.recall(keys, (missing) => super.triggers(missing, lock));
  }

  override write(changes: Changes): Awaitable<void> {
    for (const { before } of changes.jobs) if (before) this.readJobs.drop(before.key);
    for (const { before, after } of changes.triggers) {
      if (before) this.runningTriggers.drop(before.key);
      if (after && after.unfinished > 0) this.runningTriggers.keep(after);
    }
    return super.write(changes);
  }
}
