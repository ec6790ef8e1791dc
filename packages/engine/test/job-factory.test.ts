import { AsyncLocalStorage } from 'node:async_hooks';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { createScheduler, injectingJobFactory, type Job, type JobContext, jobMethod, memoryStore } from 'escapement';
import { manualClock } from 'escapement/testing';
import { at, makeWorld, statuses } from './support/harness.js';

class Mailer {
  readonly sent: string[] = [];
}

class Report implements Job<{ team: string }> {
  private runs = 0;
  constructor(private readonly deps: { mailer: Mailer }) {}

  execute({ data }: JobContext<{ team: string }>) {
    if (data.team === 'nobody') throw new Error('no such team');
    this.deps.mailer.sent.push(`${data.team} ${++this.runs}`);
  }

  weekly({ weeks }: { weeks: number }, { job }: JobContext<unknown>) {
    this.deps.mailer.sent.push(`${job.name} ${weeks}`);
  }
}

test('each run gets a fresh instance with its dependencies, and jobMethod calls one method with the data', async () => {
  const [mailer, clock] = [new Mailer(), manualClock(at('09:00'))];
  await using scheduler = await createScheduler({
    store: memoryStore(),
    clock,
    jobs: { report: Report, weekly: jobMethod(Report, 'weekly') },
    jobFactory: injectingJobFactory({ mailer }),
  });
  await scheduler.scheduleJob({ name: 'r', type: 'report', data: { team: 'ops' } }, { every: '1m', times: 2 });
  await scheduler.scheduleJob({ name: 'w', type: 'weekly', data: { weeks: 3 } }, { at: at('09:05') });
  await scheduler.start();
  await clock.advance('5m');
  expect(mailer.sent).toEqual(['ops 1', 'ops 1', 'w 3']);
});

test('a scope is made for each run and disposed of, whether the run succeeds or fails', async () => {
  const { started, clock } = makeWorld(memoryStore);
  const steps: string[] = [];
  const jobFactory = injectingJobFactory(async ({ trigger }) => {
    steps.push(`open ${trigger.name}`);
    return { mailer: new Mailer(), [Symbol.asyncDispose]: async () => void steps.push(`close ${trigger.name}`) };
  });
  const scheduler = await started({ jobs: { report: Report }, jobFactory });
  await scheduler.scheduleJob({ name: 'r', type: 'report' }, [
    { name: 'good', at: at('09:01'), data: { team: 'ops' } },
    { name: 'bad', at: at('09:02'), data: { team: 'nobody' } },
  ]);
  await clock.advance('2m');
  expect(steps).toEqual(['open good', 'close good', 'open bad', 'close bad']);
  expect(await statuses(scheduler)).toEqual(['succeeded', 'failed']);
});

test('a scope that cannot be made fails the run, and one that cannot be disposed of does not', async () => {
  const { started, clock } = makeWorld(memoryStore);
  const jobFactory = injectingJobFactory(({ trigger }) => {
    if (trigger.name === 'make') throw new Error('no connection');
    return { mailer: new Mailer(), dispose: () => Promise.reject(new Error('stuck')) };
  });
  const scheduler = await started({ jobs: { report: Report }, jobFactory });
  await scheduler.scheduleJob({ name: 'r', type: 'report', data: { team: 'ops' } }, [
    { name: 'make', at: at('09:01') },
    { name: 'dispose', at: at('09:02') },
  ]);
  await clock.advance('2m');
  expect(await statuses(scheduler)).toEqual(['failed', 'succeeded']);
});

test('the log binds job, trigger and fire id, and at level warn shows only what went wrong', async () => {
  const { started, clock } = makeWorld(memoryStore);
  const lines: object[] = [];
  const logger = pino({ level: 'warn' }, { write: (line) => void lines.push(JSON.parse(line) as object) });
  const jobs = { talk: ({ log }: JobContext) => log.warn('careful'), fail: () => Promise.reject(new Error('no')) };
  const scheduler = await started({ jobs, logger });
  await scheduler.scheduleJob({ name: 't', group: 'g', type: 'talk' }, { name: 'first', at: at('09:01') });
  await scheduler.scheduleJob({ name: 'f', type: 'fail' }, { at: at('09:02') });
  await clock.advance('2m');
  const [failed, talked] = (await scheduler.listRuns()).items;
  expect(lines).toMatchObject([
    { msg: 'careful', job: 'g/t', trigger: 'g/first', fireId: talked?.fireId },
    { job: 'f', trigger: 'f', fireId: failed?.fireId, err: { message: 'no' } },
  ]);

  logger.level = 'info';
  await scheduler.scheduleJob({ name: 'n', type: 'note' }, { at: at('09:03') });
  await clock.advance('1m');
  expect(lines.slice(2)).toMatchObject([{ job: 'n', status: 'succeeded' }]);
});

test('a job does not inherit the async context of the call that scheduled it', async () => {
  const request = new AsyncLocalStorage<string>();
  let seen: (tenant: string | undefined) => void;
  const tenant = new Promise((resolve) => (seen = resolve));
  await using scheduler = await createScheduler({
    store: memoryStore(),
    jobs: { look: () => seen(request.getStore()) },
  });
  await scheduler.start();
  await request.run('tenant a', () => scheduler.scheduleJob({ name: 'x', type: 'look' }, { at: Date.now() }));
  expect(await tenant).toBeUndefined();
});
