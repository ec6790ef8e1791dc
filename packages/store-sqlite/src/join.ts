import { statSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { perform, wait, type Awaitable, type Procedure, type StoreTransaction } from '#engine';
import { andThen, cannotJoin, inSavepoint, inTurn, kyselyRows, SqlTransaction, type Query, type Row } from '#store-sql';
import { Connection } from './connection.js';
import { queries } from './dialect.js';
import { storeError } from './errors.js';
import { SqliteSession } from './session.js';

type Rows = (query: Query) => Awaitable<Row[]>;
type Work<T> = (transaction: StoreTransaction) => Awaitable<T>;

function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/** Lets the store at `path` work inside transactions on connections that are not its own. */
export class Joiner {
  private readonly connections = new WeakMap<object, Connection>();
  private readonly onThisFile = new WeakSet<Rows>();

  constructor(private readonly path: string) {}

  join<T>(outer: object, work: Work<T>): Awaitable<T> {
    const run = kyselyRows(outer);
    if (run) {
      const rows: Rows = (query) => run(query).catch((error: unknown) => Promise.reject(storeError(error, this.path)));
      return inTurn(outer, () => perform(this.inside(rows, work)));
    }
    if (!('inTransaction' in outer && 'prepare' in outer)) {
      throw cannotJoin(
        'The SQLite store cannot join this kind of transaction.',
        'Pass a better-sqlite3 Database that is in a transaction, or a Kysely transaction on SQLite.',
      );
    }
    if (!outer.inTransaction) {
      throw cannotJoin('The database is not in a transaction.', 'Make the call inside db.transaction(…).immediate().');
    }
    const connection = this.connections.get(outer) ?? new Connection(outer as Database, this.path);
    this.connections.set(outer, connection);
    return perform(this.inside(connection.rows, work));
  }

  private *inside<T>(rows: Rows, work: Work<T>): Procedure<T> {
    const run = (sql: string): Awaitable<Row[]> => rows({ sql, parameters: [] });
    if (!this.onThisFile.has(rows)) {
      const file = String((yield* wait(run('pragma database_list')))[0]?.[2]);
      if (!isSameFile(file, this.path)) {
        throw cannotJoin(
          `The transaction is on ${file || 'a database in memory'}, but the store is at ${this.path}.`,
          'Keep the store in the same file as the tables that it must commit with.',
        );
      }
      this.onThisFile.add(rows);
    }
    return yield* inSavepoint(run, () => {
      // Writing first takes the lock. After a read, SQLite would fail a deferred transaction rather than let it wait.
      const locked = run('update escapement_counters set last_id = last_id where false');
      return andThen(locked, () => work(new SqlTransaction(queries, new SqliteSession(rows))));
    });
  }
}
