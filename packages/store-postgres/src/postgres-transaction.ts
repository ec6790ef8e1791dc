import type { Changes, Lock, TriggerRecord } from '#engine';
import { SqlTransaction, type ClaimedTriggers, type Handle, type SqlQueries } from '#store-sql';
import type { KeyId } from '#values';
import type { PostgresSession, RowVersion } from './session.js';

export interface Recollection extends RowVersion {
  record: TriggerRecord;
}

/**
 * Finds triggers by where their rows lie, which needs no index, and locks remembered ones without fetching them.
 * PostgreSQL marks each row with the transaction that last wrote it, which shows whether the memory is still true.
 */
export class PostgresTransaction extends SqlTransaction {
  private readonly written: Changes['triggers'][] = [];

  constructor(
    queries: SqlQueries,
    protected override readonly session: PostgresSession,
    private readonly claimed: ClaimedTriggers<Recollection>,
  ) {
    super(queries, session);
  }

  override async triggers(keys: readonly KeyId[], lock: Lock): Promise<TriggerRecord[]> {
    const remembered = lock === 'exclusive' ? keys.map((key) => this.claimed.get(key)) : [];
    // All or none, or they could not be locked in the order of their keys.
    const complete = remembered.length > 0 && remembered.every((memo) => memo !== undefined);
    if (!complete || !(await this.session.lockIfUnchanged(remembered))) return super.triggers(keys, lock);
    remembered.forEach(({ record, address }) => this.session.addresses.set(record.id, address));
    return remembered.map(({ record }) => record);
  }

  protected override handleFor(changes: Changes['triggers']): Handle<TriggerRecord> {
    const { addresses } = this.session;
    if (changes.some(({ before }) => before && !addresses.has(before.id))) return super.handleFor(changes);
    return { column: 'ctid', of: ({ id }) => addresses.get(id) as string };
  }

  override write(changes: Changes): Promise<void> {
    this.written.push(changes.triggers);
    return Promise.resolve(super.write(changes));
  }

  /** Only after the commit: a server that has crashed gives the ids of unfinished transactions out again. */
  rememberWrites(): void {
    const { addresses, writer } = this.session;
    for (const changes of this.written) {
      this.claimed.follow(changes, (record) => {
        const address = addresses.get(record.id);
        return address && writer ? { record, address, writer } : undefined;
      });
    }
  }
}
