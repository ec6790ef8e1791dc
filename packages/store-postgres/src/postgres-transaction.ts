import type { Changes, Lock, TriggerRecord } from '#engine';
import { isInFlight, SqlTransaction, type Recollection, type RecordMemory, type SqlQueries } from '#store-sql';
import type { KeyId } from '#values';
import type { PostgresSession } from './session.js';

/**
 * Locks remembered triggers without fetching them. PostgreSQL marks each row with the transaction that last wrote it,
 * which shows whether the memory is still true.
 */
export class PostgresTransaction extends SqlTransaction {
  private readonly written: Changes['triggers'][] = [];

  constructor(
    queries: SqlQueries,
    protected override readonly session: PostgresSession,
    private readonly inFlight: RecordMemory<TriggerRecord>,
  ) {
    super(queries, session);
  }

  override async triggers(keys: readonly KeyId[], lock: Lock): Promise<TriggerRecord[]> {
    const remembered = new Map<number, Recollection<TriggerRecord>>();
    for (const key of lock === 'exclusive' ? keys : []) {
      const kept = this.inFlight.get(key);
      if (kept) remembered.set(kept.record.id, kept);
    }
    if (remembered.size === 0) return super.triggers(keys, lock);

    const versions = await this.session.lockTriggers(keys);
    const unchanged: TriggerRecord[] = [];
    for (const { id, writtenBy, address } of versions) {
      const kept = remembered.get(id);
      if (kept?.version !== writtenBy) continue;
      unchanged.push(kept.record);
      this.session.addresses.set(kept.record.key, address);
    }
    if (unchanged.length === versions.length) return unchanged;
    const known = new Set(unchanged.map((trigger) => trigger.key));
    return unchanged.concat(
      await super.triggers(
        keys.filter((key) => !known.has(key)),
        lock,
      ),
    );
  }

  override async write(changes: Changes): Promise<void> {
    await super.write(changes);
    this.written.push(changes.triggers);
  }

  /** Only after the commit: a server that has crashed gives the ids of unfinished transactions out again. */
  rememberWrites(): void {
    for (const changes of this.written) this.inFlight.follow(changes, isInFlight, this.session.transactionId);
  }
}
