import { expect, test } from 'vitest';
import type { JobFilter, Scheduler, UpcomingFire } from 'escapement';
import { at, clockTime, onEachStore } from './support/harness.js';

const brief = (fires: UpcomingFire[]): string[] =>
  fires.map(({ trigger, dueAt }) => `${trigger.name} ${clockTime(dueAt)}`);

const fail = (): never => {
  throw new Error('No.');
};

/** The names that each call found, following the cursor to the end. */
async function searchPages(scheduler: Scheduler, filter: JobFilter): Promise<string[][]> {
  const pages: string[][] = [];
  let cursor: string | undefined;
  do {
    const page = await scheduler.listJobs({ ...filter, cursor });
    pages.push(page.items.map(({ name }) => name));
    ({ cursor } = page);
  } while (cursor !== undefined);
  return pages;
}

onEachStore((setUp) => {
  test('upcoming fires are merged across types, priorities and capped jobs, without what is paused', async () => {
    const scheduler = await setUp().open({ jobs: {} });
    const once = (name: string, time: string, priority = 5) => ({ name, at: at(time), priority });
    await scheduler.scheduleJob({ name: 'a', type: 'x' }, [once('a1', '09:50', 10), once('a2', '09:10', 1)]);
    await scheduler.scheduleJob({ name: 'b', type: 'y', concurrency: 1 }, [once('b1', '09:20'), once('b2', '09:30')]);
    await scheduler.scheduleJob({ name: 'c', type: 'z' }, [once('c1', '09:40'), once('c2', '2030-01-09T09:00')]);
    await scheduler.scheduleJob({ name: 'd', type: 'x', paused: true }, once('d1', '09:05'));

    expect(brief(await scheduler.listUpcoming())).toEqual(['a2 09:10', 'b1 09:20', 'b2 09:30', 'c1 09:40', 'a1 09:50']);
    expect(brief(await scheduler.listUpcoming({ limit: 2 }))).toEqual(['a2 09:10', 'b1 09:20']);
    expect(brief(await scheduler.listUpcoming({ within: '10m' }))).toEqual(['a2 09:10']);
    await scheduler.pauseAll();
    expect(await scheduler.listUpcoming()).toEqual([]);
  });

  test('later times follow the calendar, and are thinned when they are dense', async () => {
    const scheduler = await setUp().open();
    await scheduler.addCalendar('evening', { exclude: [{ between: ['17:00', '19:00'] }] });
    await scheduler.scheduleJob({ name: 'few', type: 'note' }, { cron: '0 */6 * * *', calendar: 'evening' });
    await scheduler.scheduleJob({ name: 'many', type: 'note' }, { every: '1s', startAt: at('09:00:01') });

    const [many, few] = await scheduler.listUpcoming();

    expect(few?.later.map(clockTime)).toEqual(['00:00', '06:00']);
    expect(many?.later.slice(0, 3).map(clockTime)).toEqual(['09:00:02', '09:15', '09:30']);
    expect(many?.later).toHaveLength(97);
  });

  test('a fire is late when no node has its type, or it waits for a run, and a retry comes up', async () => {
    const { clock, open, started } = setUp();
    let release = (): void => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    const scheduler = await started({ jobs: { fail, slow: () => held } });
    const client = await open({ jobs: {} });
    await client.scheduleJob({ name: 'orphan', type: 'gone' }, { at: at('09:00:01') });
    await client.scheduleJob({ name: 'overlap', type: 'slow' }, { every: '2s' });
    await client.scheduleJob({ name: 'capped', type: 'slow', concurrency: 1 }, [
      { at: at('09:00') },
      { at: at('09:00:03') },
    ]);
    await client.scheduleJob(
      { name: 'flaky', type: 'fail', retry: { attempts: 2, backoff: '1h' } },
      { at: at('09:00') },
    );
    await clock.advance('4s');

    const [late, upcoming] = [await scheduler.listUpcoming({ late: true }), await scheduler.listUpcoming()];
    release();

    expect(brief(late)).toEqual(['orphan 09:00:01', 'overlap 09:00:02', 'capped#2 09:00:03']);
    expect(upcoming).toMatchObject([{ trigger: { name: 'flaky' }, attempt: 2, dueAt: at('10:00'), later: [] }]);
  });

  test('runs are counted by status in the period in which they started', async () => {
    const { clock, started } = setUp();
    const scheduler = await started({ jobs: { fail } });
    expect(await scheduler.countRuns({ periods: 1 })).toMatchObject([{ counts: { succeeded: 0 } }]);
    await scheduler.scheduleJob({ name: 'good', type: 'note' }, { every: '1s', times: 7 });
    await scheduler.scheduleJob({ name: 'bad', type: 'fail' }, { cron: '4,9 * * * * ?' });
    await clock.advance('9s');

    const periods = await scheduler.countRuns({ every: '2s', periods: 4 });

    expect(periods.map(({ from, counts }) => [clockTime(from), counts.succeeded, counts.failed])).toEqual([
      ['09:00:02', 2, 0],
      ['09:00:04', 2, 1],
      ['09:00:06', 1, 0],
      ['09:00:08', 0, 1],
    ]);
  });

  test('groups are those with a job or a pause, page by page', async () => {
    const scheduler = await setUp().open();
    const keys = [...Array.from({ length: 40 }, (_, index) => ['a', `${index}`]), ['a b', 'x'], ['c', 'x']];
    await Promise.all(keys.map(([group, name = '']) => scheduler.addJob({ group, name, type: 'note' })));
    for (const group of ['b', 'c']) await scheduler.pauseGroup(group);

    const first = await scheduler.listGroups({ limit: 3 });

    expect(first.items).toEqual([
      { name: 'a', paused: false },
      { name: 'a b', paused: false },
      { name: 'b', paused: true },
    ]);
    expect(await scheduler.listGroups({ cursor: first.cursor })).toEqual({ items: [{ name: 'c', paused: true }] });
  });

  test('a search finds text in the key, type or description, in any case', async () => {
    const scheduler = await setUp().open({ jobs: {} });
    await scheduler.addJob({ group: 'billing', name: 'Übertrag 100%', type: 'transfer' });
    await scheduler.addJob({ name: 'close', type: 'note', description: '每日对账' });
    const found = async (search: string): Promise<string[]> => (await searchPages(scheduler, { search })).flat();

    for (const search of ['ÜBER', 'billing/ü', 'ansf', '%', 'Übertrag*'])
      expect(await found(search)).toEqual(['Übertrag 100%']);
    expect(await found('对账')).toEqual(['close']);
    for (const search of ['_', 'description', 'lose*']) expect(await found(search)).toEqual([]);
  });

  test('among many jobs a search goes on by its cursor, while the start of a name is found at once', async () => {
    const scheduler = await setUp().open();
    const jobs = Array.from({ length: 5200 }, (_, index) => ({
      group: `g${index % 2}`,
      name: `n${1000 + index}`,
      type: 'note',
    }));
    await Promise.all(jobs.map((job) => scheduler.addJob(job)));

    expect(await searchPages(scheduler, { search: '6199' })).toEqual([[], ['n6199']]);
    expect(await searchPages(scheduler, { search: 'n6199*' })).toEqual([['n6199']]);
    expect((await searchPages(scheduler, { search: 'n300*', limit: 4 })).flat()).toEqual(
      [0, 2, 4, 6, 8, 1, 3, 5, 7, 9].map((digit) => `n300${digit}`),
    );
  });

  test("a job's activity is its first triggers and latest runs", async () => {
    const { clock, started } = setUp();
    const scheduler = await started();
    await scheduler.scheduleJob(
      { name: 'busy', type: 'note' },
      Array.from({ length: 6 }, () => ({ every: '1s' })),
    );
    await clock.advance('1s');

    const [none, busy] = await scheduler.getActivity(['none', 'busy']);

    expect(none).toMatchObject({ job: { name: 'none' }, triggers: [], moreTriggers: false, runs: [] });
    expect([busy?.triggers.length, busy?.moreTriggers]).toEqual([5, true]);
    expect(busy?.runs).toEqual((await scheduler.listRuns({ limit: 10 })).items);
  });

  test('a job with many triggers does not crowd out those of the next', async () => {
    const scheduler = await setUp().open();
    const counts = { a: 1, b: 21, c: 4, d: 2 };
    for (const [name, length] of Object.entries(counts)) {
      await scheduler.scheduleJob(
        { name, type: 'note' },
        Array.from({ length }, () => ({ every: '1h' })),
      );
    }

    const activity = await scheduler.getActivity(['d', 'c', 'b', 'a']);

    expect(activity.map(({ triggers }) => triggers.length)).toEqual([2, 4, 5, 1]);
  });

  test('the status has the types of this scheduler and of every node', async () => {
    const { open, started } = setUp();
    await started({ nodeId: 'worker', jobs: { fail } });
    const scheduler = await open({ jobs: { mine: fail }, zone: 'Asia/Tokyo' });

    expect(await scheduler.getStatus()).toEqual({
      now: at('09:00'),
      zone: 'Asia/Tokyo',
      pausedSince: null,
      jobTypes: [
        { name: 'fail', nodes: ['worker'] },
        { name: 'mine', nodes: [] },
        { name: 'note', nodes: ['worker'] },
      ],
    });
  });
});
