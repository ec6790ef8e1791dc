import type { Changes, DueRequest, LaneHead, Lock, TriggerRecord } from '#engine';
import {
  laneHeadsFromRows,
  SqlTransaction,
  toHeadRequest,
  triggersFromRows,
  type ClaimedTriggers,
  type Handle,
  type SqlQueries,
} from '#store-sql';
import type { KeyId } from '#values';
import type { Bookmark, Bookmarks } from './bookmarks.js';
import { OutdatedMemory } from './errors.js';
import { type Evictor, LINGER_MS } from './lingering.js';
import type { RowVersion } from './row-versions.js';
import type { PostgresSession } from './session.js';

/** What a store carries from one transaction to the next. */
export interface Memory {
  claimed: ClaimedTriggers<RowVersion>;
  bookmarks: Bookmarks;
  evictor: Evictor;
}

type Place = Pick<TriggerRecord, 'lane' | 'priority'>;

const isAt =
  (one: Place) =>
  (other: Place): boolean =>
    one.lane === other.lane && one.priority === other.priority;

/** Changes locked triggers by their addresses, and locks remembered ones without fetching them. */
export class PostgresTransaction extends SqlTransaction {
  private readonly written: Changes['triggers'][] = [];

  constructor(
    queries: SqlQueries,
    protected override readonly session: PostgresSession,
    private readonly memory: Memory,
    private readonly isFirstAttempt: boolean,
  ) {
    super(queries, session);
  }

  /** A memory that proves wrong costs the transaction, so it is used only once, and before the first write. */
  override async triggers(keys: readonly KeyId[], lock: Lock): Promise<TriggerRecord[]> {
    if (lock !== 'exclusive' || !this.isFirstAttempt || this.written.length > 0) return super.triggers(keys, lock);
    const { versions, others } = this.recall(keys);
    // These come first, since only they are waited for.
    const read = await super.triggers(others, lock);
    if (versions.length === 0) return read;
    if (await this.session.lockUnchanged(versions)) return versions.map(({ record }) => record).concat(read);
    throw new OutdatedMemory();
  }

  private recall(keys: readonly KeyId[]): { versions: RowVersion[]; others: KeyId[] } {
    const versions: RowVersion[] = [];
    const others: KeyId[] = [];
    const mayBeEvicted = performance.now() - LINGER_MS;
    for (const key of keys) {
      const version = this.memory.claimed.get(key);
      if (version && version.writer.at > mayBeEvicted) versions.push(version);
      else others.push(key);
    }
    return { versions, others };
  }

  /** Past a bookmark, only a head that is due already will do. Any other tells the node how long it may sleep. */
  override async laneHeads(lanes: readonly string[]): Promise<LaneHead[]> {
    const { bookmarks } = this.memory;
    const marks = bookmarks.current().filter(({ lane }) => lanes.includes(lane));
    const heads = await this.headsPast(lanes, marks);
    if (marks.every((mark) => (heads.find(isAt(mark))?.dueAt ?? Infinity) <= mark.dueBy)) return heads;
    bookmarks.clear();
    return this.headsPast(lanes, []);
  }

  private async headsPast(lanes: readonly string[], marks: readonly Bookmark[]): Promise<LaneHead[]> {
    const rows = await this.session.laneHeads(lanes, marks);
    const lingering = rows.filter((row) => row[3] === 1);
    await this.memory.evictor.evictIfDue(lingering, this.session.changeTriggers);
    return laneHeadsFromRows(rows);
  }

  override async lockDue(due: readonly DueRequest[], until: number): Promise<TriggerRecord[]> {
    if (due.length === 0) return [];
    const { bookmarks } = this.memory;
    const current = bookmarks.current();
    const marks = due.map((request) => current.find(isAt(request)));
    const found = triggersFromRows(
      await this.session.heads('lane', due.map(toHeadRequest), Math.floor(until), 'skip-locked', marks),
    );
    const got = due.map((request) => (due.length === 1 ? found : found.filter(isAt(request))));
    // What a claim lacks may lie before its bookmark. It gets what it has locked once more.
    if (due.some(({ limit }, index) => marks[index] && got[index]?.length !== limit)) {
      bookmarks.clear();
      return super.lockDue(due, until);
    }
    due.forEach((request, index) => bookmarks.advance(request, marks[index], got[index]?.at(request.limit - 1), until));
    return found;
  }

  protected override handleFor(changes: Changes['triggers']): Handle<TriggerRecord> {
    const { addresses } = this.session;
    if (changes.some(({ before }) => before && !addresses.has(before.id))) return super.handleFor(changes);
    return { column: 'ctid', of: ({ id }) => addresses.get(id) as string };
  }

  override write(changes: Changes): Promise<void> {
    this.written.push(changes.triggers);
    this.memory.bookmarks.heed(changes.triggers);
    return Promise.resolve(super.write(changes));
  }

  /** Only after the commit: a server that has crashed gives the ids of unfinished transactions out again. */
  rememberWrites(): void {
    const { writer, claimedAddresses } = this.session;
    for (const changes of this.written) {
      // A claim that could not yet see these changes may have set a bookmark since they were written.
      this.memory.bookmarks.heed(changes);
      this.memory.claimed.follow(changes, (record) => {
        const address = claimedAddresses.get(record.id);
        return writer && address !== undefined ? { record, address, writer } : undefined;
      });
    }
  }
}
