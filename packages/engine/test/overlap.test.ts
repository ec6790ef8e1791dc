import { expect, test } from 'vitest';
import { at, clockTime, onEachStore, statuses } from './support/harness.js';
import { history, taking, timeline } from './support/mishaps.js';

const job = { name: 'import', type: 'work' };
const now = { at: at('09:00') };

onEachStore((setUp) => {
  test.each([
    { overlap: undefined, runs: ['09:00 succeeded', '09:25 missed', '09:25 succeeded', '09:50 succeeded'] },
    { overlap: 'skip', runs: ['09:00 succeeded', '09:25 skipped', '09:30 succeeded'] },
    { overlap: 'allow', runs: ['09:00 succeeded', '09:10 succeeded', '09:20 succeeded', '09:30 succeeded'] },
  ] as const)('runs of 25 minutes, due every 10, under overlap: $overlap', async ({ overlap, runs }) => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: taking(world, '25m') } });
    await scheduler.scheduleJob(job, { every: '10m', times: 4, overlap });
    await world.clock.advance('2h');
    expect(await timeline(scheduler)).toEqual(runs);
    expect(await scheduler.getTrigger('import')).toBeUndefined();
  });

  test('a fire that waits for its retry holds back the next one', async () => {
    const { started, clock } = setUp();
    let calls = 0;
    const scheduler = await started({ jobs: { work: () => (calls++ === 0 ? Promise.reject(new Error('No.')) : 1) } });
    await scheduler.scheduleJob({ ...job, retry: { attempts: 2, backoff: '15m' } }, { every: '10m', times: 2 });
    await clock.advance('1h');
    expect(await timeline(scheduler)).toEqual(['09:00 failed', '09:15 succeeded', '09:15 succeeded']);
  });

  test('a fixed delay counts from the end of each run, and a fixed rate does not', async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: taking(world, '4m') } });
    await scheduler.scheduleJob({ name: 'delay', type: 'work' }, { fixedDelay: '10m', times: 3 });
    await scheduler.scheduleJob({ name: 'rate', type: 'work' }, { every: '10m', times: 3 });
    await world.clock.advance('2h');
    const starts = async (name: string) => (await history(scheduler, name)).map((run) => clockTime(run.startedAt));
    expect(await starts('delay')).toEqual(['09:00', '09:14', '09:28']);
    expect(await starts('rate')).toEqual(['09:00', '09:10', '09:20']);
  });

  test('a fixed delay goes on after a failure, and after a pause that began during a run', async () => {
    const world = setUp();
    const work = () => world.clock.sleep('4m').then(() => Promise.reject(new Error('No.')));
    const scheduler = await world.started({ jobs: { work } });
    await scheduler.scheduleJob(job, { fixedDelay: '10m' });
    await world.clock.advance('15m');
    await scheduler.pauseJob('import');
    await world.clock.advance('30m');
    await scheduler.resumeJob('import');
    await world.clock.advance('10m');
    expect(await timeline(scheduler)).toEqual(['09:00 failed', '09:14 failed', '09:48 failed']);
  });

  test("a job's concurrency caps its triggers and manual fires together, by priority, and holds up no other job", async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: taking(world, '1m') }, concurrency: 3 });
    const triggers = [1, 9, 5, 3].map((priority) => ({ ...now, priority, data: { order: priority } }));
    await scheduler.scheduleJob({ ...job, concurrency: 2 }, triggers);
    await scheduler.triggerJob('import', { order: 'by hand' });
    await scheduler.scheduleJob({ name: 'other', type: 'work' }, { ...now, priority: 1, data: { order: 'other' } });
    await world.clock.advance('5m');

    const starts = (await history(scheduler)).map((run) => clockTime(run.startedAt));
    const orders = world.runs.toSorted((a, b) => a.runId - b.runId).map((run) => run.data.order);
    expect(starts).toEqual(['09:00', '09:00', '09:00', '09:01', '09:01', '09:02']);
    expect(orders).toEqual(['by hand', 9, 'other', 5, 3, 1]);
  });

  test('raising or lifting a cap lets waiting fires start at once', async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: taking(world, '1h') } });
    await scheduler.scheduleJob({ ...job, concurrency: 1 }, [now, now, now, now]);
    const running: number[] = [];
    for (const concurrency of [1, 2, null]) {
      await scheduler.updateJob('import', { concurrency });
      await world.clock.advance();
      running.push((await statuses(scheduler)).length);
    }
    expect(running).toEqual([1, 2, 4]);
  });

  test("a job type's own limit leaves its other fires in the store, and the free slots to other types", async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: { run: taking(world, '1m'), concurrency: 2 } } });
    await scheduler.scheduleJob(
      job,
      [1, 5, 5, 9, 9].map((priority) => ({ ...now, priority })),
    );
    await scheduler.scheduleJob({ name: 'other', type: 'note' }, { ...now, priority: 1 });
    await world.clock.advance('5m');
    const starts = (await history(scheduler)).map((run) => clockTime(run.startedAt));
    expect(starts).toEqual(['09:00', '09:00', '09:00', '09:01', '09:01', '09:02']);
  });
});
