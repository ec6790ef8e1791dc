import type { Database, Statement } from 'better-sqlite3';
import type { Query, Row } from '#store-sql';
import { storeError } from './errors.js';

const MOST_STATEMENTS = 500;

/** The SQL function that `gatherer` defines. */
export const GATHER = 'escapement_gather';

/** A better-sqlite3 database, with each statement prepared once and each failure reported as a `SchedulerError`. */
export class Connection {
  private readonly statements = new Map<string, Statement>();

  constructor(
    readonly database: Database,
    private readonly path: string,
  ) {}

  readonly rows = ({ sql, parameters }: Query): Row[] => {
    try {
      const statement = this.prepare(sql);
      if (statement.reader) return statement.all(...parameters) as Row[];
      statement.run(...parameters);
      return [];
    } catch (error) {
      throw storeError(error, this.path);
    }
  };

  /** Runs a statement without parameters, and gives its first value. */
  run(sql: string): unknown {
    return this.rows({ sql, parameters: [] })[0]?.[0];
  }

  private prepare(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      if (statement.reader) statement.raw().safeIntegers(false);
      if (this.statements.size === MOST_STATEMENTS) this.statements.clear();
      this.statements.set(sql, statement);
    }
    return statement;
  }
}

/**
 * Runs queries that hand each row to `GATHER`, and gives those rows. The driver passes a wide row as arguments in a
 * third of the time that it takes to build an array of it.
 */
export function gatherer(connection: Connection): (queries: readonly Query[]) => Row[] {
  const gathered: Row[] = [];
  connection.database.function(GATHER, { varargs: true, directOnly: true }, (...row) => void gathered.push(row as Row));
  return (queries) => {
    gathered.length = 0;
    for (const query of queries) connection.rows(query);
    return gathered.splice(0);
  };
}
