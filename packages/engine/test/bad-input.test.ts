import { expect, test } from 'vitest';
import { createScheduler, memoryStore, SchedulerError } from 'escapement';
import { makeWorld } from './support/harness.js';

const job = { name: 'report', type: 'note' };
const trigger = { every: '1h' };
const store = memoryStore();
const setUp = () => makeWorld(memoryStore);

const cycle: Record<string, unknown> = {};
cycle.self = { again: cycle };
const nested = (depth: number): object => (depth === 0 ? {} : { in: nested(depth - 1) });
const doubling = (depth: number): object => {
  let level: object = {};
  for (let step = 0; step < depth; step++) level = { left: level, right: level };
  return level;
};

test.each<[object, object, string, string | RegExp]>([
  [{ type: 'noet' }, {}, 'UNKNOWN_JOB_TYPE', "Did you mean 'note'?"],
  [{ type: 'constructor' }, {}, 'UNKNOWN_JOB_TYPE', "'constructor'"],
  [{ type: undefined }, {}, 'INVALID_ARGUMENT', 'has no type'],
  [{ durible: true }, {}, 'UNKNOWN_OPTION', "Did you mean 'durable'?"],
  [{ retry: { atempts: 3 } }, {}, 'UNKNOWN_OPTION', /retry\.atempts.*'attempts'/],
  [{ retry: { backoff: { intial: '1s' } } }, {}, 'UNKNOWN_OPTION', "Did you mean 'initial'?"],
  [{ name: '' }, {}, 'INVALID_ARGUMENT', 'not blank'],
  [{ name: 'a\nb' }, {}, 'INVALID_ARGUMENT', 'control character'],
  [{ name: 'x'.repeat(201) }, {}, 'LIMIT_EXCEEDED', '200'],
  [{ concurrency: 0 }, {}, 'INVALID_ARGUMENT', 'whole number from 1'],
  [{ timeout: 'soon' }, {}, 'INVALID_ARGUMENT', "'soon' is not a duration"],
  [{ data: { due: [new Date(0)] } }, {}, 'INVALID_DATA', /data\.due\[0\] is a Date.*toISOString/],
  [{ data: { n: 1n } }, {}, 'INVALID_DATA', 'data.n'],
  [{ data: { n: NaN } }, {}, 'INVALID_DATA', 'data.n is NaN'],
  [{ data: { list: [undefined] } }, {}, 'INVALID_DATA', 'data.list[0]'],
  [{ data: cycle }, {}, 'INVALID_DATA', 'data.self.again'],
  [{ data: [1] }, {}, 'INVALID_DATA', 'must be an object'],
  [{ data: nested(70) }, {}, 'LIMIT_EXCEEDED', '64 levels'],
  [{ data: doubling(60) }, {}, 'LIMIT_EXCEEDED', '1 MiB'],
  [{ data: { text: '汉'.repeat(400_000) } }, {}, 'LIMIT_EXCEEDED', '1 MiB'],
  [{}, { data: { seen: new Map() } }, 'INVALID_DATA', 'data.seen is a Map'],
  [{}, { zone: 'Europe/Berln' }, 'INVALID_ZONE', "Did you mean 'Europe/Berlin'?"],
  [{}, { timezone: 'UTC' }, 'UNKNOWN_OPTION', "no option 'timezone'. Did you mean 'zone'?"],
  [{}, { in: '30m' }, 'UNKNOWN_OPTION', 'use at'],
  [{ cron: '0 9 * * *' }, {}, 'UNKNOWN_OPTION', 'goes in a trigger'],
  [{ retries: 3 }, {}, 'UNKNOWN_OPTION', 'retry: { attempts: 3'],
  [{ retry: 3 }, {}, 'INVALID_ARGUMENT', 'as in { attempts, backoff }'],
  [{}, { every: undefined, at: 30 * 60_000 }, 'INVALID_ARGUMENT', 'looks like a delay'],
  [{}, { startAt: new Date(1_900_000_000) }, 'INVALID_ARGUMENT', 'seconds * 1000'],
  [{}, { misfire: 'fire-onse' }, 'INVALID_ARGUMENT', "Did you mean 'fire-once'?"],
  [{}, { priority: 11 }, 'INVALID_ARGUMENT', 'from 1 to 10'],
  [{}, { every: undefined }, 'INVALID_SCHEDULE', 'no schedule'],
  [{}, { every: undefined, cron: '0 0 25 * * ?' }, 'INVALID_CRON', /hour/],
  [{}, { every: undefined, at: new Date(NaN) }, 'INVALID_ARGUMENT', 'valid Date'],
  [{}, { every: undefined, cron: '0 0 0 1 1 ? 2020' }, 'NEVER_FIRES', 'never fire'],
  [{}, { calendar: 'holidays' }, 'NOT_FOUND', 'addCalendar'],
])('case %#: scheduleJob is refused and stores nothing', async (jobFields, triggerFields, code, words) => {
  const scheduler = await setUp().open();
  const refused = scheduler.scheduleJob({ ...job, ...jobFields }, { ...trigger, ...triggerFields });

  await expect(refused).rejects.toThrow(words);
  await expect(refused).rejects.toSatisfy((error) => error instanceof SchedulerError && error.code === code);
  expect([(await scheduler.listJobs()).items, (await scheduler.listTriggers()).items]).toEqual([[], []]);
});

test('a fault in a list of triggers is placed by its index', async () => {
  const scheduler = await setUp().open();
  await expect(scheduler.scheduleJob(job, [trigger, { cron: 'x' }])).rejects.toMatchObject({
    field: 'triggers[1].cron',
  });
});

test.each([
  [{}, 'has no store'],
  [{ store: 'jobs.db' }, "sqliteStore('jobs.db')"],
  [{ store, concurency: 5 }, "Did you mean 'concurrency'?"],
  [{ store, zone: 'Mars/Olympus' }, 'Mars/Olympus'],
  [{ store, jobs: { report: undefined } }, "job type 'report'"],
  [{ store, history: { maxAge: 'long' } }, 'history.maxAge'],
])('case %#: createScheduler names the bad option', async (options, words) => {
  await expect(createScheduler(options as never)).rejects.toThrow(words);
});

test('calls on what does not exist say so', async () => {
  const scheduler = await setUp().open();
  const calls = [
    scheduler.pauseJob('x'),
    scheduler.resumeTrigger('x'),
    scheduler.triggerJob('x'),
    scheduler.addTrigger('x', trigger),
    scheduler.updateJob('x', {}),
    scheduler.rescheduleJob('x', trigger),
    scheduler.explain('x'),
    scheduler.retryRun(1),
  ];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject({ code: 'NOT_FOUND' })));
});

test('a bad filter, cursor or event is refused', async () => {
  const scheduler = await setUp().open();
  await expect(scheduler.listRuns({ status: 'faild' as never })).rejects.toThrow("Did you mean 'failed'?");
  await expect(scheduler.listJobs({ cursor: 'nonsense' })).rejects.toMatchObject({ field: 'cursor' });
  expect(() => scheduler.on('run:faild' as never, () => {})).toThrow("Did you mean 'run:failed'?");
});

test('after shutdown every call is refused', async () => {
  const scheduler = await setUp().started();
  await scheduler.shutdown();
  const calls = [scheduler.start(), scheduler.addJob(job), scheduler.listJobs()];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject({ code: 'SHUT_DOWN' })));
});
