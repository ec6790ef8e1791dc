import {
  columnsOf,
  type Counter,
  type Edit,
  type HeadRequest,
  type Query,
  type Row,
  type RowLock,
  type SqlSession,
  type Table,
  type Value,
} from '#store-sql';
import { LOCKING, sequenceOf } from './dialect.js';
import { editStatement } from './edit-statement.js';
import type { Namespace } from './namespace.js';

/**
 * A queue's tables swing between empty and huge, so their statistics are mostly wrong. Every query here is written
 * for one index, and these settings leave the planner no other way.
 */
export const PLANNER_SETTINGS = ['enable_seqscan', 'enable_bitmapscan', 'enable_sort', 'jit'];

export class PostgresSession implements SqlSession {
  /** Where the triggers that this transaction has locked lie, by key. A change by address needs no index. */
  readonly addresses = new Map<Value | undefined, string>();
  /** Known once it has written. */
  transactionId: string | undefined;

  constructor(
    private readonly namespace: Namespace,
    readonly rows: (query: Query) => Promise<Row[]>,
  ) {}

  async edit(edits: readonly Edit[]): Promise<void> {
    const [row] = await this.rows(
      editStatement(
        edits.map((edit) => this.byAddress(edit)),
        this.namespace.quoted,
      ),
    );
    this.transactionId = String(row?.[0]);
  }

  /** Locks the triggers in key order. The answer is one value, which is far quicker to read than a row for each. */
  async lockTriggers(keys: readonly string[]): Promise<{ id: number; writtenBy: string; address: string }[]> {
    const [row] = await this.run(
      `select coalesce(string_agg(concat_ws(' ', id, xmin, ctid), ' '), '') from (
        select id, xmin, ctid from ${this.namespace.quoted}.escapement_triggers
        where key = any(array(select jsonb_array_elements_text($1))) order by key for update
      ) as locked`,
      JSON.stringify(keys),
    );
    const words = String(row?.[0]).split(' ');
    return Array.from({ length: Math.floor(words.length / 3) }, (_, index) => ({
      id: Number(words[3 * index]),
      writtenBy: words[3 * index + 1] as string,
      address: words[3 * index + 2] as string,
    }));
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

  async heads(of: 'lane' | 'queue', requests: readonly HeadRequest[], until: number, lock: RowLock): Promise<Row[]> {
    const rows = await this.run(
      `select head.* from unnest($1::text[], $2::integer[], $3::bigint[]) as asked(name, rank, most), lateral (
        select ${columnsOf('escapement_triggers').join(', ')}, ctid from ${this.namespace.quoted}.escapement_triggers
        where ${of} = asked.name and priority = asked.rank and due_at <= $4
        order by due_at, id limit asked.most ${LOCKING[lock]}
      ) as head`,
      requests.map(([name]) => name),
      requests.map(([, priority]) => priority),
      requests.map(([, , limit]) => limit),
      until,
    );
    if (lock !== 'none') for (const row of rows) this.addresses.set(row[1], row.at(-1) as string);
    return rows;
  }

  async newIds(counter: Counter, count: number, floor: number): Promise<number[]> {
    const sequence = `${this.namespace.quoted}.${sequenceOf(counter)}`;
    if (floor > 0) await this.run(`select setval($1, $2) from ${sequence} where last_value <= $2`, sequence, floor);
    if (count === 0) return [];
    const sql = "select string_agg(nextval($1)::text, ' ') from generate_series(1, $2)";
    const [row] = await this.run(sql, sequence, count);
    return String(row?.[0]).split(' ').map(Number);
  }

  private byAddress(edit: Edit): Edit {
    if (edit.table !== 'escapement_triggers' || edit.action === 'insert') return edit;
    const rows: Row[] = [];
    for (const row of edit.rows) {
      const address = this.addresses.get(row.at(-1));
      // A changed row moves.
      this.addresses.delete(row.at(-1));
      if (address !== undefined) rows.push(row.with(-1, address));
    }
    return rows.length === edit.rows.length ? { ...edit, by: ['ctid'], rows } : edit;
  }

  private run(sql: string, ...parameters: Query['parameters']): Promise<Row[]> {
    return this.rows({ sql, parameters });
  }
}
