import { expect, test } from 'vitest';
import type { Declaration, Scheduler, SyncEntry, Trigger } from 'escapement';
import { at, onEachStore } from './support/harness.js';
import { faultyNode } from './support/mishaps.js';

const entry = (name: string, ...triggers: Trigger[]) => ({ name, type: 'note', triggers });
const declaring = (...triggers: Trigger[]): Declaration => ({ jobs: [entry('report', ...triggers)] });
const quarterPast = declaring({ cron: '15 * * * *' });

const names = (entries: SyncEntry[]) => entries.map(({ kind, name }) => `${kind} ${name}`);
const jobNames = async (scheduler: Scheduler) => (await scheduler.listJobs()).items.map((job) => job.name);

onEachStore((setUp) => {
  test('declaring again changes nothing, and keeps an overdue fire', async () => {
    const { started, clock, times } = setUp();
    const before = await started();
    expect(names((await before.sync(declaring({ every: '1m' }))).added)).toEqual(['job report', 'trigger report']);
    await clock.advance();
    await before.shutdown();
    clock.jump(at('09:01:20'));

    const result = await (await started()).sync(declaring({ every: '1m' }));
    await clock.advance('1m');
    expect(result).toEqual({ added: [], changed: [], removed: [], retiring: [], invalid: [] });
    expect(times()).toEqual(['09:00', '09:01', '09:02']);
  });

  test('a changed expression replaces the old schedule', async () => {
    const { started, clock, times } = setUp('09:01');
    const scheduler = await started();
    await scheduler.sync(declaring({ cron: '25 * * * *' }));
    expect(names((await scheduler.sync(declaring({ cron: '*/15 * * * *' }))).changed)).toEqual(['trigger report']);
    await clock.advance('45m');
    expect(times()).toEqual(['09:15', '09:30', '09:45']);
  });

  test("an operator's edit stays, and shows, until that entry changes in code", async () => {
    const scheduler = await setUp().open();
    await scheduler.sync(quarterPast);
    await scheduler.rescheduleJob('report', { cron: '20 * * * *' });
    await scheduler.sync(quarterPast);
    expect(await scheduler.getTrigger('report')).toMatchObject({
      nextFireAt: at('09:20'),
      edited: true,
      owner: 'default',
    });

    await scheduler.sync(declaring({ cron: '30 * * * *' }));
    expect(await scheduler.getTrigger('report')).toMatchObject({ nextFireAt: at('09:30'), edited: false });
  });

  test.each(['pauseJob', 'pauseTrigger'] as const)('%s outlives any declaration', async (pause) => {
    const { started, clock, times } = setUp();
    const scheduler = await started();
    await scheduler.sync(quarterPast);
    await scheduler[pause]('report');
    await scheduler.sync(quarterPast);
    await scheduler.sync({ jobs: [{ ...entry('report', { cron: '30 * * * *' }), description: 'New.' }] });
    await clock.advance('1h');
    expect(times()).toEqual([]);
  });

  test('a pause that code declared ends when code drops it, or when an operator resumes', async () => {
    const scheduler = await setUp().open();
    const both = (paused?: true) => ({ jobs: ['a', 'b'].map((name) => ({ ...entry(name, { every: '1h' }), paused })) });
    const pauses = async () => (await scheduler.listJobs()).items.map((job) => job.paused);
    await scheduler.sync(both(true));
    await scheduler.resumeJob('a');
    await scheduler.sync(both(true));
    expect(await pauses()).toEqual([false, true]);
    await scheduler.sync(both());
    expect(await pauses()).toEqual([false, false]);
  });

  test('a finished trigger does not fire again, unless its new definition has times left', async () => {
    const { started, clock, times } = setUp();
    const scheduler = await started();
    const once = { name: 'once', at: at('09:05') };
    for (const triggers of [
      [once, { every: '1m', times: 2 }],
      [once, { every: '1m', times: 2 }],
      [
        { ...once, priority: 9 },
        { every: '1m', times: 2, description: 'Twice.' },
      ],
      [
        { ...once, at: at('09:35') },
        { every: '1m', times: 2 },
      ],
    ]) {
      await scheduler.sync(declaring(...triggers));
      await clock.advance('10m');
    }
    expect(times()).toEqual(['09:00', '09:01', '09:05', '09:35']);
  });

  test("what is no longer declared is removed, within its owner's scope alone", async () => {
    const scheduler = await setUp().open();
    const calendars = { closed: { exclude: [{ dates: ['2030-12-25'] }] } };
    await scheduler.sync({ jobs: [entry('old', { every: '1h', calendar: 'closed' }), entry('kept')], calendars });
    await scheduler.sync({ jobs: [entry('theirs')] }, { owner: 'billing' });
    await scheduler.addJob({ name: 'by-hand', type: 'note' });

    const { removed } = await scheduler.sync({}, { keep: { jobs: ['kept'] } });
    expect(names(removed)).toEqual(['trigger old', 'job old', 'calendar closed']);
    expect(await jobNames(scheduler)).toEqual(['by-hand', 'kept', 'theirs']);
  });

  test.each(['shuts down', 'dies'])('in a rolling deploy, a dropped job stays until the old node %s', async (end) => {
    const world = setUp();
    const old = await faultyNode(world, { lease: '2s' });
    await old.scheduler.sync({ jobs: [entry('dropped', { every: '1h' }), entry('kept')] });
    const next = await world.open({ lease: '2s' });
    const { retiring } = await next.sync({ jobs: [entry('kept')] });
    await next.start();
    await world.clock.advance('3s');
    expect(names(retiring)).toEqual(['job dropped', 'trigger dropped']);
    expect(await jobNames(next)).toEqual(['dropped', 'kept']);

    if (end === 'dies') old.kill();
    else await old.scheduler.shutdown();
    await world.clock.advance('3s');
    expect(await jobNames(next)).toEqual(['kept']);
  });

  test('one fault refuses the whole declaration, unless skipInvalid leaves that entry as it was', async () => {
    const scheduler = await setUp().open();
    await scheduler.sync(quarterPast);
    const faulty = { jobs: [entry('new'), entry('report', { cron: '61 * * * *' })] };
    const fault = { code: 'INVALID_CRON', field: 'jobs[1].triggers[0].cron' };
    await expect(scheduler.sync(faulty)).rejects.toMatchObject(fault);
    expect(await jobNames(scheduler)).toEqual(['report']);

    expect((await scheduler.sync(faulty, { skipInvalid: true })).invalid).toMatchObject([fault]);
    expect(await jobNames(scheduler)).toEqual(['new', 'report']);
    expect((await scheduler.getTrigger('report'))?.nextFireAt).toEqual(at('09:15'));
  });

  test('nodes that start together declare each entry once', async () => {
    const { open } = setUp();
    const schedulers = [await open(), await open(), await open()];
    const results = await Promise.all(schedulers.map((scheduler) => scheduler.sync(quarterPast)));
    expect(names(results.flatMap(({ added }) => added))).toEqual(['job report', 'trigger report']);
  });
});
