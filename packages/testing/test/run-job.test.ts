import { once } from 'node:events';
import * as v from 'valibot';
import { expect, test, vi } from 'vitest';
import { createScheduler, injectingJobFactory, type JobContext, jobMethod, memoryStore } from 'escapement';
import { manualClock, runJob } from 'escapement/testing';

test('it gives the result, the saved data and the follow-ups', async () => {
  const clock = manualClock('2030-01-07T09:00');
  const outcome = await runJob(
    ({ data, saveData, followUp }: JobContext<{ page: number }>) => {
      saveData({ page: data.page + 1, lock: 'x' });
      saveData({ lock: undefined });
      followUp('index');
      followUp({ name: 'mail', group: 'ops' }, { name: 'later', at: '2030-02-01', data: { to: 'ops' } });
      return { rows: 2 };
    },
    { data: { page: 1 }, clock },
  );
  expect(outcome).toStrictEqual({
    result: { rows: 2 },
    savedData: { page: 2, lock: undefined },
    followUps: [
      { job: { name: 'index', group: 'DEFAULT' }, trigger: { at: clock.now() } },
      { job: { name: 'mail', group: 'ops' }, trigger: { name: 'later', at: '2030-02-01', data: { to: 'ops' } } },
    ],
  });
});

test('the context is that of a first attempt on time, unless the test says otherwise', async () => {
  const job = vi.fn<(context: JobContext) => void>();
  await runJob(job, { clock: manualClock('2030-01-07T09:00') });
  await runJob(job, {
    job: { name: 'bill', group: 'acme' },
    trigger: 'monthly',
    fireId: 'f1',
    attempt: 3,
    scheduledAt: '2030-02-01',
    previousScheduledAt: '2029-12-01',
    missed: 1,
  });
  expect(job.mock.calls.flat()).toMatchObject([
    { data: {}, attempt: 1, missed: 0, scheduledAt: new Date('2030-01-07T09:00Z'), previousScheduledAt: null },
    {
      job: { name: 'bill', group: 'acme' },
      trigger: { name: 'monthly', group: 'DEFAULT' },
      fireId: 'f1',
      attempt: 3,
      scheduledAt: new Date('2030-02-01'),
      previousScheduledAt: new Date('2029-12-01'),
      missed: 1,
    },
  ]);
});

test('classes and methods come from the JobFactory, and are disposed of even when they throw', async () => {
  const dispose = vi.fn();
  const failure = new Error('declined');
  class Billing {
    constructor(private readonly deps: { rate: number }) {}
    execute = () => Promise.reject(failure);
    convert({ amount }: { amount: number }) {
      return amount * this.deps.rate;
    }
  }
  const jobFactory = injectingJobFactory(() => ({ rate: 2, dispose }));
  expect(await runJob(jobMethod(Billing, 'convert'), { data: { amount: 4 }, jobFactory })).toMatchObject({ result: 8 });
  await expect(runJob(Billing, { jobFactory })).rejects.toBe(failure);
  expect(dispose).toHaveBeenCalledTimes(2);
});

test('data goes through the checks that stored data does', async () => {
  const schema = v.object({ tries: v.optional(v.pipe(v.number(), v.minValue(1)), 3) });
  const job = Object.assign(({ data }: JobContext<{ tries: number }>) => data.tries, { schema });
  expect(await runJob(job)).toMatchObject({ result: 3 });
  await expect(runJob(job, { data: { tries: 0 } })).rejects.toMatchObject({ code: 'INVALID_DATA' });
  await expect(runJob(() => {}, { data: { when: new Date() } })).rejects.toMatchObject({ field: 'data.when' });
});

test('a signal interrupts the run, before it starts or while it goes on', async () => {
  const controller = new AbortController();
  const running = runJob(({ signal }) => (queueMicrotask(() => controller.abort()), once(signal, 'abort')), {
    signal: controller.signal,
  });
  await expect(running).rejects.toMatchObject({ code: 'INTERRUPTED' });

  const job = vi.fn<() => void>();
  await expect(runJob(job, { signal: controller.signal })).rejects.toMatchObject({ code: 'INTERRUPTED' });
  expect(job).not.toHaveBeenCalled();
});

test('a timeout passes on the manual clock', async () => {
  const clock = manualClock();
  const running = runJob(({ signal }) => clock.sleep('1h', signal), { clock, timeout: '1m' });
  await Promise.all([expect(running).rejects.toMatchObject({ code: 'TIMED_OUT' }), clock.advance('1m')]);
});

test('the job can use its scheduler, which a test may supply to look into', async () => {
  const job = ({ scheduler }: JobContext) => scheduler.addJob({ name: 'next', type: 'other' });
  expect(await runJob(job)).toMatchObject({ result: { outcome: 'created' } });
  await using scheduler = await createScheduler({ store: memoryStore() });
  await runJob(job, { scheduler });
  expect(await scheduler.getJob('next')).toMatchObject({ type: 'other' });
});

test.each([
  [{ atempt: 2 }, 'UNKNOWN_OPTION'],
  [{ attempt: 0 }, 'INVALID_ARGUMENT'],
])('it refuses the options %j', async (options, code) => {
  await expect(runJob(() => {}, options as object)).rejects.toMatchObject({ code });
});
