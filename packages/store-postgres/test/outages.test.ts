import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NO_CHANGES } from '#engine';
import {
  changeTrigger,
  CLAIMED,
  commit,
  inserts,
  job,
  key,
  signal,
  times,
  trigger,
} from '../../testing/src/conformance/fixtures.js';
import { startPostgres } from '../../testing/test/support/postgres-server.js';
import { postgresUrl, temporarySchema } from '../../testing/test/support/stores.js';
import { jobKeys, open, relayTo, stopTime } from './support.js';

describe.skipIf(!postgresUrl)('outages', () => {
  test('it carries on, and listens again, after the server crashes', async () => {
    const server = await startPostgres({ fsync: 'off' });
    onTestFinished(() => server.destroy());
    const pool = new pg.Pool({ connectionString: server.url });
    onTestFinished(() => pool.end());
    const [own, borrowed] = [await open(server.url), await open(pool)];
    const listeners = async () =>
      (await pool.query("select from pg_stat_activity where query like 'listen%'").catch(() => undefined))?.rowCount;
    own.watch(() => {});
    await vi.waitUntil(listeners, 20_000);
    await Promise.all(times(3, (i) => commit(own, { jobs: inserts([job(i)]) })));

    await server.stop('immediate');
    await expect(jobKeys(own)).rejects.toMatchObject({ code: 'STORE_FAILED' });
    await server.start();
    await commit(borrowed, { jobs: inserts([job(3)]) });
    expect(await jobKeys(own)).toEqual(times(4, (i) => key(i)));
    await vi.waitUntil(listeners, 20_000);
  });

  test('a write that a crash undid is not taken for that of the next transaction with its id', async () => {
    stopTime();
    // The log is left unwritten for as long as can be, so the crash loses every trace of the open transaction.
    const server = await startPostgres({ fsync: 'off', wal_writer_delay: '10s', autovacuum: 'off' });
    onTestFinished(() => server.destroy());
    const [node, peer] = [await open(server.url), await open(server.url)];
    await commit(node, { triggers: inserts([trigger('busy', { lane: null })]) });

    const undone = node.transact(async (transaction) => {
      const [before] = await transaction.triggers([key('busy')], 'exclusive');
      await transaction.write({ ...NO_CHANGES, triggers: [{ before, after: { ...before!, ...CLAIMED } }] });
      await server.restart('immediate');
    });
    await expect(undone).rejects.toMatchObject({ code: 'STORE_FAILED' });
    await changeTrigger(peer, 'busy', { ...CLAIMED, unfinished: 2 });

    const found = await node.transact((transaction) => transaction.triggers([key('busy')], 'exclusive'));
    expect(found).toMatchObject([{ unfinished: 2 }]);
  });

  test.each([
    { when: 'between statements', bytes: 0 },
    { when: 'halfway through a statement', bytes: 5000 },
  ])('a node that goes silent $when loses its locks, and its call fails', async ({ bytes }) => {
    const options = { schema: temporarySchema(), timeout: 1500 };
    const healthy = await open(postgresUrl, options);
    const relay = await relayTo(postgresUrl);
    const silent = await open(relay.url, options);
    const locked = signal();
    const stuck = silent.transact(async (transaction) => {
      await transaction.entries(['node\ta'], 'exclusive');
      relay.passOnly(bytes);
      locked.raise();
      await transaction.write({ ...NO_CHANGES, jobs: inserts([job('late', { data: 'x'.repeat(10_000) })]) });
    });
    const failure = stuck.catch((error: unknown) => error);
    await locked.raised;

    await healthy.transact((transaction) => transaction.entries(['node\ta'], 'exclusive'));
    expect(await failure).toMatchObject({ code: 'STORE_FAILED' });
    expect(await jobKeys(healthy)).toEqual([]);
  });
});
