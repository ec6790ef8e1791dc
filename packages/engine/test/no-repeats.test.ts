import { expect, test } from 'vitest';
import { type Calendar, memoryStore, type Scheduler, type Trigger } from 'escapement';
import { makeWorld } from './support/harness.js';

const job = { name: 'bill', type: 'note' };
const closed = (...days: string[]): Calendar => ({ exclude: [{ dates: days.map((day) => `2030-${day}`) }] });
const close = (scheduler: Scheduler, ...days: string[]) =>
  scheduler.addCalendar('closed', closed(...days), { ifExists: 'replace' });
const onThe15th = { cron: '0 9 15 * *', calendar: 'closed' };

async function setUp() {
  const { started, clock, runs } = makeWorld(memoryStore, '2030-01-01T00:00');
  const days = () => runs.map(({ scheduledAt }) => scheduledAt.toISOString().slice(5, 10));
  return { scheduler: await started(), clock, days };
}

test.each<[string, (scheduler: Scheduler) => Promise<unknown>]>([
  ['two changes to its calendar', (scheduler) => close(scheduler, '06-01').then(() => close(scheduler, '06-02'))],
  ['losing its calendar', (scheduler) => scheduler.rescheduleJob('bill', { calendar: null, onExcluded: null })],
])('a fire that was moved back is not repeated after %s', async (_, change) => {
  const { scheduler, clock, days } = await setUp();
  await close(scheduler, '01-14', '01-15');
  await scheduler.scheduleJob(job, { ...onThe15th, onExcluded: 'previous' });
  await clock.advance('13d');
  await change(scheduler);
  await clock.advance('40d');
  expect(days()).toEqual(['01-13', '02-15']);
});

test('a calendar that is attached on the day of a fire does not move that fire forward', async () => {
  const { scheduler, clock, days } = await setUp();
  await close(scheduler, '01-15');
  await scheduler.scheduleJob(job, { cron: onThe15th.cron });
  await clock.advance('14d 12h');
  await scheduler.rescheduleJob('bill', { calendar: 'closed', onExcluded: 'next' });
  await clock.advance('40d');
  expect(days()).toEqual(['01-15', '02-15']);
});

test.each(['previous', 'next'] as const)('a change of bounds loses no fire that moves to the %s day', async (move) => {
  const { scheduler, clock, days } = await setUp();
  await close(scheduler, '01-15', '02-15');
  await scheduler.scheduleJob(job, { cron: onThe15th.cron, endAt: '2030-03-01' });
  await scheduler.rescheduleJob('bill', { calendar: 'closed', onExcluded: move });
  await clock.advance('20d');
  await scheduler.rescheduleJob('bill', { endAt: '2030-04-01' });
  await clock.advance('100d');
  expect(days()).toEqual(move === 'next' ? ['01-16', '02-16', '03-15'] : ['01-14', '02-14', '03-15']);
});

test('a fire that waits to be moved forward is still owed after a change of bounds', async () => {
  const { scheduler, clock, days } = await setUp();
  await close(scheduler, '01-15', '01-16');
  await scheduler.scheduleJob(job, { ...onThe15th, onExcluded: 'next' });
  await clock.advance('15d');
  await scheduler.rescheduleJob('bill', { endAt: '2030-04-01' });
  await close(scheduler, '06-01');
  await clock.advance('5d');
  expect(days()).toEqual(['01-15']);
});

test('a change to the calendar brings back no time from before a new schedule', async () => {
  const { scheduler, clock, days } = await setUp();
  await close(scheduler, '06-01');
  await scheduler.scheduleJob(job, { ...onThe15th, cron: '0 9 1 * *', startAt: '2030-01-01', onExcluded: 'next' });
  await clock.advance('20d');
  await scheduler.rescheduleJob('bill', { cron: onThe15th.cron });
  await close(scheduler, '06-02');
  await clock.advance('30d');
  expect(days()).toEqual(['01-01', '02-15']);
});

test('a new zone alone does not start an interval over', async () => {
  const { scheduler, clock, days } = await setUp();
  await scheduler.scheduleJob(job, { every: '1 month', times: 2 });
  await clock.advance('5d');
  await scheduler.rescheduleJob('bill', { zone: 'Europe/Berlin' });
  await clock.advance('70d');
  expect(days()).toEqual(['01-01', '02-01']);
});

const once: Trigger = { at: '2030-01-02T09:00' };
const monthly: Trigger = { every: '1 month' };
const inJune: Trigger = { cron: '0 0 1 6 *' };

test.each([
  { before: [once], after: [inJune, once], fires: ['01-02'] },
  { before: [inJune, once], after: [once], fires: ['01-02'] },
  { before: [inJune, monthly], after: [monthly], fires: ['01-01', '02-01'] },
  { before: [once, monthly], after: [monthly, once], fires: ['01-01', '01-02', '02-01'] },
])('a declared trigger without a name goes on when its place changes: $after', async ({ before, after, fires }) => {
  const { scheduler, clock, days } = await setUp();
  for (const triggers of [before, after, after]) {
    await scheduler.sync({ jobs: [{ ...job, triggers }] });
    await clock.advance('12d');
  }
  expect(days()).toEqual(fires);
});

test('a one-off that has fired does not fire again for a new owner', async () => {
  const { scheduler, clock, days } = await setUp();
  for (const owner of ['file:jobs.xml', 'file:jobs.yaml']) {
    await scheduler.sync({ jobs: [{ ...job, triggers: [once] }] }, { owner });
    await clock.advance('5d');
  }
  expect(days()).toEqual(['01-02']);
});
