import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import type { JobContext, Page, Scheduler } from 'escapement';
import { type CopyProgress, copyStore } from 'escapement/stores';
import { at, clockTime, makeWorld, type World } from '../../engine/test/support/harness.js';
import { testStores } from '../../testing/test/support/stores.js';

// In the past, because a node is alive until the database's own clock has passed its lease.
const declaration = {
  jobs: [{ name: 'declared', type: 'note', triggers: [{ name: 'declared-once', at: at('2020-01-06T09:01') }] }],
};

async function all<T>(list: (query: { limit: number; cursor?: string | undefined }) => Promise<Page<T>>): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit: 1000, cursor });
    items.push(...page.items);
    cursor = page.cursor;
  } while (cursor !== undefined);
  return items;
}

/** Stores may order keys beyond U+FFFF differently. */
const byName = <T extends { name: string }>(items: T[]) => Object.fromEntries(items.map((item) => [item.name, item]));

async function everything(scheduler: Scheduler) {
  return {
    jobs: byName(await all((query) => scheduler.listJobs(query))),
    triggers: byName(await all((query) => scheduler.listTriggers(query))),
    calendars: await all((query) => scheduler.listCalendars(query)),
    runs: await all((query) => scheduler.listRuns(query)),
  };
}

/** Leaves one of everything in the store at 09:05, when its node's clock stops for good in the middle of a run. */
async function liveAndDie(world: World): Promise<void> {
  const jobs = {
    flaky: () => Promise.reject(new Error('Declined.')),
    slow: ({ signal }: JobContext) => once(signal, 'abort'),
    counter: ({ saveData }: JobContext) => saveData({ cursor: 41 }),
  };
  const scheduler = await world.started({ jobs, lease: '1m' });
  await scheduler.addCalendar('quiet', { exclude: [{ between: ['09:09', '09:11'] }] });
  await scheduler.sync(declaration);
  await scheduler.scheduleJob({ name: 'counter', type: 'counter' }, { every: '5m', calendar: 'quiet' });
  await scheduler.scheduleJob(
    { name: 'flaky', type: 'flaky', retry: { attempts: 2, backoff: '12m' } },
    { at: at('2020-01-06T09:00') },
  );
  await scheduler.scheduleJob({ name: 'slow', type: 'slow', data: { order: 7 } }, { at: at('2020-01-06T09:05') });
  await scheduler.scheduleJob({ name: 'paused 😀', type: 'note', paused: true }, { every: '1m' });
  await scheduler.scheduleJob({ name: 'paused ｆ', type: 'note', paused: true }, { every: '1m' });
  await scheduler.pauseGroup('later');
  await world.clock.advance('5m');
}

const pairs = testStores.flatMap((from) => testStores.map((to) => ({ from, to })));

for (const { from, to } of pairs) {
  describe.skipIf(from.skip || to.skip)(`${from.name} to ${to.name}`, () => {
    test('a scheduler carries on from the copy', async () => {
      const old = makeWorld(from.create(), '2020-01-06T09:00');
      await liveAndDie(old);
      const next = makeWorld(to.create(), '2020-01-06T09:05');

      const counts = await copyStore(old.openStore(), next.openStore());

      expect(counts).toEqual({ jobs: 6, triggers: 5, waitingFires: 1, calendars: 1, runs: 5, runsInFlight: 1 });
      const before = await everything(await old.open());
      const note = (context: JobContext): void => void next.runs.push(context);
      const scheduler = await next.open({ jobs: { flaky: note, slow: note, counter: note }, lease: '1m' });
      expect(await everything(scheduler)).toEqual(before);

      await scheduler.sync(declaration);
      await scheduler.scheduleJob({ name: 'new', group: 'later', type: 'note' }, { every: '1m' });
      await scheduler.start();
      await next.clock.advance('10m');

      const fireOf = (job: string) => before.runs.find((run) => run.job.name === job)?.fireId;
      expect(
        next.runs.map(({ job, attempt, scheduledAt, data }) => [job.name, attempt, clockTime(scheduledAt), data]),
      ).toEqual([
        ['slow', 2, '09:05', { order: 7 }],
        ['flaky', 2, '09:00', {}],
        ['counter', 1, '09:15', { cursor: 41 }],
      ]);
      expect(next.runs.slice(0, 2).map((run) => run.fireId)).toEqual([fireOf('slow'), fireOf('flaky')]);
      expect(next.runs[0]?.runId).toBeGreaterThan(before.runs[0]?.id ?? Infinity);
    });

    test('many pages arrive whole, with progress that ends at its total', async () => {
      const [old, next] = [makeWorld(from.create()), makeWorld(to.create())];
      const scheduler = await old.started({ concurrency: 1000 });
      const add = (index: number) => scheduler.scheduleJob({ name: `job ${index}`, type: 'note' }, { every: '1h' });
      await Promise.all(Array.from({ length: 600 }, (_, index) => add(index)));
      await old.clock.advance(0);
      await scheduler.shutdown();
      const progress: CopyProgress[] = [];

      const counts = await copyStore(old.openStore(), next.openStore(), { onProgress: (step) => progress.push(step) });

      expect(counts).toMatchObject({ jobs: 600, triggers: 600, runs: 600 });
      expect(await everything(await next.open())).toEqual(await everything(await old.open()));
      expect([...new Set(progress.map(({ phase }) => phase))]).toEqual(['counting', 'copying', 'verifying']);
      for (const phase of ['copying', 'verifying']) {
        const steps = progress.filter((step) => step.phase === phase);
        expect(steps.length).toBeGreaterThan(6);
        expect([steps[0]?.done, steps.at(-1)?.done]).toEqual([0, steps[0]?.total]);
      }
    });
  });
}
