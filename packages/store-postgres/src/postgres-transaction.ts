import type { Changes, DueRequest, LaneHead, Lock, TriggerRecord } from '#engine';
import {
  SqlTransaction,
  toHeadRequest,
  triggersFromRows,
  type ClaimedTriggers,
  type Handle,
  type SqlQueries,
} from '#store-sql';
import type { KeyId } from '#values';
import type { Bookmarks } from './bookmarks.js';
import type { PostgresSession, Writer } from './session.js';

export interface Recollection {
  record: TriggerRecord;
  writer: Writer;
}

type Place = Pick<TriggerRecord, 'lane' | 'priority'>;

const isAt =
  (one: Place) =>
  (other: Place): boolean =>
    one.lane === other.lane && one.priority === other.priority;

/**
 * Changes locked triggers by their addresses, and locks remembered ones without fetching them.
 * PostgreSQL marks each row with the transaction that last wrote it, which shows whether the memory is still true.
 */
export class PostgresTransaction extends SqlTransaction {
  private readonly written: Changes['triggers'][] = [];

  constructor(
    queries: SqlQueries,
    protected override readonly session: PostgresSession,
    private readonly claimed: ClaimedTriggers<Recollection>,
    private readonly bookmarks: Bookmarks,
  ) {
    super(queries, session);
  }

  override async triggers(keys: readonly KeyId[], lock: Lock): Promise<TriggerRecord[]> {
    const remembered =
      lock === 'exclusive' ? keys.map((key) => this.claimed.get(key)).filter((memo) => memo !== undefined) : [];
    if (remembered.length === 0) return super.triggers(keys, lock);

    const { writerIds, serverStart } = await this.session.lockTriggers(keys);
    const unchanged = remembered
      .filter(({ record, writer }) => writerIds.get(record.id) === writer.id && serverStart === writer.serverStart)
      .map(({ record }) => record);
    if (unchanged.length === writerIds.size) return unchanged;
    const known = new Set(unchanged.map((trigger) => trigger.key));
    const others = keys.filter((key) => !known.has(key));
    return unchanged.concat(await super.triggers(others, lock));
  }

  /** Past a bookmark, only a head that is due already will do. Any other tells the node how long it may sleep. */
  override async laneHeads(lanes: readonly string[]): Promise<LaneHead[]> {
    const marks = this.bookmarks.current().filter(({ lane }) => lanes.includes(lane));
    if (marks.length > 0) {
      const heads = await this.session.laneHeadsPast(lanes, marks);
      if (marks.every((mark) => (heads.find(isAt(mark))?.dueAt ?? Infinity) <= mark.dueBy)) return heads;
      this.bookmarks.clear();
    }
    return super.laneHeads(lanes);
  }

  override async lockDue(due: readonly DueRequest[], until: number): Promise<TriggerRecord[]> {
    if (due.length === 0) return [];
    const current = this.bookmarks.current();
    const marks = due.map((request) => current.find(isAt(request)));
    const found = triggersFromRows(
      await this.session.heads('lane', due.map(toHeadRequest), Math.floor(until), 'skip-locked', marks),
    );
    const got = due.map((request) => (due.length === 1 ? found : found.filter(isAt(request))));
    // What a claim lacks may lie before its bookmark. It gets what it has locked once more.
    if (due.some(({ limit }, index) => marks[index] && got[index]?.length !== limit)) {
      this.bookmarks.clear();
      return super.lockDue(due, until);
    }
    due.forEach((request, index) =>
      this.bookmarks.advance(request, marks[index], got[index]?.at(request.limit - 1), until),
    );
    return found;
  }

  protected override handleFor(changes: Changes['triggers']): Handle<TriggerRecord> {
    const { addresses } = this.session;
    if (changes.some(({ before }) => before && !addresses.has(before.id))) return super.handleFor(changes);
    return { column: 'ctid', of: ({ id }) => addresses.get(id) as string };
  }

  override write(changes: Changes): Promise<void> {
    this.written.push(changes.triggers);
    this.bookmarks.heed(changes.triggers);
    return Promise.resolve(super.write(changes));
  }

  /** Only after the commit: a server that has crashed gives the ids of unfinished transactions out again. */
  rememberWrites(): void {
    const { writer } = this.session;
    for (const changes of this.written) {
      // A claim that could not yet see these changes may have set a bookmark since they were written.
      this.bookmarks.heed(changes);
      this.claimed.follow(changes, (record) => writer && { record, writer });
    }
  }
}
