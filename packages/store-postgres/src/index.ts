import type { JobStore } from '#engine';
import { checkOptions, ClaimedTriggers, SharedResource, SqlTransaction } from '#store-sql';
import { parseMilliseconds, SchedulerError, type Duration } from '#values';
import { Bookmarks } from './bookmarks.js';
import { join } from './join.js';
import { Evictor } from './lingering.js';
import { Namespace } from './namespace.js';
import { News } from './news.js';
import { openDatabase } from './open-database.js';
import type { PostgresPool } from './postgres-pool.js';
import { type Memory, PostgresTransaction } from './postgres-transaction.js';
import { checkTarget, Server } from './server.js';
import { Transactions } from './transactions.js';

export type { PostgresPool };

// Claims that run side by side step over each other's rows, and more than two gained nothing on two cores.
const WRITERS = 2;
const LONGEST_TIMER = 2 ** 31 - 1;

export interface PostgresStoreOptions {
  /** The schema that holds the tables. `'escapement'` by default, and created when missing. */
  schema?: string | undefined;
  /** Fails with `STORE_NOT_FOUND` rather than create the schema or the tables. */
  mustExist?: boolean | undefined;
  /**
   * How long to wait for a connection or an answer. 30 s by default. A call waits two thirds of this for a lock, and
   * a node that goes silent inside a transaction loses its locks after one third.
   */
  timeout?: Duration | undefined;
}

function checkedTimeout(duration: Duration): number {
  const timeout = parseMilliseconds(duration, 'timeout');
  if (timeout > 0 && timeout <= LONGEST_TIMER) return timeout;
  throw new SchedulerError(`The store's timeout of ${timeout} ms is out of range.`, {
    code: 'INVALID_ARGUMENT',
    mend: 'Keep it above 0 and under 24 days.',
    field: 'timeout',
  });
}

/** Keeps jobs in PostgreSQL, for any number of nodes. A pool that it is given stays the application's to end. */
export function postgresStore(target: string | PostgresPool, options: PostgresStoreOptions = {}): JobStore {
  checkTarget(target);
  checkOptions(options, { schema: 'string', mustExist: 'boolean', timeout: 'duration' });
  const namespace = new Namespace(options.schema ?? 'escapement');
  const timeout = checkedTimeout(options.timeout ?? '30s');
  const memory: Memory = {
    claimed: new ClaimedTriggers(),
    bookmarks: new Bookmarks(),
    evictor: new Evictor(namespace),
  };
  const watchers = new Set<() => void>();

  const link = new SharedResource(
    async () => {
      const server = await Server.at(target, timeout);
      try {
        const transactions = new Transactions(server, namespace);
        const home = await openDatabase(transactions, namespace, server.place, options.mustExist ?? false);
        const news = new News(server, namespace.channel, () => watchers.forEach((watcher) => watcher()));
        if (watchers.size > 0) news.listen();
        return { server, transactions, home, news };
      } catch (error) {
        await server.end();
        throw error;
      }
    },
    async ({ server, news }) => {
      await news.close();
      await server.end();
    },
  );

  return {
    writers: WRITERS,
    open: () => link.open(),
    close: () => link.close(),
    async transact(work) {
      const { transactions, news } = link.current;
      let attempts = 0;
      const { result, transaction } = await transactions.write(async (session) => {
        const transaction = new PostgresTransaction(namespace.queries, session, memory, ++attempts === 1);
        return { result: await work(transaction), transaction };
      });
      transaction.rememberWrites();
      if (transaction.hasNews) news.announce();
      return result;
    },
    read: async (work) =>
      link.current.transactions.read((session) => work(new SqlTransaction(namespace.queries, session))),
    join: async (outer, work) => join(outer, link.current.home, work),
    watch(onChange) {
      const watcher = (): void => onChange();
      watchers.add(watcher);
      link.ifOpen?.news.listen();
      return () => {
        watchers.delete(watcher);
        if (watchers.size === 0) link.ifOpen?.news.stopListening();
      };
    },
  };
}
