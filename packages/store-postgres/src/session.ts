import { type LaneHead, PRIORITIES } from '#engine';
import {
  columnsOf,
  laneHeadsFromRows,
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
import { LOCKING, sequenceOf } from './dialect.js';
import { editStatement, SERVER_START } from './edit-statement.js';
import type { Namespace } from './namespace.js';

/**
 * A queue's tables swing between empty and huge, so their statistics are mostly wrong. Every query here is written
 * for one index, and these settings leave the planner no other way.
 */
export const PLANNER_SETTINGS = ['enable_seqscan', 'enable_bitmapscan', 'enable_sort', 'jit'];

const TRIGGER_COLUMNS = columnsOf('escapement_triggers').join(', ');
const EARLIEST = Number.MIN_SAFE_INTEGER;

/** A transaction. Its id tells it from others only on one start of one server, since a backup's ids are used again. */
export interface Writer {
  id: string;
  serverStart: string;
}

export class PostgresSession implements SqlSession {
  /** Where triggers that this transaction has locked lie, by id. A change by address needs no index. */
  readonly addresses = new Map<number, string>();
  /** Known once it has written. */
  writer: Writer | undefined;

  constructor(
    private readonly namespace: Namespace,
    readonly rows: (query: Query) => Promise<Row[]>,
  ) {}

  async edit(edits: readonly Edit[]): Promise<void> {
    // A changed row moves.
    if (edits.some(({ table }) => table === 'escapement_triggers')) this.addresses.clear();
    const [[id, serverStart] = []] = await this.rows(editStatement(edits, this.namespace.quoted));
    this.writer = { id: String(id), serverStart: String(serverStart) };
  }

  /**
   * Locks the triggers in key order, and gives by id the transaction that last wrote each. The server answers with one
   * value, which is far quicker to read than a row for each.
   */
  async lockTriggers(keys: readonly string[]): Promise<{ writerIds: Map<number, string>; serverStart: string }> {
    const [[versions, serverStart] = []] = await this.run(
      `select coalesce(string_agg(concat_ws(' ', id, xmin, ctid), ' '), ''), ${SERVER_START} from (
        select id, xmin, ctid from ${this.namespace.quoted}.escapement_triggers
        where key = any(array(select jsonb_array_elements_text($1))) order by key for update
      ) as locked`,
      JSON.stringify(keys),
    );
    return { writerIds: this.readVersions(String(versions).split(' ')), serverStart: String(serverStart) };
  }

  private readVersions(words: readonly string[]): Map<number, string> {
    const writerIds = new Map<number, string>();
    for (let index = 0; index + 2 < words.length; index += 3) {
      const id = Number(words[index]);
      writerIds.set(id, words[index + 1] as string);
      this.addresses.set(id, words[index + 2] as string);
    }
    return writerIds;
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
      `select head.* from unnest($1::text[], $2::integer[], $3::bigint[], $4::bigint[], $5::bigint[])
      as asked(name, rank, most, past_time, past_id), lateral (
        select ${TRIGGER_COLUMNS}, ctid from ${this.namespace.quoted}.escapement_triggers
        where ${of} = asked.name and priority = asked.rank and (due_at, id) > (past_time, past_id) and due_at <= $6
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
    return rows;
  }

  /** Like the shared query for the heads of lanes, but it looks only past the bookmarks. */
  async laneHeadsPast(lanes: readonly string[], marks: readonly Bookmark[]): Promise<LaneHead[]> {
    const rows = await this.run(
      `select name, rank, (
        select due_at from ${this.namespace.quoted}.escapement_triggers
        where lane = name and priority = rank and (due_at, id) > (coalesce(past_time, ${EARLIEST}), coalesce(past_id, 0))
        order by due_at, id limit 1
      ) from unnest($1::text[]) as name cross join unnest($2::integer[]) as rank
      left join unnest($3::text[], $4::integer[], $5::bigint[], $6::bigint[]) as marks(name, rank, past_time, past_id)
      using (name, rank)`,
      lanes,
      PRIORITIES,
      marks.map((mark) => mark.lane),
      marks.map((mark) => mark.priority),
      marks.map((mark) => mark.dueAt),
      marks.map((mark) => mark.id),
    );
    return laneHeadsFromRows(rows);
  }

  async newIds(counter: Counter, count: number, floor: number): Promise<number[]> {
    const sequence = `${this.namespace.quoted}.${sequenceOf(counter)}`;
    if (floor > 0) await this.run(`select setval($1, $2) from ${sequence} where last_value <= $2`, sequence, floor);
    if (count === 0) return [];
    const sql = "select string_agg(nextval($1)::text, ' ') from generate_series(1, $2)";
    const [row] = await this.run(sql, sequence, count);
    return String(row?.[0]).split(' ').map(Number);
  }

  private run(sql: string, ...parameters: Query['parameters']): Promise<Row[]> {
    return this.rows({ sql, parameters });
  }
}
