import { statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { sqliteStore } from 'escapement/sqlite';
import { temporaryFolder } from '../../testing/test/support/stores.js';
import { at, makeWorld, onEachStore, statuses } from './support/harness.js';
import { history, taking } from './support/mishaps.js';

const now = { at: at('09:00') };
const many = (count: number) => Array.from({ length: count }, () => now);
const fail = () => Promise.reject(new Error('No.'));

onEachStore((setUp) => {
  test('by default successes are kept for a week and failures for 90 days', async () => {
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { fail } });
    await scheduler.scheduleJob({ name: 'good', type: 'note' }, now);
    await scheduler.scheduleJob({ name: 'bad', type: 'fail' }, now);
    const left: string[][] = [];
    for (const duration of ['6 days', '2 days', '81 days', '2 days']) {
      await clock.advance(duration);
      left.push((await statuses(scheduler)).sort());
    }
    expect(left).toEqual([['failed', 'succeeded'], ['failed'], ['failed'], []]);
  });

  test("a busy job pushes out neither a rare job's last runs nor a run that is going", async () => {
    const world = setUp();
    const limits = { maxCount: 20, failureMaxCount: 5, keepPerJob: 2, maxAge: '1h' };
    const scheduler = await world.started({ history: limits, jobs: { fail, slow: taking(world, '1 day') } });
    await scheduler.scheduleJob({ name: 'monthly', type: 'note', durable: true }, many(3));
    await scheduler.scheduleJob({ name: 'slow', type: 'slow' }, now);
    await scheduler.scheduleJob({ name: 'broken', type: 'fail' }, many(30));
    await world.clock.advance();
    await scheduler.scheduleJob({ name: 'busy', type: 'note', durable: true }, many(700));
    const counts = async () =>
      Promise.all(['monthly', 'slow', 'broken', 'busy'].map(async (job) => (await history(scheduler, job)).length));

    await world.clock.advance('2m');
    expect(await counts()).toEqual([2, 1, 5, 20]);
    await world.clock.advance('2h');
    expect(await counts()).toEqual([2, 1, 5, 2]);
    await scheduler.deleteJob('monthly');
    await world.clock.advance('2m');
    expect(await counts()).toEqual([0, 1, 5, 2]);
  });

  test.each([
    { nodes: 1, maxCount: 1200, runs: 3000 },
    { nodes: 3, maxCount: 2500, runs: 7000 },
  ])(
    'on $nodes nodes, a burst is pruned as it passes maxCount, not a minute later',
    async ({ nodes, maxCount, runs }) => {
      const { open, started, clock } = setUp();
      const client = await open();
      await client.scheduleJob({ name: 'busy', type: 'note', durable: true }, many(runs));
      await Promise.all(Array.from({ length: nodes }, () => started({ history: { maxCount } })));
      await clock.advance();

      const [newest] = (await client.listRuns({ limit: 1 })).items;
      expect(await client.getRun(newest!.id - maxCount + 1)).toBeDefined();
      expect(await client.getRun(newest!.id - maxCount - 600 * nodes)).toBeUndefined();
    },
  );
});

test('a SQLite file and its WAL stop growing under steady load', async () => {
  const path = join(temporaryFolder(), 'jobs.db');
  const { started, clock } = makeWorld(() => sqliteStore(path));
  const scheduler = await started({
    history: { maxCount: 200 },
    concurrency: 50,
    jobs: { work: () => 'x'.repeat(10_000) },
  });
  await scheduler.scheduleJob(
    { name: 'load', type: 'work' },
    Array.from({ length: 50 }, () => ({ every: '1s' })),
  );
  const sizesAfter = async (duration: string) => {
    await clock.advance(duration);
    const database = new Database(path, { readonly: true });
    const pages = database.pragma('page_count', { simple: true }) as number;
    database.close();
    return { pages, wal: statSync(`${path}-wal`).size };
  };

  const early = await sizesAfter('40s');
  const late = await sizesAfter('50s');
  expect(late.pages).toBeLessThan(early.pages * 1.1);
  expect(late.wal).toBeLessThan(early.wal * 1.1);
});
