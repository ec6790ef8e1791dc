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
import { addressList, editStatement, SERVER_START } from './edit-statement.js';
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

export interface RowVersion {
  address: string;
  writer: Writer;
}

function addressesByWriter(versions: readonly RowVersion[]): Map<Writer, string[]> {
  const byWriter = new Map<Writer, string[]>();
  for (const { writer, address } of versions) {
    const addresses = byWriter.get(writer);
    if (addresses) addresses.push(address);
    else byWriter.set(writer, [address]);
  }
  return byWriter;
}

export class PostgresSession implements SqlSession {
  /** Where triggers that this transaction has locked lie, by id. Each change to a trigger ends them all. */
  addresses = new Map<number, string>();
  /** Known once it has written. */
  writer: Writer | undefined;

  constructor(
    private readonly namespace: Namespace,
    readonly rows: (query: Query) => Promise<Row[]>,
  ) {}

  async edit(edits: readonly Edit[]): Promise<void> {
    // A changed row moves.
    if (edits.some(({ table }) => table === 'escapement_triggers')) this.addresses = new Map();
    const [[id, serverStart, , inFlight] = []] = await this.rows(editStatement(edits, this.namespace.quoted));
    this.writer = { id: String(id), serverStart: String(serverStart) };
    if (inFlight) this.noteAddresses(String(inFlight).split(' '));
  }

  private noteAddresses(idsAndAddresses: readonly string[]): void {
    for (let index = 0; index < idsAndAddresses.length; index += 2) {
      this.addresses.set(Number(idsAndAddresses[index]), idsAndAddresses[index + 1] as string);
    }
  }

  /** Locks the triggers in key order, and tells whether they are all still these versions. */
  async lockIfUnchanged(versions: readonly RowVersion[]): Promise<boolean> {
    const byWriter = addressesByWriter(versions);
    const writers = [...byWriter.keys()];
    const table = `${this.namespace.quoted}.escapement_triggers`;
    // `offset 0` and `|| ''` leave the planner no way but to fetch each address and sort.
    const [row] = await this.run(
      `select count(*) from (
        select from ${table} where xmin = any($1::xid[]) and ctid = any((
          select array_agg(found.ctid)
          from unnest($1::xid[], $2::text[], string_to_array($3, ';')) as written(id, server_start, addresses), lateral (
            select ctid from ${table} where ctid = any(addresses::tid[]) and xmin = written.id offset 0
          ) as found
          where server_start = ${SERVER_START} having count(*) = $4
        )::tid[]) order by key || '' for update
      ) as locked`,
      writers.map(({ id }) => id),
      writers.map(({ serverStart }) => serverStart),
      Array.from(byWriter.values(), addressList).join(';'),
      versions.length,
    );
    return row?.[0] === versions.length;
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
