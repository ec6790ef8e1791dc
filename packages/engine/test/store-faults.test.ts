import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import type { Changes, JobContext, JobRecord, JobStore, TriggerRecord } from 'escapement';
import { sqliteStore } from 'escapement/sqlite';
import { temporaryFolder } from '../../testing/test/support/stores.js';
import { at, makeWorld, onEachStore, statuses } from './support/harness.js';
import { collect, faultyNode, history, taking } from './support/mishaps.js';

// Vitest fails the run on any unhandled rejection, so each of these tests also shows that there is none.

const job = { name: 'bill', type: 'note' };
const now = { at: at('09:00') };
const FAULTS = ['at-start', 'before-commit', 'after-commit'] as const;

/** Changes the records of the job `bad` behind the scheduler's back. A job of `null` is deleted. */
async function damage(store: JobStore, to: { job?: Partial<JobRecord> | null; trigger?: Partial<TriggerRecord> }) {
  await store.open();
  const key = 'DEFAULT\tbad';
  const [[storedJob], [trigger]] = await Promise.all([
    store.read((reader) => reader.jobs([key], 'none')),
    store.read((reader) => reader.triggers([key], 'none')),
  ]);
  const changes: Changes = {
    jobs: [{ before: storedJob, after: to.job === null ? undefined : storedJob && { ...storedJob, ...to.job } }],
    triggers: [{ before: trigger, after: trigger && { ...trigger, ...to.trigger } }],
    entries: [],
    addedRuns: [],
    changedRuns: [],
    removedRuns: [],
  };
  await store.transact((transaction) => transaction.write(changes));
  await store.close();
}

onEachStore((setUp) => {
  test.each(FAULTS)('a claim and then a finish that each fail %s make one run, told once', async (fault) => {
    const world = setUp();
    const work = (context: JobContext) => {
      world.runs.push(context);
      context.followUp('receipt', { at: at('12:00') });
      store.faults.push(fault);
    };
    const { scheduler, store } = await faultyNode(world, { jobs: { work } });
    const events = (['run:started', 'run:succeeded', 'store:error', 'store:recovered'] as const).map((name) =>
      collect(scheduler, name),
    );
    await scheduler.addJob({ name: 'receipt', type: 'note' });
    await scheduler.scheduleJob({ ...job, type: 'work' }, now);
    store.faults.push(fault);
    await world.clock.advance('2s');

    expect(world.runs).toHaveLength(1);
    expect(await statuses(scheduler)).toEqual(['succeeded']);
    expect((await scheduler.listTriggers()).items).toHaveLength(1);
    expect(events.map((heard) => heard.length)).toEqual([1, 1, 2, 2]);
  });

  test.each(FAULTS)('a call that fails %s can be repeated safely with ifExists', async (fault) => {
    const world = setUp();
    const { scheduler, store } = await faultyNode(world);
    store.faults.push(fault);
    await expect(scheduler.scheduleJob(job, now)).rejects.toMatchObject({ code: 'STORE_FAILED' });
    const { outcome } = await scheduler.scheduleJob(job, now, { ifExists: 'keep' });
    await world.clock.advance();
    expect(outcome).toBe(fault === 'after-commit' ? 'kept' : 'created');
    expect(world.times()).toEqual(['09:00']);
  });

  test.each([
    { trouble: 'down', cause: 'The store is down.' },
    { trouble: 'full', cause: 'The disk is full.' },
  ] as const)(
    'while the store is $trouble the loop backs off and is unhealthy, then goes on',
    async ({ trouble, cause }) => {
      const world = setUp();
      const { scheduler, store } = await faultyNode(world, { jobs: { work: taking(world, '5s') } });
      const errors = collect(scheduler, 'store:error');
      await scheduler.scheduleJob({ ...job, type: 'work' }, [now, { at: at('09:00:10') }]);
      await world.clock.advance('1s');
      expect(scheduler.health()).toMatchObject({ healthy: true, state: 'started', running: 1 });

      store[trouble] = true;
      await world.clock.advance('1m');
      expect(scheduler.health()).toMatchObject({ healthy: false, reason: expect.stringContaining(cause) });
      expect(errors.length).toBeGreaterThan(10);
      expect(errors.length).toBeLessThan(100);

      store[trouble] = false;
      await world.clock.advance('10s');
      expect(scheduler.health().healthy).toBe(true);
      expect(await statuses(scheduler)).toEqual(['succeeded', 'succeeded']);
    },
  );

  test('a node with nothing due is unhealthy too when it cannot write, and says why', async () => {
    const world = setUp();
    const { scheduler, store } = await faultyNode(world);
    store.full = true;
    await world.clock.advance('20s');
    expect(scheduler.health()).toMatchObject({ healthy: false, reason: expect.stringContaining('The disk is full.') });
  });

  test('a start that fails can be tried again', async () => {
    const world = setUp();
    const { scheduler, store } = await faultyNode(world);
    await scheduler.standby();
    await scheduler.scheduleJob(job, now);
    store.faults.push('at-start');
    await expect(scheduler.start()).rejects.toMatchObject({ code: 'STORE_FAILED' });
    await scheduler.start();
    await world.clock.advance();
    expect(world.times()).toEqual(['09:00']);
  });

  test.each([
    { what: 'a definition that is not JSON', to: { trigger: { definition: '{oops' } } },
    { what: 'a schedule that makes no sense', to: { trigger: { definition: '{"cron":"MONKEY"}' } } },
    { what: 'notes that are not JSON', to: { trigger: { notes: '[' } } },
    { what: 'an unknown zone', to: { trigger: { zone: 'Mars/Olympus' } } },
    { what: 'a calendar that is missing', to: { trigger: { calendar: 'gone' } } },
    { what: 'a damaged job', to: { job: { definition: 'null' } } },
    { what: 'no job', to: { job: null } },
  ])('a trigger with $what is set aside, the others go on, and replacing it mends it', async ({ to }) => {
    const { started, clock, runs, openStore } = setUp();
    const scheduler = await started();
    const errors = collect(scheduler, 'trigger:error');
    const declare = (name: string) =>
      scheduler.scheduleJob({ name, type: 'note' }, { cron: '0 * * * *' }, { ifExists: 'replace' });
    for (const name of ['first', 'bad', 'last']) await declare(name);
    await damage(openStore(), to);
    await clock.advance('30m');

    expect(runs.map((run) => run.job.name)).toEqual(['first', 'last']);
    expect(errors).toMatchObject([{ trigger: { name: 'bad' } }]);
    expect((await scheduler.listTriggers({ state: 'error' })).items).toMatchObject([
      { name: 'bad', error: expect.any(String) },
    ]);
    expect(scheduler.health().healthy).toBe(true);

    await declare('bad');
    await clock.advance();
    expect(runs.map((run) => run.job.name)).toEqual(['first', 'last', 'bad']);
  });

  test('data that cannot be read fails its run in words', async () => {
    const { started, clock, openStore } = setUp();
    const scheduler = await started();
    await scheduler.scheduleJob({ name: 'bad', type: 'note', retry: { attempts: 3 } }, now);
    await damage(openStore(), { trigger: { data: '{oops' } });
    await clock.advance('1m');
    expect(await history(scheduler)).toMatchObject([{ status: 'failed', error: { code: 'UNREADABLE_RECORD' } }]);
  });
});

test('the loop outlives a SQLite file that another connection has locked', async () => {
  const path = join(temporaryFolder(), 'jobs.db');
  const { started, clock, times } = makeWorld(() => sqliteStore(path, { busyTimeout: 5 }));
  const scheduler = await started();
  const errors = collect(scheduler, 'store:error');
  await scheduler.scheduleJob(job, now);
  const other = new Database(path).exec('begin immediate');
  await clock.advance('5s');
  expect(errors[0]?.error).toMatchObject({ code: 'STORE_BUSY' });
  expect([scheduler.health().healthy, times()]).toEqual([false, []]);

  other.close();
  await clock.advance('2s');
  expect([scheduler.health().healthy, times()]).toEqual([true, ['09:00']]);
});

test('health turns when the store hangs without failing', async () => {
  const real = sqliteStore(join(temporaryFolder(), 'jobs.db'));
  let hang = Promise.resolve();
  let release = (): void => undefined;
  const store: JobStore = { ...real, transact: async (work) => (await hang, real.transact(work)) };
  const scheduler = await makeWorld(() => store).started({ clock: undefined, lease: 100 });
  hang = new Promise((resolve) => (release = resolve));
  await expect.poll(() => scheduler.health().reason, { timeout: 10_000 }).toContain('no progress');
  release();
  await expect.poll(() => scheduler.health().healthy, { timeout: 10_000 }).toBe(true);
});
