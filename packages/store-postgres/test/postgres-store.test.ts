import { createScheduler, type JobStore } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { CamelCasePlugin, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NO_CHANGES } from '#engine';
import {
  changeTrigger,
  CLAIMED,
  commit,
  idsOf,
  inserts,
  job,
  key,
  run,
  signal,
  times,
  trigger,
} from '../../testing/src/conformance/fixtures.js';
import { freePort } from '../../testing/test/support/postgres-server.js';
import { postgresUrl, temporarySchema } from '../../testing/test/support/stores.js';
import { client, jobKeys, open } from './support.js';

function newPool(config?: pg.PoolConfig) {
  const pool = new pg.Pool({ connectionString: postgresUrl, ...config });
  onTestFinished(() => pool.end());
  return pool;
}

test.each([
  [() => postgresStore('mysql://me:secret@localhost/db'), 'connection URL'],
  [() => postgresStore('postgres://me:12/secret@localhost/db'), 'percent-encoded'],
  [() => postgresStore(new pg.Client() as never), 'pg.Pool'],
  [() => postgresStore('postgres://localhost', { shema: 'a' } as never), "Did you mean 'schema'?"],
  [() => postgresStore('postgres://localhost', { schema: 's'.repeat(64) }), '63 bytes'],
  [() => postgresStore('postgres://localhost', { timeout: 0 }), 'out of range'],
])('refuses bad arguments (%#)', (make, message) => {
  expect(make).toThrow(message);
  expect(make).not.toThrow('secret');
});

test('names a server that cannot be reached, without the password', async () => {
  const port = await freePort();
  const error = await open(`postgres://me:secret@127.0.0.1:${port}/shop`).catch((caught: unknown) => caught);
  expect(error).toMatchObject({ code: 'STORE_FAILED', message: expect.stringContaining(`127.0.0.1:${port}/shop`) });
  expect(String(error)).not.toContain('secret');
});

describe.skipIf(!postgresUrl)('on a server', () => {
  test('an error on a connection in the instant that it is lent does not end the process', async () => {
    const pool = newPool();
    const heard: number[] = [];
    pool.on('connect', (lent) => process.nextTick(() => heard.push(lent.listenerCount('error'))));
    await open(pool, { schema: temporarySchema() });
    expect(heard).toEqual([1]);
  });

  test('changes claimed triggers that differ from one another without reading the whole table', async () => {
    const schema = temporarySchema();
    const store = await open(postgresUrl, { schema });
    await commit(store, { triggers: inserts(times(300, (index) => trigger(index))) });
    const outer = await client(postgresUrl);
    await outer.query('begin');
    await store.join?.(outer, async (transaction) => {
      const due = await transaction.lockDue([{ lane: 'mail', priority: 5, limit: 100 }], Number.MAX_SAFE_INTEGER);
      const triggers = due.map((before, index) => ({ before, after: { ...before, dueAt: index } }));
      await transaction.write({ ...NO_CHANGES, triggers });
    });
    const { rows } = await outer.query(
      "select seq_scan::int, n_tup_upd::int from pg_stat_xact_user_tables where schemaname = $1 and relname = 'escapement_triggers'",
      [schema],
    );
    await outer.query('rollback');
    expect(rows).toEqual([{ seq_scan: 0, n_tup_upd: 100 }]);
  });

  test("transactions side by side each get ids in a row, and do not wait for one another's commit", async () => {
    const store = await open(postgresUrl, { schema: temporarySchema() });
    const batches = times(4, () => times(3000, () => run()));
    const written = batches.map(() => signal());
    await Promise.all(
      batches.map((addedRuns, index) =>
        store.transact(async (transaction) => {
          await transaction.write({ ...NO_CHANGES, addedRuns });
          written[index]!.raise();
          await Promise.all(written.map(({ raised }) => raised));
        }),
      ),
    );
    const inOrder = batches.map(idsOf).sort((a, b) => a[0]! - b[0]!);
    expect(inOrder.flat()).toEqual(times(12_000, (i) => i + 1));
  });

  test('works for a user who has only the rights that the manual lists', async () => {
    const schema = temporarySchema();
    const admin = await client(postgresUrl);
    await open(postgresUrl, { schema });
    await admin.query(`create role ${schema};
      grant usage on schema ${schema} to ${schema};
      grant select, insert, update, delete on all tables in schema ${schema} to ${schema};
      grant update on all sequences in schema ${schema} to ${schema}`);
    onTestFinished(async () => {
      await admin.query(`drop owned by ${schema}; drop role ${schema}`);
    });
    const pool = new pg.Pool({ connectionString: postgresUrl, options: `-c role=${schema}` });
    onTestFinished(() => pool.end());
    const store = await open(pool, { schema });

    await commit(store, { triggers: inserts([trigger(1)]), addedRuns: [run()] });
    await changeTrigger(store, 1, CLAIMED);
    expect(await store.transact((transaction) => transaction.laneHeads(['mail']))).toEqual([]);
    await changeTrigger(store, 1);
  });

  test('nodes that start together migrate once', async () => {
    const schema = temporarySchema();
    await Promise.all(times(5, () => open(postgresUrl, { schema })));
    const { rows } = await (await client(postgresUrl)).query(`select version from ${schema}.escapement_migrations`);
    expect(rows).toEqual([{ version: 1 }]);
  });

  test('with mustExist creates nothing, and refuses a newer schema', async () => {
    const schema = temporarySchema();
    const admin = await client(postgresUrl);
    await expect(open(postgresUrl, { schema, mustExist: true })).rejects.toMatchObject({ code: 'STORE_NOT_FOUND' });
    expect((await admin.query('select from pg_namespace where nspname = $1', [schema])).rowCount).toBe(0);
    await open(postgresUrl, { schema });
    await admin.query(`insert into ${schema}.escapement_migrations values (99)`);
    await expect(open(postgresUrl, { schema })).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
  });

  test('takes any schema name as text', async () => {
    const schema = `${temporarySchema()} ".'$1;`;
    const admin = await client(postgresUrl);
    const store = await open(postgresUrl, { schema });
    await commit(store, { jobs: inserts([job('a')]), triggers: inserts([trigger('a')]) });
    expect(await jobKeys(store)).toEqual([key('a')]);
    await admin.query(`drop schema ${admin.escapeIdentifier(schema)} cascade`);
  });

  test("commits durably on an application's pool, and leaves the pool as it was", async () => {
    const schema = temporarySchema();
    const pool = newPool({ max: 1, options: '-c synchronous_commit=off' });
    const store = postgresStore(pool, { schema });
    await store.open();
    await pool.query(
      `alter table ${schema}.escapement_jobs add mode text default current_setting('synchronous_commit')`,
    );
    await commit(store, { jobs: inserts([job('a')]) });
    await store.close();

    const { rows } = await pool.query(
      `select mode, current_setting('synchronous_commit') as now, current_setting('enable_seqscan') as scan, 1::bigint as big from ${schema}.escapement_jobs`,
    );
    expect(rows).toEqual([{ mode: 'on', now: 'off', scan: 'on', big: '1' }]);
    expect(pool.listenerCount('error')).toBe(0);
  });

  test('locks more entries than the server has locks', async () => {
    const store = await open(postgresUrl, { schema: temporarySchema() });
    expect(
      await store.transact((transaction) =>
        transaction.entries(
          times(50_000, (i) => `pause\t${i}`),
          'shared',
        ),
      ),
    ).toEqual([]);
  });

  describe("joining the application's transaction", () => {
    const addJob = async (store: JobStore, outer: object, name: string, failure?: Error) =>
      store.join?.(outer, async (transaction) => {
        if ((await transaction.jobs([key(name)], 'exclusive')).length > 0) return 'found';
        await transaction.write({ ...NO_CHANGES, jobs: inserts([job(name)]), triggers: inserts([trigger(name)]) });
        if (failure) throw failure;
        return 'added';
      });

    test('commits or rolls back with it, and keeps concurrent calls apart', async () => {
      const store = await open(postgresUrl, { schema: temporarySchema() });
      const outer = await client(postgresUrl);
      await outer.query('begin');
      await addJob(store, outer, 'undone');
      await outer.query('rollback; begin; set local enable_sort = off');
      await Promise.allSettled([
        addJob(store, outer, 'a'),
        addJob(store, outer, 'b', new Error('no')),
        addJob(store, outer, 'c'),
      ]);
      const { rows } = await outer.query(
        "select current_setting('enable_sort') as sort, current_setting('enable_seqscan') as scan",
      );
      expect(rows).toEqual([{ sort: 'off', scan: 'on' }]);
      expect(await jobKeys(store)).toEqual([]);
      await outer.query('commit');
      expect(await jobKeys(store)).toEqual([key('a'), key('c')]);
    });

    test('tries again after losing a race to insert', async () => {
      const store = await open(postgresUrl, { schema: temporarySchema() });
      const [winner, loser] = [await client(postgresUrl), await client(postgresUrl)];
      await Promise.all([winner.query('begin'), loser.query('begin')]);
      await addJob(store, winner, 'a');
      const losing = addJob(store, loser, 'a');
      const blocked = 'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))';
      await vi.waitUntil(async () => (await winner.query(blocked)).rowCount, 20_000);
      await winner.query('commit');
      expect(await losing).toBe('found');
      await loser.query('commit');
    });

    test('serves a scheduler through Kysely', async () => {
      const store = postgresStore(postgresUrl, { schema: temporarySchema() });
      const scheduler = await createScheduler({ store, jobs: { mail: () => {} } });
      onTestFinished(() => scheduler.shutdown());
      const db = new Kysely({ dialect: new PostgresDialect({ pool: newPool() }), plugins: [new CamelCasePlugin()] });
      await db.transaction().execute(async (outer) => {
        for (const name of ['a', 'b'])
          await scheduler.within(outer).scheduleJob({ name, type: 'mail' }, { every: '1h' });
        await scheduler.within(outer).deleteJob('a');
        await scheduler.within(outer).triggerJob('b');
      });
      expect((await scheduler.listTriggers()).items.map(({ name }) => name)).toEqual(['b']);
    });

    test('refuses what is not a transaction on the same database', async () => {
      const store = await open(postgresUrl, { schema: temporarySchema() });
      await expect(addJob(store, await client(postgresUrl), 'a')).rejects.toThrow('not in a transaction');
      await expect(addJob(store, newPool(), 'a')).rejects.toThrow('cannot join a pool');
      const elsewhere = await client(new URL('/template1', postgresUrl).href);
      await elsewhere.query('begin');
      await expect(addJob(store, elsewhere, 'a')).rejects.toThrow("on the database 'template1'");
    });
  });
});
