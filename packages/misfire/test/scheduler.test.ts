import type { Calendar } from 'escapement';
import { describe, expect, test } from 'vitest';
import { JOB, setUp } from './support.js';

const hours = (runs: { scheduledAt: string }[]) => runs.map(({ scheduledAt }) => scheduledAt.slice(11, 16)).join(' ');
const days = (runs: { scheduledAt: string }[]) => runs.map(({ scheduledAt }) => scheduledAt.slice(5, 10)).join(' ');

describe('after an outage', () => {
  test.each([
    { misfire: 'fire-once', ran: '09:00 12:00 13:00 14:00', missed: [2] },
    { misfire: 'skip', ran: '09:00 13:00 14:00', missed: [3] },
    { misfire: 'fire-all', ran: '09:00 10:00 11:00 12:00 13:00 14:00', missed: [] },
    { misfire: 'restart-keep-count', ran: '09:00 12:20 13:20 14:20 15:20 16:20', missed: [] },
    { misfire: 'restart-drop-missed', ran: '09:00 12:20 13:20 14:20', missed: [2] },
  ] as const)('$misfire runs $ran', async ({ misfire, ran, missed }) => {
    const { scheduler, runs, wakeAt, runUntil } = await setUp('2030-01-01T08:00Z');
    await scheduler.scheduleJob(JOB, { every: '1h', times: 6, startAt: '2030-01-01T09:00', misfire });
    await runUntil(1);
    await wakeAt('2030-01-01T12:20Z');
    await runUntil(10);

    expect(hours(runs)).toBe(ran);
    const { items } = await scheduler.listRuns({ status: 'missed' });
    expect(items.map((run) => run.missed)).toEqual(missed);
  });

  test.each([
    ['a time due while all were down runs', { cron: '0 3 * * *' }, '2030-01-01T03:05Z', '03:00'],
    ['a slightly late wake is no misfire', { cron: '0 3 * * 2', misfire: 'skip' }, '2030-01-01T03:00:09Z', '03:00'],
    [
      'each trigger has its threshold',
      { cron: '0 3 * * *', misfire: 'skip', misfireThreshold: '10m' },
      '2030-01-01T03:05Z',
      '03:00',
    ],
    ['skip does not burst', { cron: '0/15 * * * * ?', misfire: 'skip' }, '2030-01-01T02:59:01Z', ''],
    ['a day of ticks is one run', { cron: '0 * * * * *' }, '2030-01-02T02:58:30Z', '02:58'],
    ['so are ten years of seconds', { cron: '* * * * * ?' }, '2040-01-01T07:07Z', '07:07'],
    [
      'the last time is made up after endAt',
      { cron: '0 * * * *', endAt: '2030-01-01T04:00' },
      '2030-01-01T09:00Z',
      '04:00',
    ],
  ] as const)('%s', async (_, trigger, wake, ran) => {
    const { scheduler, runs, wakeAt } = await setUp('2030-01-01T02:58:01Z');
    await scheduler.scheduleJob(JOB, trigger);
    await wakeAt(wake);
    expect(hours(runs)).toBe(ran);
  });

  test('one late run does not shift the later ones', async () => {
    const { scheduler, runs, wakeAt, nextFireAt } = await setUp('2030-01-01T22:30Z');
    await scheduler.scheduleJob(JOB, { every: '1 day', startAt: '2030-01-01T23:55' });
    await wakeAt('2030-01-02T00:05Z');
    expect(runs).toMatchObject([{ startedAt: '2030-01-02T00:05:00.000Z', missed: 0 }]);
    expect(await nextFireAt()).toEqual(new Date('2030-01-02T23:55Z'));
  });
});

describe('in steady running', () => {
  test('a fire is never early, and never twice', async () => {
    const { scheduler, clock, runs, wakeAt } = await setUp('2030-01-01T08:00Z');
    await scheduler.scheduleJob(JOB, { cron: '00 45 08,13 * * *' });
    await wakeAt('2030-01-01T08:44:59.999Z');
    expect(runs).toEqual([]);
    await clock.advance('2s');
    expect(runs).toMatchObject([{ startedAt: '2030-01-01T08:45:00.000Z' }]);
  });

  test.each(['2026-03-08T06:57:30Z', '2026-11-01T05:57:30Z'])('minutes pass evenly from %s', async (now) => {
    const { scheduler, clock, runs } = await setUp(now);
    await scheduler.scheduleJob(JOB, { cron: '* * * * *', zone: 'America/New_York' });
    await clock.advance('4m');
    expect(runs.map(({ startedAt }) => (Date.parse(startedAt) - Date.parse(now)) / 1000)).toEqual([30, 90, 150, 210]);
  });

  test('jitter delays a run without making it a misfire', async () => {
    const { scheduler, clock, runs } = await setUp('2030-01-01T08:59Z');
    await scheduler.scheduleJob(JOB, { cron: '0 * * * *', jitter: '30m', misfire: 'skip', misfireThreshold: '1s' });
    await clock.advance('152m');
    expect(hours(runs)).toBe('09:00 10:00 11:00');
    expect(runs.filter(({ scheduledAt, startedAt }) => startedAt > scheduledAt)).toHaveLength(3);
  });

  test.each(['0 0 31 4 *', '0 0 30 2 *'])('%s is refused', async (cron) => {
    const { scheduler } = await setUp('2030-01-01T00:00Z');
    await expect(scheduler.scheduleJob(JOB, { cron })).rejects.toMatchObject({ code: 'NEVER_FIRES' });
  });
});

test.each([
  { catchUp: false, ran: '13:00' },
  { catchUp: true, ran: '12:00 13:00' },
])('a pause, resumed with catchUp $catchUp, is followed by $ran', async ({ catchUp, ran }) => {
  const { scheduler, clock, runs, wakeAt } = await setUp('2030-01-01T09:30Z');
  await scheduler.scheduleJob(JOB, { cron: '@hourly' });
  await scheduler.pauseJob(JOB.name);
  await wakeAt('2030-01-01T12:30Z');
  await scheduler.resumeJob(JOB.name, { catchUp });
  await clock.advance('45m');
  expect(hours(runs)).toBe(ran);
});

describe('stored calendars', () => {
  const closedOn = (...dates: string[]): Calendar => ({ exclude: [{ dates: dates.map((date) => `2030-${date}`) }] });

  async function monthEnd(calendar: Calendar, onExcluded?: 'previous' | 'next') {
    const world = await setUp('2030-03-01T00:00Z');
    await world.scheduler.addCalendar('bank', calendar);
    await world.scheduler.scheduleJob(JOB, { cron: '0 9 L * *', calendar: 'bank', onExcluded });
    const replace = (next: Calendar) => world.scheduler.addCalendar('bank', next, { ifExists: 'replace' });
    return { ...world, replace };
  }

  test('month-end billing survives a holiday and a weekend', async () => {
    const bankDays: Calendar = { exclude: [{ daysOfWeek: ['SAT', 'SUN'] }, { daysOfYear: ['03-29'] }] };
    const { runs, runUntil } = await monthEnd(bankDays, 'previous');
    await runUntil(4);
    expect(days(runs)).toBe('03-28 04-30 05-31 06-28');
  });

  test('changing one recomputes its triggers', async () => {
    const { replace, nextFireAt } = await monthEnd(closedOn());
    await replace(closedOn('03-31'));
    expect(await nextFireAt()).toEqual(new Date('2030-04-30T09:00Z'));
    await replace(closedOn());
    expect(await nextFireAt()).toEqual(new Date('2030-03-31T09:00Z'));
  });

  test.each([
    { onExcluded: 'previous', before: ['03-30', '03-31'], after: [], ran: '03-29 04-30' },
    { onExcluded: 'previous', before: ['03-30', '03-31'], after: ['03-31'], ran: '03-29 04-30' },
    { onExcluded: 'next', before: [], after: ['03-31'], ran: '03-31 04-30' },
    { onExcluded: 'next', before: ['03-31'], after: ['03-31', '04-01'], ran: '04-01 04-30' },
  ] as const)('a month is billed once when $before becomes $after afterwards', async (row) => {
    const { replace, runs, runUntil } = await monthEnd(closedOn(...row.before), row.onExcluded);
    await runUntil(1);
    await replace(closedOn(...row.after));
    await runUntil(2);
    expect(days(runs)).toBe(row.ran);
  });

  test('a month is still billed when its fire moves into the past', async () => {
    const { replace, runs, wakeAt, clock } = await monthEnd(closedOn(), 'previous');
    await wakeAt('2030-03-30T12:00Z');
    await replace(closedOn('03-31'));
    await clock.advance(0);
    expect(days(runs)).toBe('03-30');
  });

  test('one in use cannot be deleted', async () => {
    const { scheduler } = await monthEnd(closedOn());
    await expect(scheduler.deleteCalendar('bank')).rejects.toMatchObject({ code: 'CALENDAR_IN_USE' });
    await scheduler.deleteJob(JOB.name);
    expect(await scheduler.deleteCalendar('bank')).toBe(true);
  });

  test('a trigger that its calendar leaves no time is refused', async () => {
    await expect(monthEnd({ exclude: [{ between: ['08:00', '10:00'] }] }, 'next')).rejects.toMatchObject({
      code: 'NEVER_FIRES',
    });
  });
});
