import * as v from 'valibot';
import { expect, test } from 'vitest';
import type { JobContext } from 'escapement';
import { at, onEachStore, statuses } from './support/harness.js';
import { history } from './support/mishaps.js';

const job = { name: 'bill', type: 'work' };
const now = { at: at('09:00') };

const amount = v.pipe(v.number(), v.minValue(1));
const schemas = [
  { kind: 'synchronous', schema: v.object({ amount, currency: v.optional(v.string(), 'EUR') }) },
  {
    kind: 'asynchronous',
    schema: v.objectAsync({
      amount: v.pipeAsync(
        amount,
        v.checkAsync(async () => true),
      ),
      currency: v.optional(v.string(), 'EUR'),
    }),
  },
];

const schemaThat = (validate: (data: unknown) => unknown) => ({
  '~standard': { version: 1, vendor: 'test', validate },
});
const checkedBy = (schema: object, run: (context: JobContext) => unknown = () => undefined) =>
  Object.assign((context: JobContext) => run(context), { schema });

onEachStore((setUp) => {
  test('saved data is merged by key, lies between the data of job and trigger, and outlives a replace', async () => {
    const { started, clock, runs } = setUp();
    const saves = [{ cursor: 1, page: { size: 5 }, mode: 'saved' }, { cursor: 2, page: undefined }, {}];
    const work = (context: JobContext) => context.saveData(saves[runs.push(context) - 1] ?? {});
    const scheduler = await started({ jobs: { work } });
    const trigger = { every: '1m', data: { mode: 'trigger' } };
    await scheduler.scheduleJob({ ...job, data: { cursor: 0 } }, trigger);
    await clock.advance('1m');
    await scheduler.scheduleJob({ ...job, data: { cursor: -1 } }, trigger, { ifExists: 'replace' });
    await clock.advance('1m');

    expect(runs.map((run) => run.data)).toEqual([
      { cursor: 0, mode: 'trigger' },
      { cursor: 1, page: { size: 5 }, mode: 'trigger' },
      { cursor: 2, mode: 'trigger' },
    ]);
  });

  test('saveData and followUp take effect only with the attempt that succeeds', async () => {
    const { started, clock, runs } = setUp();
    const work = ({ attempt, saveData, followUp }: JobContext) => {
      saveData({ [`attempt${attempt}`]: true });
      followUp('receipt', { data: { attempt } });
      followUp('receipt', { at: at('09:30'), data: { reminder: true } });
      if (attempt === 1) throw new Error('No.');
    };
    const scheduler = await started({ jobs: { work } });
    await scheduler.addJob({ name: 'receipt', type: 'note' });
    await scheduler.scheduleJob({ ...job, durable: true, retry: { attempts: 2 } }, now);
    await clock.advance('1h');

    expect((await scheduler.getJob('bill'))?.savedData).toEqual({ attempt2: true });
    expect(runs.map(({ scheduledAt, data }) => [scheduledAt, data])).toEqual([
      [at('09:00:01'), { attempt: 2 }],
      [at('09:30'), { reminder: true }],
    ]);
  });

  test('a follow-up that cannot be stored fails its run, undoes its other effects, and harms no other run', async () => {
    const { started, clock } = setUp();
    const work = ({ saveData, followUp }: JobContext) => {
      saveData({ done: true });
      followUp('other');
      followUp('missing');
    };
    const scheduler = await started({ jobs: { work } });
    await scheduler.scheduleJob({ ...job, durable: true }, now);
    await scheduler.scheduleJob({ name: 'other', type: 'note', durable: true }, now);
    await clock.advance('1m');

    expect(await history(scheduler, 'bill')).toMatchObject([{ status: 'failed', error: { code: 'NOT_FOUND' } }]);
    expect((await scheduler.getJob('bill'))?.savedData).toEqual({});
    expect(await statuses(scheduler, 'other')).toEqual(['succeeded']);
  });

  test.each([undefined, 'bill'])('a job can follow up on itself, with the trigger name %s', async (name) => {
    const { started, clock } = setUp();
    const work = ({ data, followUp }: JobContext<{ page: number }>) => {
      if (data.page < 3) followUp('bill', { name, data: { page: data.page + 1 } });
      return data.page;
    };
    const scheduler = await started({ jobs: { work } });
    await scheduler.scheduleJob(job, { ...now, data: { page: 1 } });
    await clock.advance('1s');
    expect((await history(scheduler)).map((run) => run.result)).toEqual([1, 2, 3]);
    expect(await scheduler.getJob('bill')).toBeUndefined();
  });

  test('saveData refuses what is not JSON, and a call after the run has ended', async () => {
    const { started, clock, runs } = setUp();
    const work = (context: JobContext) => (runs.push(context), context.saveData({ last: { at: new Date() } }));
    const scheduler = await started({ jobs: { work } });
    await scheduler.scheduleJob(job, now);
    await clock.advance();
    expect((await history(scheduler))[0]?.error?.message).toContain('data.last.at');
    expect(() => runs[0]?.saveData({})).toThrow('after the run had ended');
  });

  test.each(schemas)(
    'a $kind schema checks data when it is stored, and gives the run its output',
    async ({ schema }) => {
      const { started, clock, runs } = setUp();
      const scheduler = await started({ jobs: { work: checkedBy(schema, (context) => runs.push(context)) } });
      const refusal = { code: 'INVALID_DATA', field: 'data.amount' };
      await expect(scheduler.scheduleJob(job, { ...now, data: { amount: 0 } })).rejects.toMatchObject(refusal);
      expect(await scheduler.getJob('bill')).toBeUndefined();

      await scheduler.scheduleJob(job, { ...now, data: { amount: 5 } });
      await expect(scheduler.triggerJob('bill')).rejects.toMatchObject(refusal);
      await expect(scheduler.updateJob('bill', { data: { amount: 'five' } })).rejects.toMatchObject(refusal);
      await clock.advance();
      expect(runs.map((run) => run.data)).toEqual([{ amount: 5, currency: 'EUR' }]);
    },
  );

  test.each(schemas)('a $kind schema refuses a run of what a client stored, and bad saved data', async ({ schema }) => {
    const { started, open, clock } = setUp();
    const scheduler = await started({ jobs: { work: checkedBy(schema, ({ saveData }) => saveData({ currency: 7 })) } });
    const triggers = [0, 5].map((given) => ({ ...now, data: { amount: given } }));
    await (await open({ jobs: {} })).scheduleJob({ ...job, durable: true, retry: { attempts: 3 } }, triggers);
    await clock.advance('1m');

    expect((await history(scheduler)).map((run) => run.error?.message)).toEqual([
      expect.stringContaining('data.amount'),
      expect.stringContaining('data.currency'),
    ]);
    expect((await scheduler.getJob('bill'))?.savedData).toEqual({});
  });

  test('a schema that throws on a follow-up fails that run, and the loop goes on', async () => {
    const { started, open, clock } = setUp();
    const fussy = checkedBy(schemaThat(() => JSON.parse('{')));
    const scheduler = await started({ jobs: { fussy, work: ({ followUp }: JobContext) => followUp('fussy') } });
    await (await open({ jobs: {} })).addJob({ name: 'fussy', type: 'fussy' });
    await scheduler.scheduleJob(job, now);
    await scheduler.scheduleJob({ name: 'later', type: 'note' }, { at: at('09:00:01') });
    await clock.advance('2s');
    expect(await history(scheduler)).toMatchObject([{ error: { code: 'INVALID_DATA' } }, { status: 'succeeded' }]);
  });

  test('a schema that never answers holds up neither other calls nor shutdown', async () => {
    const scheduler = await setUp().open({ jobs: { work: checkedBy(schemaThat(() => new Promise(() => undefined))) } });
    const stuck = scheduler.scheduleJob(job, now).catch((error: unknown) => error);
    await scheduler.addJob({ name: 'first', type: 'note' });
    await scheduler.addJob({ name: 'second', type: 'note' });
    await scheduler.shutdown();
    expect(await stuck).toMatchObject({ code: 'SHUT_DOWN' });
  });
});
