import { expect, test } from 'vitest';
import type { Page, TriggerFilter } from 'escapement';
import { at, onEachStore } from './support/harness.js';

async function allPages<T>(list: (cursor: string | undefined) => Promise<Page<T>>): Promise<T[][]> {
  const pages: T[][] = [];
  let cursor: string | undefined;
  do {
    const page = await list(cursor);
    pages.push(page.items);
    cursor = page.cursor;
  } while (cursor !== undefined);
  return pages;
}

onEachStore((setUp) => {
  async function populated() {
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { fail: () => Promise.reject(new Error('no')) } });
    const jobs = [
      { name: 'a', group: 'one', type: 'note' },
      { name: 'b', group: 'one', type: 'fail' },
      { name: 'c', group: 'one two', type: 'note' },
      { name: '报表/<d>', group: 'two', type: 'note' },
    ];
    for (const [index, job] of jobs.entries())
      await scheduler.scheduleJob(job, { every: '1h', startAt: at(`09:0${index}`) });
    await clock.advance('5m');
    await scheduler.pauseJob({ name: 'c', group: 'one two' });
    return scheduler;
  }

  test('jobs and triggers are filtered', async () => {
    const scheduler = await populated();
    const names = async (page: Promise<Page<{ name: string }>>) => (await page).items.map(({ name }) => name).join();
    expect(await names(scheduler.listJobs({ group: 'one' }))).toBe('a,b');
    expect(await names(scheduler.listJobs({ type: 'note', state: 'active' }))).toBe('a,报表/<d>');
    expect(await names(scheduler.listJobs({ state: 'paused' }))).toBe('c');
    expect(await names(scheduler.listTriggers({ group: 'one', type: 'fail' }))).toBe('b');
    expect(await names(scheduler.listTriggers({ job: { name: 'a', group: 'one' } }))).toBe('a');
    expect(await names(scheduler.listTriggers({ state: 'scheduled' }))).toBe('a,b,报表/<d>');
  });

  test('runs are filtered, newest first', async () => {
    const scheduler = await populated();
    const names = async (filter: object) => (await scheduler.listRuns(filter)).items.map(({ job }) => job.name).join();
    expect(await names({})).toBe('报表/<d>,c,b,a');
    expect(await names({ group: 'one' })).toBe('b,a');
    expect(await names({ status: 'failed' })).toBe('b');
    expect(await names({ type: 'note', status: 'succeeded', group: 'one' })).toBe('a');
  });

  test('pages cover every item once, and the last has no cursor', async () => {
    const scheduler = await populated();
    const sizes = (pages: unknown[][]) => [
      pages.map((page) => page.length),
      new Set(pages.flat().map((item) => JSON.stringify(item))).size,
    ];
    expect(sizes(await allPages((cursor) => scheduler.listJobs({ limit: 2, cursor })))).toEqual([[2, 2], 4]);
    expect(sizes(await allPages((cursor) => scheduler.listTriggers({ limit: 2, type: 'note', cursor })))).toEqual([
      [2, 1],
      3,
    ]);
    expect(sizes(await allPages((cursor) => scheduler.listRuns({ limit: 3, cursor })))).toEqual([[3, 1], 4]);
  });

  test('triggers with a run going on or a retry waiting are listed as running, and the others as scheduled', async () => {
    const { started, clock } = setUp();
    const jobs = { slow: () => clock.sleep('1m'), fail: () => Promise.reject(new Error('no')) };
    const scheduler = await started({ jobs });
    for (const [index, type] of ['fail', 'slow', 'note', 'fail', 'fail', 'fail', 'slow', 'note'].entries()) {
      await scheduler.scheduleJob({ name: `t${index}`, type, retry: { attempts: 2, backoff: '1m' } }, { every: '1h' });
    }
    await scheduler.triggerJob('t1');
    await clock.advance('1s');
    await scheduler.pauseTrigger('t4');
    const names = async (filter: TriggerFilter) =>
      (await allPages((cursor) => scheduler.listTriggers({ ...filter, limit: 2, cursor }))).map((page) =>
        page.map(({ name }) => name).join(),
      );

    expect(await names({ state: 'running' })).toEqual(['t0,t1', 't3,t5', 't6']);
    expect(await names({ state: 'running', type: 'slow', group: 'DEFAULT' })).toEqual(['t1,t6']);
    expect(await names({ state: 'running', job: 't5' })).toEqual(['t5']);
    expect(await names({ state: 'scheduled' })).toEqual(['t2,t7']);
    await clock.advance('1m');
  });

  test('what is missing reads as undefined', async () => {
    const scheduler = await setUp().open();
    const found = [scheduler.getJob('x'), scheduler.getTrigger('x'), scheduler.getCalendar('x'), scheduler.getRun(1)];
    expect(await Promise.all(found)).toEqual([undefined, undefined, undefined, undefined]);
  });
});
