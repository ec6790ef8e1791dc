import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type EventName, type JobContext, memoryStore } from 'escapement';
import { at, makeWorld, onEachStore, statuses } from './support/harness.js';
import { collect, history } from './support/mishaps.js';

const job = { name: 'report', type: 'note' };
const now = { at: at('09:00') };

function fail(): never {
  throw new Error('No.');
}

onEachStore((setUp) => {
  test("events tell a job's life in order", async () => {
    const { open, clock } = setUp();
    const scheduler = await open({ jobs: { work: ({ attempt }: JobContext) => attempt > 1 || fail() } });
    const life: EventName[] = [
      'scheduler:started',
      ...(['job:added', 'trigger:added', 'job:changed', 'trigger:changed'] as const),
      ...(['job:paused', 'job:resumed', 'trigger:paused', 'trigger:resumed'] as const),
      ...(['run:started', 'run:failed', 'run:started', 'trigger:completed', 'run:succeeded', 'job:removed'] as const),
      ...(['scheduler:standby', 'scheduler:shutdown'] as const),
    ];
    const heard: EventName[] = [];
    for (const name of new Set([...life, 'run:finally-failed' as const])) scheduler.on(name, () => heard.push(name));

    await scheduler.start();
    await scheduler.scheduleJob({ name: 'report', type: 'work' }, now);
    await scheduler.updateJob('report', { retry: { attempts: 2 } });
    await scheduler.rescheduleJob('report', { priority: 9 });
    for (const call of ['pauseJob', 'resumeJob', 'pauseTrigger', 'resumeTrigger'] as const)
      await scheduler[call]('report');
    await clock.advance('1m');
    await scheduler.standby();
    await scheduler.shutdown();
    expect(heard).toEqual(life);
  });

  test('failures and misses are told with their run, and a refused call tells nothing', async () => {
    const { started, clock } = setUp();
    const scheduler = await started({ jobs: { work: fail } });
    const [failed, final] = [collect(scheduler, 'run:failed'), collect(scheduler, 'run:finally-failed')];
    const [missed, added] = [collect(scheduler, 'run:missed'), collect(scheduler, 'job:added')];
    await scheduler.scheduleJob({ name: 'bill', type: 'work', retry: { attempts: 2 } }, now);
    await scheduler.scheduleJob(job, { every: '1h', startAt: at('06:30'), misfire: 'skip' });
    await expect(scheduler.scheduleJob({ name: 'bad', type: 'note' }, { cron: '0 0 30 2 *' })).rejects.toThrow('never');
    await clock.advance('1m');

    expect(failed.map(({ run }) => run.retryAt)).toEqual([at('09:00:01'), null]);
    expect(final).toEqual([{ run: (await history(scheduler, 'bill'))[1], error: new Error('No.') }]);
    expect(missed).toMatchObject([{ run: { status: 'missed', missed: 3, missedUntil: at('08:30') } }]);
    expect(added.map((event) => event.job.name)).toEqual(['bill', 'report']);
  });

  test('a listener that throws or rejects harms nothing, and one that is removed hears no more', async () => {
    const { started, clock } = setUp();
    const scheduler = await started();
    scheduler.on('run:started', fail);
    scheduler.on('run:succeeded', async () => fail());
    let heard = 0;
    const remove: () => void = scheduler.on('run:succeeded', () => ++heard === 2 && remove());
    await scheduler.scheduleJob(job, { every: '1m', times: 3 });
    await clock.advance('5m');
    expect(await statuses(scheduler)).toEqual(['succeeded', 'succeeded', 'succeeded']);
    expect(heard).toBe(2);
  });

  test('middleware wraps each run, the first outermost, until it is removed', async () => {
    const { started, clock } = setUp();
    const steps: unknown[] = [];
    const scheduler = await started({ jobs: { work: () => (steps.push('job'), 42) } });
    const [, removeInner] = ['outer', 'inner'].map((name) =>
      scheduler.use(async (_, next) => {
        steps.push(name);
        steps.push(await next());
      }),
    );
    await scheduler.scheduleJob({ name: 'sum', type: 'work' }, { every: '1m', times: 2 });
    await clock.advance();
    removeInner?.();
    await clock.advance('1m');
    expect(steps).toEqual(['outer', 'inner', 'job', 42, 42, 'outer', 'job', 42]);
    expect((await history(scheduler)).map((run) => run.result)).toEqual([42, 42]);
  });

  test('middleware can veto or fail a run, but can neither hide a failure nor run a job twice', async () => {
    const { started, clock, runs } = setUp();
    const scheduler = await started({ jobs: { work: fail } });
    scheduler.use(({ job: { name } }, next) => {
      if (name === 'vetoed') return undefined;
      if (name === 'thrown') return fail();
      return name === 'twice' ? Promise.all([next(), next()]) : void next();
    });
    for (const name of ['vetoed', 'thrown', 'twice']) await scheduler.scheduleJob({ name, type: 'note' }, now);
    await scheduler.scheduleJob({ name: 'unheeded', type: 'work' }, now);
    await clock.advance();

    const outcomes = Object.fromEntries((await history(scheduler)).map((run) => [run.job.name, run.status]));
    expect(outcomes).toEqual({ vetoed: 'skipped', thrown: 'failed', twice: 'succeeded', unheeded: 'failed' });
    expect(runs.map((run) => run.job.name)).toEqual(['twice']);
  });
});

test('after an outage a hundred misfires a second are logged, and listeners hear of them all', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const lines: string[] = [];
  const logger = pino({ level: 'warn' }, { write: (line) => lines.push((JSON.parse(line) as { msg: string }).msg) });
  const { started, clock } = makeWorld(memoryStore);
  const scheduler = await started({ logger });
  let heard = 0;
  scheduler.on('run:missed', () => (heard += 1));
  const overdue = { every: '1h', startAt: at('06:00') };

  await scheduler.scheduleJob(
    job,
    Array.from({ length: 250 }, () => overdue),
  );
  await clock.advance();
  expect(heard).toBe(250);
  expect(lines.slice(99)).toEqual([
    'The trigger misfired, and its policy dropped some of its times.',
    'Only 100 such events are logged in a second. The history has them all.',
  ]);

  vi.advanceTimersByTime(1000);
  await scheduler.addTrigger('report', overdue);
  await clock.advance();
  expect(lines).toHaveLength(102);
});
