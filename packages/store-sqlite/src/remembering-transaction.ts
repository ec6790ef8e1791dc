import type { Awaitable, Changes, JobRecord, Lock, TriggerRecord } from '#engine';
import { andThen, ClaimedTriggers, SqlTransaction } from '#store-sql';
import type { KeyId } from '#values';

const MOST_CHARACTERS_OF_JOBS = 8_000_000;
const CHARACTERS_PER_JOB = 300;

function recall<T>(
  memory: { get(key: KeyId): T | undefined },
  keys: readonly KeyId[],
  read: (missing: KeyId[]) => Awaitable<T[]>,
): Awaitable<T[]> {
  const found: T[] = [];
  const missing: KeyId[] = [];
  for (const key of keys) {
    const record = memory.get(key);
    if (record) found.push(record);
    else missing.push(key);
  }
  return missing.length === 0 ? found : andThen(read(missing), (rest) => found.concat(rest));
}

/** Answers from memory what it can. Its owner must call `forget` after a rollback, and when another connection has committed. */
export class RememberingTransaction extends SqlTransaction {
  private readonly claimed = new ClaimedTriggers<TriggerRecord>();
  private readonly readJobs = new Map<KeyId, JobRecord>();
  private charactersRead = 0;

  forget(): void {
    this.forgetJobs();
    this.claimed.clear();
  }

  private forgetJobs(): void {
    this.readJobs.clear();
    this.charactersRead = 0;
  }

  override jobs(keys: readonly KeyId[], lock: Lock): Awaitable<JobRecord[]> {
    return recall(this.readJobs, keys, (missing) => andThen(super.jobs(missing, lock), (jobs) => this.keep(jobs)));
  }

  override triggers(keys: readonly KeyId[], lock: Lock): Awaitable<TriggerRecord[]> {
    return recall(this.claimed, keys, (missing) => super.triggers(missing, lock));
  }

  override write(changes: Changes): Awaitable<void> {
    for (const { before } of changes.jobs) if (before) this.readJobs.delete(before.key);
    this.claimed.follow(changes.triggers, (trigger) => trigger);
    return super.write(changes);
  }

  private keep(jobs: JobRecord[]): JobRecord[] {
    for (const job of jobs) {
      if (this.charactersRead > MOST_CHARACTERS_OF_JOBS) this.forgetJobs();
      this.readJobs.set(job.key, job);
      this.charactersRead += CHARACTERS_PER_JOB + (job.data?.length ?? 0) + (job.savedData?.length ?? 0);
    }
    return jobs;
  }
}
