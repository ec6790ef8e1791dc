import { PRIORITIES } from '#engine';
import {
  type Counter,
  type Edit,
  type HeadRequest,
  type Query,
  type Row,
  type RowLock,
  type SqlSession,
  type Table,
} from '#store-sql';
import type { Bookmark } from './bookmarks.js';
import { LOCKING, sequenceOf, TAKE_IDS } from './dialect.js';
import { editStatement } from './edit-statement.js';
import { allowingToLinger } from './lingering.js';
import type { Namespace } from './namespace.js';
import { PACKED_TRIGGER, unpackTriggers } from './packed-triggers.js';
import { lockingUnchanged, type RowVersion, type Writer } from './row-versions.js';

/**
 * A queue's tables swing between empty and huge, so their statistics are mostly wrong. Every query here is written
 * for one index, and these settings leave the planner no other way.
 */
export const PLANNER_SETTINGS = ['enable_seqscan', 'enable_bitmapscan', 'enable_sort', 'jit'];

const EARLIEST = Number.MIN_SAFE_INTEGER;

export class PostgresSession implements SqlSession {
  /** Where triggers that this transaction has locked lie, by id. A change by address needs no index. */
  readonly addresses = new Map<number, string>();
  /** Where its claims have put them. */
  readonly claimedAddresses = new Map<number, string>();
  /** Known once it has claimed. */
  writer: Writer | undefined;

  constructor(
    private readonly namespace: Namespace,
    readonly rows: (query: Query) => Promise<Row[]>,
  ) {}

  readonly changeTriggers = (query: Query): Promise<Row[]> => {
    // A changed row moves.
    this.addresses.clear();
    return this.rows(query);
  };

  async edit(edits: readonly Edit[]): Promise<void> {
    const run = edits.some(({ table }) => table === 'escapement_triggers') ? this.changeTriggers : this.rows;
    const [[claimed, id, era] = []] = await run(editStatement(edits.map(allowingToLinger), this.namespace));
    if (!claimed) return;
    this.writer = { id: String(id), era: String(era), at: performance.now() };
    const words = String(claimed).split(' ');
    for (let index = 0; index < words.length; index += 2) {
      this.claimedAddresses.set(Number(words[index]), words[index + 1] as string);
    }
  }

  /** Tells whether it could lock them all, which it cannot if one has changed or is locked by another. */
  async lockUnchanged(versions: readonly RowVersion[]): Promise<boolean> {
    const [[count] = []] = await this.rows(lockingUnchanged(versions, this.namespace));
    for (const { record, address } of versions) this.addresses.set(record.id, address);
    return count === versions.length;
  }

  async now(): Promise<number> {
    const [row] = await this.run('select floor(extract(epoch from clock_timestamp()) * 1000)::bigint');
    return Number(row?.[0]);
  }

  async hasTable(table: Table): Promise<boolean> {
    const sql = 'select 1 from pg_catalog.pg_tables where schemaname = $1 and tablename = $2';
    return (await this.run(sql, this.namespace.schema, table)).length > 0;
  }

  /** `create schema if not exists` would ask for a right that the user of a ready-made schema may lack. */
  async ensureSchema(): Promise<void> {
    const found = await this.run('select 1 from pg_catalog.pg_namespace where nspname = $1', this.namespace.schema);
    if (found.length === 0) await this.run(`create schema ${this.namespace.quoted}`);
  }

  async lockEntries(keys: readonly string[], lock: 'shared' | 'exclusive'): Promise<void> {
    const take = lock === 'shared' ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock';
    const { namespace } = this;
    await this.run(
      `select ${take}($1, id) from unnest($2::integer[]) as id`,
      namespace.lockSpace,
      namespace.lockIds(keys),
    );
  }

  async heads(
    of: 'lane' | 'queue',
    requests: readonly HeadRequest[],
    until: number,
    lock: RowLock,
    from: readonly (Bookmark | undefined)[] = [],
  ): Promise<Row[]> {
    const rows = await this.run(
      `select ${PACKED_TRIGGER}, ctid from unnest($1::text[], $2::integer[], $3::bigint[], $4::bigint[], $5::bigint[])
      as asked(name, rank, most, past_time, past_id), lateral (
        select *, ctid from ${this.namespace.triggers}
        where ${of} = asked.name and priority = asked.rank and (due_at, id) > (past_time, past_id) and due_at <= $6
          and next_at is not null
        order by due_at, id limit asked.most ${LOCKING[lock]}
      ) as head`,
      requests.map(([name]) => name),
      requests.map(([, priority]) => priority),
      requests.map(([, , limit]) => limit),
      requests.map((_, index) => from[index]?.dueAt ?? EARLIEST),
      requests.map((_, index) => from[index]?.id ?? 0),
      until,
    );
    if (lock !== 'none') rows.forEach((row) => this.addresses.set(Number(row[0]), row[row.length - 1] as string));
    return unpackTriggers(rows);
  }

  /** It looks only past the bookmarks, if there are any. A fourth column tells whether the first row lingers. */
  laneHeads(lanes: readonly string[], marks: readonly Bookmark[] = []): Promise<Row[]> {
    const rest = `from ${this.namespace.triggers} where lane = name and priority = rank
      and (due_at, id) > (coalesce(past_time, ${EARLIEST}), coalesce(past_id, 0))`;
    return this.run(
      `select name, rank, case when lingers then (
        select due_at ${rest} and next_at is not null order by due_at, id limit 1
      ) else due_at end, lingers
      from unnest($1::text[]) as name cross join unnest($2::integer[]) as rank
      left join unnest($3::text[], $4::integer[], $5::bigint[], $6::bigint[]) as marks(name, rank, past_time, past_id)
      using (name, rank)
      cross join lateral (select due_at, next_at is null as lingers ${rest} order by due_at, id limit 1) as first`,
      lanes,
      PRIORITIES,
      marks.map((mark) => mark.lane),
      marks.map((mark) => mark.priority),
      marks.map((mark) => mark.dueAt),
      marks.map((mark) => mark.id),
    );
  }

  async takeIds(counter: Counter, count: number, floor: number): Promise<number> {
    const { quoted, lockSpace } = this.namespace;
    const sql = `select ${quoted}.${TAKE_IDS}($1, $2, $3, $4)`;
    const [row] = await this.run(sql, `${quoted}.${sequenceOf(counter)}`, count, floor, lockSpace);
    return Number(row?.[0]);
  }

  private run(sql: string, ...parameters: Query['parameters']): Promise<Row[]> {
    return this.rows({ sql, parameters });
  }
}
