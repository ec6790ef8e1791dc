import { join } from 'node:path';
import Database from 'better-sqlite3';
import { CompiledQuery, Kysely, PostgresDialect, SqliteDialect } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createScheduler, type JobContext, type Scheduler, type Transactional } from 'escapement';
import { storeFromUrl } from 'escapement/stores';
import { postgresUrl, temporaryFolder, temporarySchema } from '../../testing/test/support/stores.js';

type Step = (sql: (text: string) => unknown, jobs: Transactional | Transactional<never, true>) => unknown;

/** An application with a table of orders in the store's database. */
interface Shop {
  url: string;
  /** Runs the steps in one transaction, which a step that throws rolls back. */
  transaction(scheduler: Scheduler, ...steps: Step[]): Promise<void>;
  orders(): Promise<unknown[]>;
}

const ORDERS = 'create table orders (id integer primary key)';

function sqliteShop(transaction: (database: Database.Database) => Shop['transaction']): Shop {
  const url = join(temporaryFolder(), 'shop.db');
  const database = new Database(url).exec(ORDERS);
  onTestFinished(() => void database.close());
  const orders = async () => database.prepare('select id from orders order by id').pluck().all();
  return { url, transaction: transaction(database), orders };
}

async function postgresShop(transaction: (pool: pg.Pool) => Shop['transaction']): Promise<Shop> {
  const schema = temporarySchema();
  const pool = new pg.Pool({ connectionString: postgresUrl, options: `-c search_path=${schema}` });
  onTestFinished(() => pool.end());
  await pool.query(`create schema ${schema}; ${ORDERS}`);
  const orders = async () => (await pool.query<{ id: number }>('table orders order by id')).rows.map(({ id }) => id);
  return { url: `${postgresUrl}?schema=${schema}`, transaction: transaction(pool), orders };
}

const throughKysely =
  (db: Kysely<unknown>): Shop['transaction'] =>
  (scheduler, ...steps) =>
    db.transaction().execute(async (transaction) => {
      const sql = (text: string) => transaction.executeQuery(CompiledQuery.raw(text));
      for (const step of steps) await step(sql, scheduler.within(transaction));
    });

const shops = {
  'better-sqlite3': () =>
    sqliteShop((database) => async (scheduler, ...steps) => {
      database.transaction(() => {
        for (const step of steps) {
          expect(step((text) => database.exec(text), scheduler.within(database) as never)).not.toBeInstanceOf(Promise);
        }
      })();
    }),
  'Kysely on sqlite': () =>
    sqliteShop((database) => throughKysely(new Kysely({ dialect: new SqliteDialect({ database }) }))),
  'a client on postgres': () =>
    postgresShop((pool) => async (scheduler, ...steps) => {
      const client = await pool.connect();
      try {
        await client.query('begin');
        for (const step of steps) await step((text) => client.query(text), scheduler.within(client));
        await client.query('commit');
      } catch (error) {
        await client.query('rollback');
        throw error;
      } finally {
        client.release();
      }
    }),
  'Kysely on postgres': () =>
    postgresShop((pool) => throughKysely(new Kysely({ dialect: new PostgresDialect({ pool }) }))),
};

const insertOrder =
  (id: number): Step =>
  (sql) =>
    sql(`insert into orders values (${id})`);

const scheduleTimeout =
  (id: number, at = Date.now() + 3_600_000): Step =>
  (_, jobs) =>
    (jobs as Transactional).scheduleJob({ name: `timeout ${id}`, type: 'cancel', data: { id } }, { at });

const fail: Step = () => {
  throw new Error('Out of stock.');
};

/** Catches what the step throws or rejects with. */
const catching =
  (step: Step, errors: unknown[]): Step =>
  (...parameters) => {
    try {
      const result = step(...parameters);
      return result instanceof Promise ? result.catch((error: unknown) => errors.push(error)) : result;
    } catch (error) {
      return errors.push(error);
    }
  };

async function clientOf({ url }: Shop): Promise<Scheduler> {
  const scheduler = await createScheduler({ store: storeFromUrl(url) });
  onTestFinished(() => scheduler.shutdown());
  return scheduler;
}

const jobNames = async (scheduler: Scheduler) => (await scheduler.listJobs()).items.map((job) => job.name);

for (const [name, makeShop] of Object.entries(shops)) {
  describe.skipIf(name.endsWith('postgres') && postgresUrl === '')(name, () => {
    async function setUp() {
      const shop = await makeShop();
      const scheduler = await clientOf(shop);
      const stored = async () => [await shop.orders(), await jobNames(scheduler)];
      return { shop, scheduler, stored };
    }

    test('an order and its timeout commit or roll back together', async () => {
      const { shop, scheduler, stored } = await setUp();

      await shop.transaction(scheduler, insertOrder(1), scheduleTimeout(1));
      await expect(shop.transaction(scheduler, insertOrder(2), scheduleTimeout(2), fail)).rejects.toThrow(
        'Out of stock.',
      );
      await shop.transaction(scheduler, scheduleTimeout(3), insertOrder(3));

      expect(await stored()).toEqual([
        [1, 3],
        ['timeout 1', 'timeout 3'],
      ]);
    });

    test('a removal is undone with the transaction', async () => {
      const { shop, scheduler, stored } = await setUp();
      const pay: Step[] = [(sql) => sql('delete from orders'), (_, jobs) => jobs.deleteJob('timeout 1')];
      await shop.transaction(scheduler, insertOrder(1), scheduleTimeout(1));

      await expect(shop.transaction(scheduler, ...pay, fail)).rejects.toThrow('Out of stock.');
      expect(await stored()).toEqual([[1], ['timeout 1']]);
      await shop.transaction(scheduler, ...pay);
      expect(await stored()).toEqual([[], []]);
    });

    test('a refusal stores none of its input, and leaves the transaction usable', async () => {
      const { shop, scheduler, stored } = await setUp();
      const errors: unknown[] = [];
      const halfValid: Step = (_, jobs) =>
        (jobs as Transactional).scheduleJob({ name: 'half', type: 'cancel' }, [
          { name: 'good', every: '1h' },
          { name: 'bad', every: '1h', calendar: 'missing' },
        ]);

      await shop.transaction(
        scheduler,
        insertOrder(1),
        scheduleTimeout(1),
        catching(scheduleTimeout(1), errors),
        catching(halfValid, errors),
        insertOrder(2),
        scheduleTimeout(2),
      );

      expect(errors).toMatchObject([{ code: 'ALREADY_EXISTS' }, { code: 'NOT_FOUND' }]);
      expect(await stored()).toEqual([
        [1, 2],
        ['timeout 1', 'timeout 2'],
      ]);
    });

    test('a running worker notices the commit, and never runs what was rolled back', async () => {
      const shop = await makeShop();
      const cancelled: unknown[] = [];
      const cancel = ({ data }: JobContext) => void cancelled.push(data.id);
      // With this lease, no heartbeat comes to the worker's aid.
      await using worker = await createScheduler({ store: storeFromUrl(shop.url), jobs: { cancel }, lease: '1 day' });
      await worker.start();

      await expect(shop.transaction(worker as never, scheduleTimeout(1, Date.now()), fail)).rejects.toThrow(
        'Out of stock.',
      );
      for (const [id, scheduler] of [[2, worker as never] as const, [3, await clientOf(shop)] as const]) {
        await shop.transaction(scheduler, insertOrder(id), scheduleTimeout(id, Date.now()));
        await vi.waitFor(() => expect(cancelled).toContain(id), { timeout: 10_000, interval: 10 });
      }

      expect(cancelled).toEqual([2, 3]);
    });

    test('a transaction on a database other than that of the store is refused', async () => {
      const shop = await makeShop();
      await using scheduler = await createScheduler({ store: storeFromUrl(join(temporaryFolder(), 'other.db')) });

      await expect(shop.transaction(scheduler, insertOrder(1), scheduleTimeout(1))).rejects.toMatchObject({
        name: 'SchedulerError',
      });
      expect([await shop.orders(), await jobNames(scheduler)]).toEqual([[], []]);
    });
  });
}
