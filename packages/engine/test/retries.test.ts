import { expect, test } from 'vitest';
import { type JobContext, NonRetryableError } from 'escapement';
import { at, clockTime, onEachStore, statuses } from './support/harness.js';
import { history, stubbornlyTaking, taking, timeline } from './support/mishaps.js';

const bill = { name: 'bill', type: 'work' };
const now = { at: at('09:00') };
const twice = { attempts: 2, backoff: '1m' };

function fail(): never {
  throw new Error('The bank is closed.');
}

const failOnce = ({ attempt }: JobContext) => attempt > 1 || fail();

onEachStore((setUp) => {
  test.each([
    { retry: undefined, starts: ['09:00'] },
    { retry: { attempts: 3, backoff: '1m' }, starts: ['09:00', '09:01', '09:02'] },
    { retry: { attempts: 4 }, starts: ['09:00', '09:00:01', '09:00:03', '09:00:07'] },
    {
      retry: { attempts: 4, backoff: { initial: '1m', factor: 3, max: '5m' } },
      starts: ['09:00', '09:01', '09:04', '09:09'],
    },
  ])('with retry $retry, one fire is tried at $starts', async ({ retry, starts }) => {
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { work: fail } });
    await scheduler.scheduleJob({ ...bill, retry }, now);
    await clock.advance('1h');

    const runs = await history(scheduler);
    expect(runs.map((run) => clockTime(run.startedAt))).toEqual(starts);
    expect(runs.map((run) => run.attempt)).toEqual(starts.map((_, index) => index + 1));
    expect(runs.map((run) => run.retryAt)).toEqual([...starts.slice(1).map(at), null]);
    expect(new Set(runs.map((run) => run.fireId)).size).toBe(1);
    expect(await scheduler.getJob('bill')).toBeUndefined();
  });

  test('a waiting retry outlives a restart, holds no slot, and counts as unfinished', async () => {
    const { started, clock } = setUp();
    const before = await started({ jobs: { work: failOnce }, concurrency: 1 });
    await before.scheduleJob({ ...bill, retry: twice }, now);
    await before.scheduleJob({ name: 'other', type: 'note' }, { at: at('09:00:10') });
    await clock.advance('30s');
    expect((await before.getTrigger('bill'))?.state).toBe('running');
    await before.shutdown();

    const after = await started({ jobs: { work: failOnce } });
    await clock.advance('1m');
    expect(await timeline(after)).toEqual(['09:00 failed', '09:00:10 succeeded', '09:01 succeeded']);
  });

  test('a NonRetryableError ends the fire', async () => {
    class CardExpired extends NonRetryableError {}
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { work: () => Promise.reject(new CardExpired('Expired.')) } });
    await scheduler.scheduleJob({ ...bill, retry: twice }, now);
    await clock.advance('5m');
    expect(await history(scheduler)).toMatchObject([
      { status: 'failed', error: { message: 'Expired.' }, retryAt: null },
    ]);
  });

  test('whatever a job throws is recorded, and frees its slot', async () => {
    const { proxy: revoked, revoke } = Proxy.revocable({}, {});
    revoke();
    const cyclic = new Error('Cyclic.');
    cyclic.cause = cyclic;
    const thrown = [undefined, 'text', Symbol('odd'), revoked, cyclic, new Error('nul \0 and \ud800')];
    const { started, clock } = setUp();
    const work = ({ data }: JobContext) => Promise.reject(thrown[data.index as number]);
    const scheduler = await started({ jobs: { work }, concurrency: 1 });
    await scheduler.scheduleJob(
      bill,
      thrown.map((_, index) => ({ ...now, data: { index } })),
    );
    await clock.advance();

    expect((await history(scheduler)).map((run) => run.error?.message)).toEqual([
      'undefined',
      'text',
      'Symbol(odd)',
      'The job threw a value that cannot be read.',
      'Cyclic.',
      'nul \0 and \ud800',
    ]);
  });

  test.each(['pauseJob', 'pauseTrigger'] as const)('%s holds a waiting retry until the resume', async (pause) => {
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { work: failOnce } });
    await scheduler.scheduleJob({ ...bill, retry: twice }, now);
    await clock.advance();
    await scheduler[pause]('bill');
    await clock.advance('5m');
    await scheduler[pause === 'pauseJob' ? 'resumeJob' : 'resumeTrigger']('bill');
    await clock.advance();
    expect(await timeline(scheduler)).toEqual(['09:00 failed', '09:05 succeeded']);
  });

  test('removing a trigger drops its waiting retry, and lets its running attempt end', async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: fail, slow: taking(world, '1m') } });
    await scheduler.scheduleJob({ ...bill, retry: twice, durable: true }, now);
    await scheduler.scheduleJob({ name: 'slow', type: 'slow' }, now);
    await world.clock.advance();
    await Promise.all([scheduler.unscheduleJob('bill'), scheduler.unscheduleJob('slow')]);
    await world.clock.advance('5m');
    expect((await statuses(scheduler)).sort()).toEqual(['failed', 'succeeded']);
  });

  test('a timeout aborts the signal and is retried', async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: taking(world, '20s') } });
    await scheduler.scheduleJob({ ...bill, timeout: '5s', retry: twice }, now);
    await world.clock.advance('5m');
    expect(await timeline(scheduler)).toEqual(['09:00 timed-out', '09:01:05 timed-out']);
    expect(world.runs[0]?.signal.reason).toMatchObject({ code: 'TIMED_OUT' });
  });

  test('a run that ignores its timeout holds its slot and its retry until it settles', async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: stubbornlyTaking(world, '20s') }, concurrency: 1 });
    await scheduler.scheduleJob({ ...bill, timeout: '5s', retry: { attempts: 2, backoff: '1s' } }, now);
    await scheduler.scheduleJob({ name: 'other', type: 'note' }, { at: at('09:00:10') });
    await world.clock.advance('1m');
    expect(await timeline(scheduler)).toEqual(['09:00 timed-out', '09:00:20 succeeded', '09:00:21 timed-out']);
  });

  test('interrupt aborts one run or all of a job, with no retry, and the schedule goes on', async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: taking(world, '10m') } });
    await scheduler.scheduleJob({ ...bill, retry: twice }, [{ every: '1h' }, now, now]);
    await world.clock.advance();

    expect(await scheduler.interrupt({ runId: world.runs[0]?.runId ?? 0 })).toBe(true);
    await world.clock.advance();
    expect(await statuses(scheduler)).toEqual(['interrupted', 'running', 'running']);
    expect(await scheduler.interrupt('bill')).toBe(true);
    await world.clock.advance('30m');
    expect(await scheduler.interrupt('bill')).toBe(false);
    await world.clock.advance('1h');

    expect(await statuses(scheduler)).toEqual(['interrupted', 'interrupted', 'interrupted', 'succeeded']);
    expect(world.runs[0]?.signal.reason).toMatchObject({ code: 'INTERRUPTED' });
  });

  test('retryRun runs a failed fire once more with its id and data, even when its job has gone', async () => {
    const { started, clock, runs } = setUp();
    const scheduler = await started({
      jobs: { work: (context: JobContext) => (runs.push(context), failOnce(context)) },
    });
    await scheduler.scheduleJob({ ...bill, data: { shop: 1 } }, { ...now, data: { order: 7 } });
    await clock.advance('1m');
    const { runId, fireId } = runs[0] as JobContext;

    const answers = await Promise.allSettled([scheduler.retryRun(runId), scheduler.retryRun(runId)]);
    expect(answers).toMatchObject([{ value: { fireId } }, { reason: { code: 'NOT_RETRYABLE' } }]);
    await clock.advance();
    expect(runs[1]).toMatchObject({ fireId, attempt: 2, scheduledAt: now.at, data: { shop: 1, order: 7 } });
    expect(await statuses(scheduler)).toEqual(['failed', 'succeeded']);
    expect(await scheduler.getJob('bill')).toBeUndefined();
    await expect(scheduler.retryRun(runs[1]?.runId ?? 0)).rejects.toMatchObject({ code: 'NOT_RETRYABLE' });
  });

  test('retryRun refuses an attempt that is to be retried anyway', async () => {
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { work: fail } });
    await scheduler.scheduleJob({ ...bill, retry: twice }, now);
    await clock.advance();
    const [run] = await history(scheduler);
    await expect(scheduler.retryRun(run?.id ?? 0)).rejects.toMatchObject({ code: 'NOT_RETRYABLE' });
  });

  test("a trigger that is removed and added again during a run does not inherit that run's retry", async () => {
    const world = setUp();
    const scheduler = await world.started({ jobs: { work: () => world.clock.sleep('1m').then(fail) } });
    await scheduler.scheduleJob({ ...bill, retry: twice }, now);
    await world.clock.advance();
    await Promise.all([
      scheduler.deleteJob('bill'),
      scheduler.scheduleJob({ ...bill, retry: twice }, { at: at('12:00') }),
    ]);
    await world.clock.advance('5m');
    expect(await statuses(scheduler)).toEqual(['failed']);
    expect(await scheduler.getTrigger('bill')).toMatchObject({ state: 'scheduled', nextFireAt: at('12:00') });
  });
});
