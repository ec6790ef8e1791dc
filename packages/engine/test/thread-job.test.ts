import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { pino } from 'pino';
import * as v from 'valibot';
import { expect, expectTypeOf, test } from 'vitest';
import { createScheduler, type JobRunner, memoryStore, type Run, type Scheduler } from 'escapement';
import type * as Escapement from 'escapement';
import { postgresUrl, temporaryFolder, temporarySchema, testStores } from '../../testing/test/support/stores.js';
import { makeWorld, statuses } from './support/harness.js';
import { collect, history } from './support/mishaps.js';

// A thread cannot load TypeScript, so threadJob comes from the built package.
const { threadJob } = (await import(
  new URL('../../../dist/engine/src/public.js', import.meta.url).href
)) as typeof Escapement;
const moduleUrl = new URL('./fixtures/thread-job.mjs', import.meta.url);

async function setUp(work: JobRunner<never> = threadJob(moduleUrl)) {
  const lines: Record<string, unknown>[] = [];
  const logger = pino({ level: 'warn' }, { write: (line) => lines.push(JSON.parse(line) as Record<string, unknown>) });
  const scheduler = await makeWorld(memoryStore).started({ clock: undefined, logger, jobs: { work } });
  return { scheduler, lines };
}

/** Runs a job once, and gives its last attempt. */
async function act(scheduler: Scheduler, name: string, settings?: object): Promise<Run> {
  const ended = new Promise<Run>((resolve) => {
    for (const event of ['run:succeeded', 'run:finally-failed'] as const) {
      scheduler.on(event, ({ run }) => run.job.name === name && resolve(run));
    }
  });
  await scheduler.scheduleJob(
    { name, type: 'work', durable: true, data: { act: name }, ...settings },
    { at: Date.now() },
  );
  return ended;
}

const spinning = (lines: Record<string, unknown>[]) =>
  expect.poll(() => lines[0]?.msg, { timeout: 20_000 }).toBe('Spinning.');

test('the module runs in a thread, and its result, saved data, follow-ups and log come back', async () => {
  const { scheduler, lines } = await setUp();
  const { result, job, trigger, fireId, scheduledAt } = await act(scheduler, 'report');
  const facts = { job, trigger, fireId, attempt: 1, scheduledAt: scheduledAt.getTime(), data: { act: 'report' } };
  expect(result).toEqual({ isMainThread: false, ...facts });

  await scheduler.addJob({ name: 'receipt', type: 'note', paused: true });
  const run = await act(scheduler, 'effects');
  expect((await scheduler.getJob('effects'))?.savedData).toEqual({ pages: 2 });
  expect((await scheduler.listTriggers({ job: 'receipt' })).items).toMatchObject([{ data: { pages: 2 } }]);
  expect(lines).toMatchObject([
    { level: 40, msg: 'Rendered 2 pages.', step: 1, rows: 3, fireId: run.fireId, err: { message: 'Nearly.' } },
  ]);
  expect((await act(scheduler, 'saveDate')).error).toMatchObject({ code: 'INVALID_DATA' });
});

test('errors cross with their details, and a NonRetryableError is not retried', async () => {
  const { scheduler } = await setUp();
  const failures = collect(scheduler, 'run:failed');
  const retry = { attempts: 2, backoff: 0 };
  expect(await act(scheduler, 'fail', { retry })).toMatchObject({
    attempt: 2,
    error: {
      name: 'PaymentError',
      message: 'Declined.',
      code: 'DECLINED',
      stack: expect.stringContaining('thread-job.mjs'),
      cause: { name: 'TypeError', message: 'No card.' },
    },
  });
  expect(failures[0]?.error).toMatchObject({ status: 402 });
  expect(await act(scheduler, 'giveUp', { retry })).toMatchObject({ attempt: 1, error: { name: 'NonRetryableError' } });
});

test('an interrupt ends a spinning thread before the run is recorded', async () => {
  const turns = new Int32Array(new SharedArrayBuffer(4));
  const schema = v.pipe(
    v.looseObject({}),
    v.transform((data) => ({ ...data, turns })),
  );
  const { scheduler, lines } = await setUp(threadJob(moduleUrl, { schema }));
  const ended = act(scheduler, 'spin');
  await spinning(lines);
  await expect.poll(() => Atomics.load(turns, 0), { timeout: 20_000 }).not.toBe(0);
  await scheduler.interrupt('spin');
  expect((await ended).status).toBe('interrupted');

  const last = Atomics.load(turns, 0);
  await sleep(50);
  expect(Atomics.load(turns, 0)).toBe(last);
});

test('a timeout ends a spinning thread, and a fire that waits for a thread is not claimed meanwhile', async () => {
  const { scheduler } = await setUp(threadJob(moduleUrl, { threads: 1 }));
  const [first, second] = await Promise.all([act(scheduler, 'spin', { timeout: 500 }), act(scheduler, 'report')]);
  expect([first.status, second.status]).toEqual(['timed-out', 'succeeded']);
  expect(second.startedAt.getTime()).toBeGreaterThanOrEqual(Number(first.finishedAt));
});

test('a thread that exits, crashes or runs out of memory fails only its own run', async () => {
  const { scheduler, lines } = await setUp(
    threadJob(moduleUrl, { threads: 2, resourceLimits: { maxOldGenerationSizeMb: 24 } }),
  );
  void act(scheduler, 'spin');
  await spinning(lines);
  expect((await act(scheduler, 'exit')).error?.message).toContain('exited with code: 3');
  expect((await act(scheduler, 'crash')).error?.message).toBe('Uncaught.');
  expect((await act(scheduler, 'hoard')).error?.code).toBe('ERR_WORKER_OUT_OF_MEMORY');
  expect((await act(scheduler, 'report')).status).toBe('succeeded');
  expect(await statuses(scheduler, 'spin')).toEqual(['running']);
});

test("one scheduler's shutdown leaves another's thread running, and the type works again after both", async () => {
  const work = threadJob(moduleUrl, { threads: 2 });
  const [leaving, staying] = [await setUp(work), await setUp(work)];
  void act(staying.scheduler, 'spin');
  await spinning(staying.lines);
  const before = await act(leaving.scheduler, 'threadId');
  await leaving.scheduler.shutdown();
  await sleep(20);
  expect(await history(staying.scheduler)).toMatchObject([{ status: 'running' }]);
  await staying.scheduler.shutdown({ timeout: 0 });

  const after = await act((await setUp(work)).scheduler, 'threadId');
  expect(after.result).toBeGreaterThan(before.result as number);
});

test('a schema checks the data, types it, and its output reaches the thread', async () => {
  const schema = v.object({
    act: v.string(),
    since: v.pipe(
      v.string(),
      v.transform((text) => new Date(text)),
    ),
  });
  const { scheduler } = await setUp(threadJob(moduleUrl, { schema }));
  expect((await act(scheduler, 'year', { data: { act: 'year', since: '2020-05-01' } })).result).toBe(2020);

  const jobs = { checked: threadJob(moduleUrl, { schema }), typed: threadJob<{ pages: number }>(moduleUrl) };
  const typed = await createScheduler({ store: memoryStore(), jobs });
  expectTypeOf(jobs.typed).toEqualTypeOf<JobRunner<{ pages: number }, undefined>>();
  // @ts-expect-error `since` is a string.
  const refused = typed.addJob({ name: 'bad', type: 'checked', data: { since: 1 } });
  await expect(refused).rejects.toMatchObject({ code: 'INVALID_DATA', field: 'data.since' });
});

test('a module that cannot be used is refused, or fails its run, in words', async () => {
  expect(() => threadJob('./job.js')).toThrow('import.meta.url');
  expect(() => threadJob(moduleUrl, { threads: 0 })).toThrow('threads');
  const { scheduler } = await setUp(threadJob(new URL('./missing.mjs', moduleUrl)));
  expect((await act(scheduler, 'report')).error?.code).toBe('ERR_MODULE_NOT_FOUND');
});

test.for(testStores)('on $name, shutdown leaves no timer, thread or handle behind', async ({ name, skip }, context) => {
  context.skip(skip);
  const where = {
    memory: () => [],
    sqlite: () => [join(temporaryFolder(), 'jobs.db')],
    postgres: () => [postgresUrl, temporarySchema()],
  };
  const script = fileURLToPath(new URL('./fixtures/exits-by-itself.mjs', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, name, ...where[name]()], { timeout: 25_000 });
  expect(stdout).toBe('shut-down\n');
});
