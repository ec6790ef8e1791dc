import { once } from 'node:events';
import type { JobStore } from 'escapement';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NO_CHANGES, type TriggerRecord } from '#engine';
import {
  changeTrigger,
  CLAIMED,
  commit,
  deletes,
  inserts,
  job,
  key,
  keysOf,
  signal,
  T0,
  times,
  trigger,
} from '../../testing/src/conformance/fixtures.js';
import { startPostgres } from '../../testing/test/support/postgres-server.js';
import { postgresUrl, temporarySchema } from '../../testing/test/support/stores.js';
import { client, jobKeys, open, stopTime } from './support.js';

const lock = (store: JobStore, keys: string[]) =>
  store.transact((transaction) => transaction.triggers(keys, 'exclusive'));

describe.skipIf(!postgresUrl)('triggers that a node remembers from their claim', () => {
  test.each([
    { what: 'another node changes one', sql: 'update TRIGGERS set priority = 9 where id = 7' },
    { what: 'another node deletes one', sql: 'delete from TRIGGERS where id = 7' },
    { what: 'the table is rewritten in another order', sql: 'cluster TRIGGERS using escapement_triggers_pkey' },
  ])('are given as they are after $what', async ({ sql }) => {
    stopTime();
    const schema = temporarySchema();
    const store = await open(postgresUrl, { schema });
    const admin = await client(postgresUrl);
    const run = (statement: string) => admin.query(statement.replace('TRIGGERS', `${schema}.escapement_triggers`));
    const [gone, triggers] = [times(5, (i) => trigger(i)), times(5, (i) => trigger(9 - i))];
    await commit(store, { triggers: inserts([...gone, ...triggers]) });
    // The claim then puts its rows in the first places of the table, where a rewrite puts them too.
    await commit(store, { triggers: deletes(gone) });
    await vi.waitUntil(async () => {
      await run('vacuum (index_cleanup on) TRIGGERS');
      const clean = await run("select from pg_stat_user_tables where relid = 'TRIGGERS'::regclass and n_dead_tup = 0");
      return clean.rowCount;
    }, 20_000);
    await store.transact(async (transaction) => {
      const due = await transaction.lockDue([{ lane: 'mail', priority: 5, limit: 9 }], T0);
      const claims = due.map((before) => ({ before, after: { ...before, ...CLAIMED } }));
      await transaction.write({ ...NO_CHANGES, triggers: claims });
    });
    await run(sql);
    const stored = await store.read((reader) => reader.triggers(keysOf(triggers), 'none'));

    const asked = keysOf(triggers).slice(0, 3);
    await store.transact(async (transaction) => {
      const locked = await transaction.triggers(asked, 'exclusive');
      expect(new Set(locked)).toEqual(new Set(stored.filter((each) => asked.includes(each.key))));
      await transaction.write({ ...NO_CHANGES, triggers: deletes(locked) });
    });
    expect(keysOf(await store.read((reader) => reader.findTriggers({ limit: 9 })))).toEqual([key(5), key(6)]);
  });

  test('are not trusted on a server that has gone back to a backup', async () => {
    stopTime();
    const server = await startPostgres({ fsync: 'off', autovacuum: 'off' });
    onTestFinished(() => server.destroy());
    const [node, peer] = [await open(server.url), await open(server.url)];
    await commit(node, { triggers: inserts([trigger('busy', { lane: null })]) });
    const restore = await server.backUp();
    await changeTrigger(node, 'busy', CLAIMED);
    await restore();
    await changeTrigger(peer, 'busy', { ...CLAIMED, unfinished: 2 });

    expect(await lock(node, [key('busy')])).toMatchObject([{ unfinished: 2 }]);
  });

  test('cost a transaction one retry at most, however often they are claimed again', async () => {
    stopTime();
    const schema = temporarySchema();
    const [node, peer] = [await open(postgresUrl, { schema }), await open(postgresUrl, { schema })];
    await commit(node, { triggers: inserts([trigger(1)]) });
    let attempts = 0;
    await node.transact(async (transaction) => {
      attempts += 1;
      await changeTrigger(node, 1, { nextAt: T0 + attempts, dueAt: T0 + attempts, unfinished: 1 });
      await changeTrigger(peer, 1, { unfinished: 0 });
      await transaction.triggers([key(1)], 'exclusive');
    });
    expect(attempts).toBe(2);
  });

  test('are waited for while another node has one locked', async () => {
    stopTime();
    const schema = temporarySchema();
    const [node, peer] = [await open(postgresUrl, { schema }), await open(postgresUrl, { schema })];
    const admin = await client(postgresUrl);
    await commit(node, { triggers: inserts([trigger(1), trigger(2)]) });
    for (const name of [1, 2]) await changeTrigger(node, name, CLAIMED);

    const locked = signal();
    const pausing = peer.transact(async (transaction) => {
      const [before] = await transaction.triggers([key(2)], 'exclusive');
      locked.raise();
      const waiters = "select from pg_stat_activity where wait_event_type = 'Lock' and strpos(query, $1) > 0";
      while ((await admin.query(waiters, [schema])).rowCount === 0);
      await transaction.write({ ...NO_CHANGES, triggers: [{ before, after: { ...before!, state: 'paused' } }] });
    });
    await locked.raised;

    expect(await lock(node, [key(1), key(2)])).toMatchObject([{ state: 'scheduled' }, { state: 'paused' }]);
    await pausing;
  });
});

test.skipIf(!postgresUrl)("a claimed one-off's row stays in its lane's index for a second or two", async () => {
  stopTime();
  const schema = temporarySchema();
  const [node, peer] = [await open(postgresUrl, { schema }), await open(postgresUrl, { schema })];
  const admin = await client(postgresUrl);
  const indexedAfter = async (milliseconds: number) => {
    vi.advanceTimersByTime(milliseconds);
    await peer.transact((transaction) => transaction.laneHeads(['mail']));
    const { rows } = await admin.query(`select key from ${schema}.escapement_triggers where lane = 'mail' order by 1`);
    return keysOf(rows);
  };
  await commit(node, { triggers: inserts([trigger(1), trigger(2), trigger(3)]) });

  await changeTrigger(node, 1, CLAIMED);
  expect(await indexedAfter(0)).toEqual([key(1), key(2), key(3)]);
  await changeTrigger(node, 2, CLAIMED);
  expect(await indexedAfter(999)).toEqual([key(1), key(2), key(3)]);
  expect(await indexedAfter(1)).toEqual([key(2), key(3)]);
  expect(await indexedAfter(1000)).toEqual([key(3)]);
  expect(await lock(node, [key(1), key(2)])).toMatchObject([CLAIMED, CLAIMED]);
});

test.skipIf(!postgresUrl).each([T0, T0 + 1])(
  'evicting reads nothing behind a head that is due at %i',
  async (dueAt) => {
    stopTime();
    const pool = new pg.Pool({ connectionString: postgresUrl, max: 1 });
    onTestFinished(() => pool.end());
    const connected = once(pool, 'connect');
    const schema = temporarySchema();
    const store = await open(pool, { schema });
    const [connection] = (await connected) as [pg.PoolClient];
    const fetched = async () => {
      const sql = 'select pg_stat_get_xact_tuples_returned($1::regclass)::int as entries';
      const { rows } = await connection.query<{ entries: number }>(sql, [`${schema}.escapement_triggers_by_lane`]);
      return rows[0]!.entries;
    };
    await commit(store, { triggers: inserts([trigger('claimed'), ...times(2000, (i) => trigger(i, { dueAt }))]) });
    await changeTrigger(store, 'claimed', CLAIMED);

    const read = await store.transact(async (transaction) => {
      const before = await fetched();
      await transaction.laneHeads(['mail']);
      return (await fetched()) - before;
    });
    expect(read).toBeGreaterThan(0);
    expect(read).toBeLessThan(20);
  },
);

describe.skipIf(!postgresUrl)('while claims go on from where the last one ended', () => {
  const NOW = T0 + 1000;
  const early = () => trigger('early', { dueAt: T0 - 1 });

  /** Claims as a cycle does. */
  const claim = (store: JobStore): Promise<TriggerRecord[]> =>
    store.transact(async (transaction) => {
      const [head] = await transaction.laneHeads(['mail']);
      if (!head || head.dueAt > NOW) return [];
      const due = await transaction.lockDue([{ lane: 'mail', priority: 5, limit: 50 }], NOW);
      await transaction.write({ ...NO_CHANGES, triggers: deletes(due) });
      return due;
    });

  async function afterOneClaimOf(backlog: number) {
    stopTime();
    const schema = temporarySchema();
    const [node, peer] = [await open(postgresUrl, { schema }), await open(postgresUrl, { schema })];
    const future = trigger('future', { dueAt: NOW + 1 });
    await commit(node, { triggers: inserts([...times(backlog, (i) => trigger(i)), future]) });
    await claim(node);
    return { node, peer };
  }

  test('triggers with one due time are claimed in order, each once', async () => {
    const { node } = await afterOneClaimOf(170);
    const claims = [await claim(node), await claim(node), await claim(node), await claim(node)];
    expect(claims.map((due) => due.length)).toEqual([50, 50, 20, 0]);
    expect(keysOf(claims.flat())).toEqual(times(120, (i) => key(50 + i)));
  });

  test('an earlier trigger from the same node is claimed next', async () => {
    const { node } = await afterOneClaimOf(200);
    await commit(node, { triggers: inserts([early()]) });
    expect((await claim(node))[0]?.key).toBe(key('early'));
  });

  test('an earlier trigger from another node waits a quarter of a second at most', async () => {
    const { node, peer } = await afterOneClaimOf(200);
    await commit(peer, { triggers: inserts([early()]) });
    expect((await claim(node))[0]?.key).toBe(key(50));
    vi.advanceTimersByTime(251);
    expect((await claim(node))[0]?.key).toBe(key('early'));
  });

  test.each([50, 70])('an earlier trigger from another node is found when a backlog of %i ends', async (backlog) => {
    const { node, peer } = await afterOneClaimOf(backlog);
    await commit(peer, { triggers: inserts([early()]) });
    expect(keysOf(await claim(node))).toEqual([key('early'), ...times(backlog - 50, (i) => key(50 + i))]);
  });
});

test.skipIf(!postgresUrl)('statements stay prepared, and the application may discard them', async () => {
  const pool = new pg.Pool({ connectionString: postgresUrl, max: 1 });
  onTestFinished(() => pool.end());
  const store = await open(pool, { schema: temporarySchema() });
  for (const name of ['a', 'b', 'c']) await commit(store, { jobs: inserts([job(name)]) });
  expect((await pool.query('select from pg_prepared_statements')).rowCount).toBeGreaterThan(0);

  await pool.query('discard all');
  await commit(store, { jobs: inserts([job('d')]) });
  expect(await jobKeys(store)).toEqual(['a', 'b', 'c', 'd'].map((name) => key(name)));
});
