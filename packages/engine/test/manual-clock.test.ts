import { setTimeout as realSleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { memoryStore } from 'escapement';
import { manualClock } from 'escapement/testing';
import { at, clockTime, makeWorld, statuses } from './support/harness.js';

const job = { name: 'job', type: 'work' };
const now = { at: at('09:00') };

test('it starts at its instant, read as UTC, and moves only when told', async () => {
  const clock = manualClock('2030-01-07T09:00');
  expect(clock.now()).toBe(at('09:00').getTime());
  await Promise.all([clock.advance('1h'), clock.advance(1000)]);
  expect(clock.now()).toBe(at('10:00:01').getTime());
  await expect(clock.advance(-1)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});

test('advance stops at each due time, in order, and waits for real work', async () => {
  const clock = manualClock(now.at, { patience: '20s' });
  const seen: string[] = [];
  const work = async () => {
    await realSleep(5);
    seen.push(clockTime(new Date(clock.now())));
  };
  const scheduler = await makeWorld(memoryStore).started({ clock, jobs: { work } });
  await scheduler.scheduleJob(job, [{ every: '25m' }, { at: at('09:10') }]);
  await clock.advance('1h');
  expect(seen).toEqual(['09:00', '09:10', '09:25', '09:50']);
});

test('jump runs nothing, and does not shorten a sleep', async () => {
  const { started, clock, times } = makeWorld(memoryStore);
  const scheduler = await started({ jobs: { work: () => clock.sleep('1m') } });
  await scheduler.scheduleJob(job, now);
  await scheduler.scheduleJob({ name: 'hourly', type: 'note' }, { cron: '30 * * * *' });
  await clock.advance();
  clock.jump(at('12:00'));
  await realSleep(5);
  expect(times()).toEqual([]);

  await clock.advance('59s');
  expect([times(), await statuses(scheduler, 'job')]).toEqual([['11:30'], ['running']]);
  await clock.advance('1s');
  expect(await statuses(scheduler, 'job')).toEqual(['succeeded']);
});

test('a sleep rejects with the reason of its signal', async () => {
  const controller = new AbortController();
  const clock = manualClock();
  const sleeping = clock.sleep('1h', controller.signal);
  controller.abort(new Error('Stop.'));
  await expect(sleeping).rejects.toThrow('Stop.');
  await expect(clock.sleep('1h', controller.signal)).rejects.toThrow('Stop.');
});

test('a job that waits for the test does not hold the clock, and is recorded once it is let go', async () => {
  const { started, clock } = makeWorld(memoryStore);
  let letGo = (): void => undefined;
  const scheduler = await started({ jobs: { work: () => new Promise<void>((resolve) => (letGo = resolve)) } });
  await scheduler.scheduleJob(job, now);
  await clock.advance('1h');
  expect(await statuses(scheduler)).toEqual(['running']);
  letGo();
  await clock.advance();
  expect(await statuses(scheduler)).toEqual(['succeeded']);
});

test("neither the test's own sleep nor one job's several keeps advance from waiting for another job", async () => {
  const clock = manualClock(now.at, { patience: '20s' });
  const jobs = { sleepy: () => Promise.all([clock.sleep('1m'), clock.sleep('2m')]), work: () => realSleep(20) };
  const scheduler = await makeWorld(memoryStore).started({ clock, jobs });
  await scheduler.scheduleJob({ name: 'sleepy', type: 'sleepy' }, now);
  await scheduler.scheduleJob(job, now);
  void clock.sleep('1h');
  await clock.advance();
  const seen = await statuses(scheduler, 'job');
  await clock.advance('1h');
  expect(seen).toEqual(['succeeded']);
});

test('a year passes without a heartbeat for each of its seconds', async () => {
  const store = memoryStore();
  const { started, clock, runs } = makeWorld(() => store);
  await started();
  await (await started()).scheduleJob({ name: 'monthly', type: 'note' }, { cron: '0 0 1 * *' });
  await clock.advance('365 days');
  expect(runs).toHaveLength(12);
});
