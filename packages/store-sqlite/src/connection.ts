import type { Database, Statement } from 'better-sqlite3';
import type { Awaitable } from '#engine';
import type { Query, Row } from '#store-sql';
import { storeError } from './errors.js';

/** Runs statements, and reports what goes wrong as `SchedulerError`s. */
export interface Connection {
  rows(query: Query): Awaitable<Row[]>;
  /** Runs the statement once for each row of parameters. */
  repeat(sql: string, rows: readonly Row[]): Awaitable<void>;
}

/** A better-sqlite3 database, with each statement prepared once. */
export class DirectConnection implements Connection {
  private readonly statements = new Map<string, Statement>();

  constructor(
    readonly database: Database,
    private readonly path: string,
  ) {}

  rows({ sql, parameters }: Query): Row[] {
    try {
      const statement = this.prepare(sql);
      if (statement.reader) return statement.all(...parameters) as Row[];
      statement.run(...parameters);
      return [];
    } catch (error) {
      throw storeError(error, this.path);
    }
  }

  repeat(sql: string, rows: readonly Row[]): void {
    try {
      const statement = this.prepare(sql);
      for (const row of rows) statement.run(...row);
    } catch (error) {
      throw storeError(error, this.path);
    }
  }

  /** Runs a statement without parameters, and gives its first value. */
  run(sql: string): unknown {
    return this.rows({ sql, parameters: [] })[0]?.[0];
  }

  private prepare(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      if (statement.reader) statement.raw().safeIntegers(false);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
