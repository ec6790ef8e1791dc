import { expect, test } from 'vitest';
import { at, onEachStore } from './support/harness.js';

const report = { name: 'report', type: 'note' };
const hourly = { cron: '0 * * * *' };

onEachStore((setUp) => {
  test('ifExists decides what a second add does', async () => {
    const scheduler = await setUp('09:30').open();
    await scheduler.scheduleJob({ ...report, data: { a: 1, b: 2 } }, hourly);
    const again = async (cron: string, ifExists?: 'keep' | 'replace') => {
      const stored = await scheduler.scheduleJob({ ...report, data: { b: 2, a: 1 } }, { cron }, { ifExists });
      return [stored.outcome, stored.nextFireAt];
    };

    await expect(again('45 * * * *')).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
    expect(await again('45 * * * *', 'keep')).toEqual(['kept', at('10:00')]);
    expect(await again('0 * * * *', 'replace')).toEqual(['unchanged', at('10:00')]);
    expect(await again('45 * * * *', 'replace')).toEqual(['replaced', at('09:45')]);
    expect((await scheduler.listTriggers()).items).toHaveLength(1);
  });

  test('replacing an unchanged schedule keeps its overdue fire', async () => {
    const { open, clock, times } = setUp();
    const scheduler = await open();
    const declare = () => scheduler.scheduleJob(report, { every: '1h' }, { ifExists: 'replace' });
    await declare();
    clock.jump(at('10:20'));
    await declare();
    await scheduler.start();
    await clock.advance('40m');
    expect(times()).toEqual(['10:00', '11:00']);
  });

  test('replacing a list of unnamed triggers leaves none of the old ones behind', async () => {
    const scheduler = await setUp().open();
    await scheduler.scheduleJob(report, [hourly, { cron: '10 * * * *' }, { cron: '20 * * * *' }]);
    await scheduler.scheduleJob(report, [{ cron: '30 * * * *' }], { ifExists: 'replace' });
    expect((await scheduler.listTriggers()).items).toMatchObject([{ name: 'report', cron: '30 * * * *' }]);
  });

  test('rescheduleJob takes effect at once, keeps what is not given, and repeats no time', async () => {
    const { started, clock, times } = setUp();
    const scheduler = await started();
    await scheduler.scheduleJob(report, { every: '1h', times: 9, priority: 7, data: { a: 1 } });
    await clock.advance();

    const changed = await scheduler.rescheduleJob('report', { cron: '*/20 * * * *' });
    expect(changed).toMatchObject({ priority: 7, data: { a: 1 }, nextFireAt: at('09:20') });
    expect(changed).not.toHaveProperty('times');
    await clock.advance('45m');
    expect(times()).toEqual(['09:00', '09:20', '09:40']);
    expect(await scheduler.rescheduleJob('report', { priority: null })).toMatchObject({
      priority: 5,
      nextFireAt: at('10:00'),
    });
  });

  test('a reschedule that leaves no time is refused, and the trigger stays', async () => {
    const scheduler = await setUp('09:30').open();
    await scheduler.scheduleJob(report, hourly);
    await expect(scheduler.rescheduleJob('report', { endAt: at('09:45') })).rejects.toMatchObject({
      code: 'NEVER_FIRES',
    });
    expect(await scheduler.getTrigger('report')).toMatchObject({ nextFireAt: at('10:00') });
  });

  test('updateJob changes the data and the type of the next run', async () => {
    const { started, clock, runs } = setUp('09:30');
    const others: unknown[] = [];
    const scheduler = await started({ jobs: { other: ({ data }) => others.push(data) } });
    await scheduler.scheduleJob({ ...report, description: 'stays', data: { a: 1 } }, hourly);
    expect(await scheduler.updateJob('report', { type: 'other', data: { b: 2 } })).toMatchObject({
      description: 'stays',
    });
    await clock.advance('1h');
    expect({ runs, others }).toEqual({ runs: [], others: [{ b: 2 }] });
  });

  test('removing tells whether there was anything, and what is removed fires no more', async () => {
    const { started, clock, runs } = setUp('09:30');
    const scheduler = await started();
    for (const name of ['a', 'b', 'c']) await scheduler.scheduleJob({ name, type: 'note' }, hourly);
    for (const name of ['d', 'e']) await scheduler.scheduleJob({ name, group: 'g', type: 'note' }, hourly);

    const remove = () =>
      Promise.all([scheduler.deleteJob('a'), scheduler.unscheduleJob('b'), scheduler.deleteGroup('g')]);
    expect(await remove()).toEqual([true, true, true]);
    expect(await remove()).toEqual([false, false, false]);
    await clock.advance('1h');
    expect(runs.map((run) => run.job.name)).toEqual(['c']);
    expect((await scheduler.listJobs()).items.map(({ name }) => name)).toEqual(['c']);
  });

  test('a job with more triggers than a page is paused and deleted whole', async () => {
    const scheduler = await setUp().open();
    await scheduler.addJob(report);
    await scheduler.addTrigger(
      'report',
      Array.from({ length: 2100 }, () => ({ at: at('10:00') })),
    );
    await scheduler.pauseJob('report');
    expect((await scheduler.listTriggers({ state: 'paused', limit: 5000 })).items).toHaveLength(2100);
    await scheduler.deleteJob('report');
    expect((await scheduler.listTriggers()).items).toEqual([]);
  });

  const pauses = [
    { pause: 'pauseTrigger', resume: 'resumeTrigger', target: ['report'] },
    { pause: 'pauseJob', resume: 'resumeJob', target: ['report'] },
    { pause: 'pauseGroup', resume: 'resumeGroup', target: ['DEFAULT'] },
    { pause: 'pauseAll', resume: 'resumeAll', target: [] },
  ] as const;
  const cases = [
    { what: 'skips recurring times', trigger: hourly, catchUp: false, next: '13:00', runs: ['13:00'] },
    { what: 'can catch up', trigger: hourly, catchUp: true, next: '10:00', runs: ['12:00', '13:00'] },
    {
      what: 'fires an interval that has one time only',
      trigger: { every: '1h', times: 1, startAt: at('10:00') },
      catchUp: false,
      next: '10:00',
      runs: ['10:00'],
    },
    {
      what: 'fires a one-off',
      trigger: { at: at('10:00'), misfire: 'skip' },
      catchUp: false,
      next: '10:00',
      runs: ['10:00'],
    },
  ] as const;

  test.each(pauses.flatMap((pause) => cases.map((row) => ({ ...pause, ...row }))))('$resume $what', async (row) => {
    const { started, clock, times } = setUp('09:30');
    const scheduler = await started();
    await scheduler.scheduleJob(report, row.trigger);
    await Reflect.apply(scheduler[row.pause], scheduler, row.target);
    await clock.advance('3h');
    expect(times()).toEqual([]);
    expect((await scheduler.listTriggers({ state: 'paused' })).items).toMatchObject([
      { state: 'paused', nextFireAt: null },
    ]);

    await Reflect.apply(scheduler[row.resume], scheduler, [...row.target, { catchUp: row.catchUp }]);
    expect(await scheduler.getTrigger('report')).toMatchObject({ state: 'scheduled', nextFireAt: at(row.next) });
    await clock.advance('30m');
    expect(times()).toEqual(row.runs);
  });

  test('each pause is its own record, and a paused group holds jobs that join it later', async () => {
    const { started, clock, times } = setUp('09:30');
    const scheduler = await started();
    await scheduler.pauseGroup('DEFAULT');
    await scheduler.scheduleJob(report, hourly);
    await scheduler.pauseJob('report');
    expect(await scheduler.getJob('report')).toMatchObject({ pausedBy: ['job', 'group'] });

    await scheduler.resumeGroup('DEFAULT');
    await scheduler.resumeAll();
    await clock.advance('1h');
    await scheduler.resumeJob('report');
    await clock.advance('1h');
    expect(times()).toEqual(['11:00']);
  });

  test('a pause drops only the times inside it, not those owed from before', async () => {
    const { open, clock, times } = setUp('09:30');
    const scheduler = await open();
    await scheduler.scheduleJob(report, { ...hourly, misfire: 'fire-all' });
    clock.jump(at('11:30'));
    await scheduler.pauseJob('report');
    clock.jump(at('13:30'));
    await scheduler.resumeJob('report');
    await scheduler.start();
    await clock.advance('30m');
    expect(times()).toEqual(['10:00', '11:00', '14:00']);
  });

  test('replacing a job keeps its pause', async () => {
    const scheduler = await setUp().open();
    await scheduler.scheduleJob(report, hourly);
    await scheduler.pauseJob('report');
    await scheduler.scheduleJob({ ...report, paused: false, data: { a: 1 } }, { every: '1m' }, { ifExists: 'replace' });
    expect(await scheduler.getTrigger('report')).toMatchObject({ every: '1m', state: 'paused' });
  });
});
