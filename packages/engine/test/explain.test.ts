import { expect, test } from 'vitest';
import type { Scheduler } from 'escapement';
import { at, onEachStore, type World } from './support/harness.js';
import { taking } from './support/mishaps.js';

interface Case {
  codes: string[];
  words: string;
  arrange: (scheduler: Scheduler, world: World) => Promise<unknown>;
}

const cases: Case[] = [
  { codes: ['scheduled'], words: 'fires next at 2030-01-07T09:30:00.000Z', arrange: async () => undefined },
  { codes: ['all-paused'], words: 'by pauseAll', arrange: (scheduler) => scheduler.pauseAll() },
  {
    codes: ['group-paused'],
    words: "group 'DEFAULT' is paused",
    arrange: (scheduler) => scheduler.pauseGroup('DEFAULT'),
  },
  { codes: ['job-paused'], words: 'The job is paused', arrange: (scheduler) => scheduler.pauseJob('report') },
  { codes: ['trigger-paused'], words: "'report' is paused", arrange: (scheduler) => scheduler.pauseTrigger('report') },
  {
    codes: ['no-trigger'],
    words: 'only through triggerJob',
    arrange: (scheduler) => scheduler.unscheduleJob('report'),
  },
  { codes: ['nodes-on-standby', 'scheduled'], words: 'on standby', arrange: (scheduler) => scheduler.standby() },
  {
    codes: ['no-node', 'overdue'],
    words: "No live node has its job type 'elsewhere'",
    async arrange(_, { open, clock }) {
      await (await open({ jobs: {} })).updateJob('report', { type: 'elsewhere' });
      await clock.advance('31m');
    },
  },
  {
    codes: ['scheduled', 'calendar'],
    words: "excluded at 2030-01-07T09:30:00.000Z by the calendar 'mondays'",
    async arrange(scheduler) {
      await scheduler.addCalendar('mondays', { exclude: [{ daysOfWeek: ['MON'] }] });
      await scheduler.rescheduleJob('report', { calendar: 'mondays' });
    },
  },
  {
    codes: ['overlap', 'running'],
    words: 'is waiting on run 1 before',
    arrange: (_, { clock }) => clock.advance('100m'),
  },
  {
    codes: ['concurrency', 'running', 'overdue'],
    words: 'concurrency of 1, so other fires wait on run 1',
    async arrange(scheduler, { clock }) {
      await scheduler.updateJob('report', { concurrency: 1 });
      await scheduler.triggerJob('report');
      await clock.advance('31m');
    },
  },
  {
    codes: ['retry', 'scheduled'],
    words: 'is due at 2030-01-07T09:41:00.000Z',
    async arrange(scheduler, { clock }) {
      await scheduler.updateJob('report', { timeout: '1m', retry: { attempts: 2, backoff: '10m' } });
      await clock.advance('35m');
    },
  },
  {
    codes: ['scheduled', 'clock-jumped'],
    words: 'jumped 3600 s back',
    async arrange(_, { clock }) {
      clock.jump(at('08:00'));
      await clock.advance('3s');
    },
  },
];

onEachStore((setUp) => {
  test.each(cases)('explain gives $codes', async ({ codes, words, arrange }) => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { slow: taking(world, '3h') } });
    await scheduler.scheduleJob({ name: 'report', type: 'slow', durable: true }, { cron: '30 * * * *' });
    await arrange(scheduler, world);

    const { reasons, summary } = await scheduler.explain('report');
    expect(reasons.map(({ code }) => code)).toEqual(codes);
    expect(summary).toContain(words);
  });
});
