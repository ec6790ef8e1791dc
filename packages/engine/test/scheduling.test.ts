import { expect, test } from 'vitest';
import type { JobContext } from 'escapement';
import { at, onEachStore, statuses } from './support/harness.js';

const report = { name: 'report', type: 'note' };
const key = (name: string, group = 'DEFAULT') => ({ name, group });

onEachStore((setUp) => {
  test('nothing runs before start, and what is due runs after it', async () => {
    const { open, clock, times } = setUp();
    const scheduler = await open();
    await scheduler.scheduleJob(report, { at: at('09:00:10') });
    await clock.advance('30s');
    expect(times()).toEqual([]);

    await scheduler.start();
    await clock.advance();
    expect(times()).toEqual(['09:00:10']);
  });

  test.each([
    { trigger: { at: '2030-01-07T09:20' }, runs: ['09:20'] },
    { trigger: { at: '2030-01-07T17:20', zone: 'Asia/Shanghai' }, runs: ['09:20'] },
    { trigger: { every: '25m' }, runs: ['09:00', '09:25', '09:50'] },
    { trigger: { every: '5m', times: 2, startAt: at('09:30') }, runs: ['09:30', '09:35'] },
    { trigger: { every: '10m', endAt: at('09:20') }, runs: ['09:00', '09:10', '09:20'] },
    { trigger: { cron: '0 0/30 * * * ?' }, runs: ['09:00', '09:30', '10:00'] },
    { trigger: { cron: '0 17 17 * * ?', zone: 'Asia/Shanghai' }, runs: ['09:17'] },
  ])('$trigger fires at $runs, each on time', async ({ trigger, runs }) => {
    const { started, clock, times } = setUp();
    const scheduler = await started();
    await scheduler.scheduleJob(report, trigger);
    await clock.advance('1h');

    expect(times()).toEqual(runs);
    for (const run of (await scheduler.listRuns()).items) expect(run.startedAt).toEqual(run.scheduledAt);
  });

  test('a fire is not a millisecond early', async () => {
    const { started, clock, times } = setUp();
    await (await started()).scheduleJob(report, { at: at('09:01') });
    await clock.advance(59_999);
    expect(times()).toEqual([]);
    await clock.advance(1);
    expect(times()).toEqual(['09:01']);
  });

  test('on the real clock, a fire that is claimed ahead of its time does not start before it', async () => {
    const earliness: number[] = [];
    const measure = ({ scheduledAt }: JobContext) => earliness.push(scheduledAt.getTime() - Date.now());
    const scheduler = await setUp().started({ clock: { now: Date.now }, jobs: { measure } });
    const soon = Date.now() + 200;
    await scheduler.scheduleJob(
      { name: 'm', type: 'measure' },
      Array.from({ length: 10 }, (_, index) => ({ at: soon + 13 * index })),
    );
    await expect.poll(() => earliness.length, { timeout: 20_000 }).toBe(10);
    expect(Math.max(...earliness)).toBeLessThanOrEqual(0);
  });

  test('scheduleJob tells what it did, and a lone trigger takes the key of its job', async () => {
    const scheduler = await setUp().open();
    expect(await scheduler.scheduleJob({ ...report, group: 'ops' }, { cron: '0 12 * * *' })).toEqual({
      outcome: 'created',
      job: key('report', 'ops'),
      triggers: [{ key: key('report', 'ops'), outcome: 'created', nextFireAt: at('12:00') }],
      nextFireAt: at('12:00'),
    });
    expect(await scheduler.getTrigger(key('report', 'ops'))).toMatchObject({
      job: key('report', 'ops'),
      cron: '0 12 * * *',
      zone: 'UTC',
      state: 'scheduled',
      priority: 5,
      nextFireAt: at('12:00'),
    });
    expect(await scheduler.getJob('report')).toBeUndefined();
  });

  test('a run sees the data of its job under that of its trigger, as a private copy', async () => {
    const { started, clock } = setUp();
    const seen: unknown[] = [];
    const scheduler = await started({
      jobs: {
        spoil: ({ data }: { data: { list: string[] } }) => {
          seen.push(structuredClone(data));
          data.list.push('spoilt');
        },
      },
    });
    const data = { team: 'ops', list: ['a'] };
    const stored = scheduler.scheduleJob({ name: 'x', type: 'spoil', data }, { every: '1m', data: { team: 'dev' } });
    data.list.push('too late');
    await stored;
    await clock.advance('1m');
    expect(seen).toEqual([
      { team: 'dev', list: ['a'] },
      { team: 'dev', list: ['a'] },
    ]);
  });

  test('a trigger goes after its last fire, and with it a job that is not durable', async () => {
    const { started, clock } = setUp();
    const scheduler = await started();
    await scheduler.scheduleJob(report, [{ at: at('09:01') }, { at: at('09:02') }]);
    await scheduler.scheduleJob({ name: 'kept', type: 'note', durable: true }, { at: at('09:01') });

    await clock.advance('1m');
    expect((await scheduler.listTriggers()).items.map(({ name }) => name)).toEqual(['report#2']);
    expect(await scheduler.getJob('report')).toBeDefined();
    await clock.advance('1m');
    expect((await scheduler.listJobs()).items.map(({ name }) => name)).toEqual(['kept']);
    expect(await statuses(scheduler, 'report')).toEqual(['succeeded', 'succeeded']);
  });

  test('a schedule carries on after a restart, and the outage is one make-up run', async () => {
    const { started, clock, times, runs } = setUp();
    const first = await started();
    await first.scheduleJob(report, { cron: '0 * * * *' });
    await clock.advance('30m');
    await first.shutdown();

    clock.jump(at('12:30'));
    const second = await started();
    await clock.advance('30m');
    expect(times()).toEqual(['09:00', '12:00', '13:00']);
    expect(runs[1]).toMatchObject({ missed: 2, previousScheduledAt: at('09:00') });
    expect((await second.listRuns({ status: 'missed' })).items).toMatchObject([
      { scheduledAt: at('10:00'), missedUntil: at('11:00'), missed: 2 },
    ]);
  });

  test.each([
    { misfire: 'skip', runs: [] },
    { misfire: 'fire-once', runs: ['12:00'] },
    { misfire: 'fire-all', runs: ['10:00', '11:00', '12:00'] },
  ] as const)('after an outage, $misfire runs $runs', async ({ misfire, runs }) => {
    const { started, clock, times } = setUp('09:30');
    await (await started()).scheduleJob(report, { cron: '0 * * * *', misfire });
    clock.jump(at('12:30'));
    await clock.advance();
    expect(times()).toEqual(runs);
  });

  test('the higher priority goes first among fires that are due, and the older among equals', async () => {
    const { open, clock, runs } = setUp();
    const scheduler = await open({ concurrency: 1 });
    await scheduler.scheduleJob(report, [
      { name: 'low', at: at('08:00'), priority: 1 },
      { name: 'newer', at: at('08:30') },
      { name: 'older', at: at('08:10') },
      { name: 'high', at: at('08:59'), priority: 10 },
      { name: 'not due', at: at('09:01'), priority: 10 },
    ]);
    await scheduler.start();
    await clock.advance();
    expect(runs.map((run) => run.trigger.name)).toEqual(['high', 'older', 'newer', 'low']);
  });

  test('a node runs no more at once than its concurrency, and loses none of the rest', async () => {
    const { started, clock } = setUp();
    let [now, most, done] = [0, 0, 0];
    const slow = async () => {
      most = Math.max(most, ++now);
      await clock.sleep('1s');
      [now, done] = [now - 1, done + 1];
    };
    const scheduler = await started({ concurrency: 4, jobs: { slow } });
    await scheduler.scheduleJob(
      { name: 'slow', type: 'slow' },
      Array.from({ length: 10 }, () => ({ at: clock.now() })),
    );
    await clock.advance('3s');
    expect({ most, done }).toEqual({ most: 4, done: 10 });
  });

  test('standby starts nothing until the next start', async () => {
    const { started, clock, times } = setUp();
    const scheduler = await started();
    await scheduler.scheduleJob(report, { every: '1m' });
    await clock.advance();
    await scheduler.standby();
    await clock.advance('90s');
    expect(times()).toEqual(['09:00']);

    await scheduler.start();
    await clock.advance();
    expect(times()).toEqual(['09:00', '09:01']);
  });

  test('a client needs no job types, and a running scheduler takes up its jobs at once', async () => {
    const { started, open, clock, times } = setUp();
    await started();
    const client = await open({ jobs: {} });
    await client.scheduleJob(report, { at: at('09:00:01') });
    await clock.advance('1s');
    expect(times()).toEqual(['09:00:01']);
  });

  test('triggerJob runs once with its own data, even a paused job', async () => {
    const { started, clock, runs } = setUp();
    const scheduler = await started();
    await scheduler.addJob({ ...report, data: { a: 1, b: 1 }, paused: true });
    await scheduler.pauseAll();
    const { fireId } = await scheduler.triggerJob('report', { b: 2 });
    expect((await scheduler.listTriggers()).items).toEqual([]);
    await clock.advance('1h');
    expect(runs).toMatchObject([{ fireId, data: { a: 1, b: 2 }, trigger: { group: 'MANUAL' } }]);
  });

  test('a run is recorded with its times, outcome, result and error', async () => {
    const { started, clock } = setUp();
    const jobs = {
      answer: async () => (await clock.sleep('2s'), { rows: 42 }),
      fail: () => Promise.reject(new RangeError('too far', { cause: new Error('why') })),
    };
    const scheduler = await started({ jobs, nodeId: 'one' });
    await scheduler.scheduleJob({ name: 'a', type: 'answer' }, { at: at('09:01') });
    await scheduler.scheduleJob({ name: 'f', type: 'fail' }, { at: at('09:02') });
    await clock.advance('61s');
    expect((await scheduler.listRuns()).items).toMatchObject([{ status: 'running', finishedAt: null }]);

    await clock.advance('1m');
    expect((await scheduler.listRuns()).items).toMatchObject([
      { status: 'failed', error: { name: 'RangeError', message: 'too far', cause: { message: 'why' } } },
      {
        status: 'succeeded',
        job: key('a'),
        node: 'one',
        attempt: 1,
        startedAt: at('09:01'),
        finishedAt: at('09:01:02'),
        result: { rows: 42 },
      },
    ]);
  });

  test('calls made together share a commit, in order, and one that is refused harms no other', async () => {
    const scheduler = await setUp().open();
    const soon = { at: at('10:00') };
    const outcomes = await Promise.allSettled([
      scheduler.scheduleJob({ name: 'a', type: 'note' }, soon),
      scheduler.scheduleJob({ name: 'a', type: 'note' }, soon),
      scheduler.scheduleJob({ name: 'b', type: 'note' }, [soon, { cron: 'nonsense' }]),
      scheduler.scheduleJob({ name: 'c', type: 'note' }, soon),
      scheduler.unscheduleJob('c'),
      scheduler.scheduleJob({ name: 'c', type: 'note' }, { at: at('11:00') }),
    ]);
    expect(outcomes.map(({ status }) => status[0]).join('')).toBe('frrfff');
    expect((await scheduler.listJobs()).items.map(({ name }) => name)).toEqual(['a', 'c']);
    expect((await scheduler.listTriggers()).items.map(({ nextFireAt }) => nextFireAt)).toEqual([
      at('10:00'),
      at('11:00'),
    ]);
  });
});
