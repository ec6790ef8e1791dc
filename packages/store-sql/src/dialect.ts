import type { Compilable, CreateTableBuilder, Expression, Kysely, RawBuilder } from 'kysely';
import type { Awaitable, Lock } from '#engine';
import type { Counter, Row, Schema, Table, Value } from './schema.js';

export interface Query {
  sql: string;
  parameters: readonly (Value | readonly Value[] | Uint8Array)[];
}

export type RowLock = Lock | 'skip-locked';

/** The few things that SQLite and PostgreSQL spell differently. */
export interface SqlDialect {
  /** Only compiles. It has no connection. */
  readonly db: Kysely<Schema>;
  /** A text type that compares byte by byte. */
  readonly keyType: Expression<unknown>;
  /** The unique column by which a trigger is found most cheaply. */
  readonly triggerHandle: 'id' | 'key';
  /** A trigger's data that is longer is kept apart. `Infinity` where the database sees to that itself. */
  readonly longestDataInRow: number;

  /** A JSON array of strings as a table with the column `value`. */
  strings(json: Expression<unknown>): RawBuilder<{ value: string }>;
  /** The same for a JSON array of arrays, whose parts are read with `->>`. */
  tuples(json: Expression<unknown>): RawBuilder<{ value: string }>;
  /** Whether a column is among a subquery's results, in a form that is answered from the column's index. */
  isAmong(column: string, subquery: Expression<unknown>): RawBuilder<boolean>;
  /** What ends a `select` that takes the lock. */
  locking(lock: RowLock): RawBuilder<unknown>;

  /** Marks a table that is little more than its primary key. */
  narrow(table: CreateTableBuilder<string, string>): CreateTableBuilder<string, string>;
  /** The steps that only this database needs, by the version of the migration that they end. */
  readonly migrationSteps: Readonly<Record<number, () => Compilable[]>>;
}

/** One kind of change to many rows of one table. */
export type Edit =
  | { action: 'insert'; table: Table; rows: Row[] }
  /** Each row holds the values of `by`. */
  | { action: 'delete'; table: Table; by: readonly string[]; rows: Row[] }
  /** Each row holds the values of `set` and then those of `by`. `copy` holds assignments from the row's own columns. */
  | {
      action: 'update';
      table: Table;
      set: readonly string[];
      copy?: readonly string[];
      by: readonly string[];
      rows: Row[];
    };

/** Asks for the first triggers of one priority in one lane or queue. */
export type HeadRequest = readonly [name: string, priority: number, limit: number];

/** A connection, as the shared queries use it. */
export interface SqlSession {
  rows(query: Query): Awaitable<Row[]>;
  /** Makes the edits in order. */
  edit(edits: readonly Edit[]): Awaitable<void>;

  now(): Awaitable<number>;
  hasTable(table: Table): Awaitable<boolean>;
  lockEntries(keys: readonly string[], lock: 'shared' | 'exclusive'): Awaitable<void>;
  /** Rows that begin with a lane, a priority, and the earliest `due_at` there or null. */
  laneHeads(lanes: readonly string[]): Awaitable<Row[]>;
  /** Rows of triggers that are due by `until`, by `due_at` and then `id` for each request. */
  heads(of: 'lane' | 'queue', requests: readonly HeadRequest[], until: number, lock: RowLock): Awaitable<Row[]>;
  /**
   * Gives the first of `count` ids in a row that were never used. They are above `floor`, as all later ones will be,
   * and are stored before the next call.
   */
  takeIds(counter: Counter, count: number, floor: number): Awaitable<number>;
}
