import type { ClientBase } from 'pg';
import { perform, type Awaitable, type StoreTransaction } from '#engine';
import { cannotJoin, inSavepoint, inTurn, kyselyRows, SqlTransaction, type Query, type Row } from '#store-sql';
import { quote } from '#values';
import { rowsFrom } from './client.js';
import { NOT_IN_TRANSACTION, sqlStateOf, storeError, UNIQUE_VIOLATION } from './errors.js';
import type { Namespace } from './namespace.js';
import { notification } from './news.js';
import { PLANNER_SETTINGS, PostgresSession } from './session.js';
import { MOST_ATTEMPTS } from './transactions.js';

type Rows = (query: Query) => Promise<Row[]>;
type Work<T> = (transaction: StoreTransaction) => Awaitable<T>;

/** The store that a caller's transaction must be able to reach. */
export interface Home {
  namespace: Namespace;
  place: string;
  database: string;
}

const LOOK_AROUND = `select current_database(), ${PLANNER_SETTINGS.map((name) => `current_setting('${name}') as ${name}`).join(', ')}`;
const SET_PLANNER = `select ${PLANNER_SETTINGS.map((name, index) => `set_config('${name}', $${index + 1}, true)`).join(', ')}`;

function rowsOf(outer: object): Rows {
  const throughKysely = kyselyRows(outer);
  if (throughKysely) return throughKysely;
  if ('query' in outer && 'escapeLiteral' in outer) return (query) => rowsFrom(outer as ClientBase, query);
  throw cannotJoin(
    `The PostgreSQL store cannot join ${'totalCount' in outer ? 'a pool' : 'this kind of transaction'}.`,
    'Pass a pg client on which you have run BEGIN, or a Kysely transaction on PostgreSQL.',
  );
}

async function asGuest<T>(rows: Rows, { namespace, database }: Home, work: Work<T>): Promise<T> {
  const [[theirDatabase, ...theirSettings] = []] = await rows({ sql: LOOK_AROUND, parameters: [] });
  if (theirDatabase !== database) {
    throw cannotJoin(
      `The transaction is on the database ${quote(theirDatabase)}, but the store is in ${quote(database)}.`,
      'Keep the store in the same database as the tables that it must commit with.',
    );
  }
  await rows({ sql: SET_PLANNER, parameters: PLANNER_SETTINGS.map(() => 'off') });
  const transaction = new SqlTransaction(namespace.queries, new PostgresSession(namespace, rows));
  const result = await work(transaction);
  // Only the server knows when the caller commits, so it delivers the news.
  if (transaction.hasNews) await rows(notification(namespace.channel, ''));
  await rows({ sql: SET_PLANNER, parameters: theirSettings });
  return result;
}

/** Runs `work` inside the caller's transaction, and leaves that transaction's settings as they were. */
export async function join<T>(outer: object, home: Home, work: Work<T>): Promise<T> {
  const run = rowsOf(outer);
  const rows: Rows = (query) =>
    run(query).catch((cause: unknown) => {
      const error = storeError(cause, home.place);
      if (sqlStateOf(error) !== NOT_IN_TRANSACTION) throw error;
      throw cannotJoin('The client is not in a transaction.', "Run client.query('BEGIN') first.");
    });

  return inTurn(outer, async () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await perform(
          inSavepoint(
            (sql) => rows({ sql, parameters: [] }),
            () => asGuest(rows, home, work),
          ),
        );
      } catch (error) {
        // A deadlock is the caller's to retry, since its own locks are part of it.
        if (sqlStateOf(error) !== UNIQUE_VIOLATION || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  });
}
