// Programs that must compile. They are never run.
import { expectTypeOf } from 'vitest';
import {
  createScheduler,
  injectingJobFactory,
  type JobContext,
  type JobFactory,
  type JobType,
  memoryStore,
  type Scheduler,
  type Stored,
} from 'escapement';
import { runJob } from 'escapement/testing';
import { type Database, jobs, type Mailer, Positional, Report, type ReportData } from './jobs.js';

declare const mailer: Mailer;
declare const database: Database;
declare const container: JobFactory;
declare const report: ReportData;
declare const sqlite: { inTransaction: boolean; prepare(sql: string): unknown };
const store = memoryStore();
const daily = { cron: '@daily' };

const worker = await createScheduler({ store, jobs, jobFactory: injectingJobFactory({ mailer, database, spare: 1 }) });
await createScheduler({ store, jobs, jobFactory: injectingJobFactory(async () => ({ mailer, database })) });
await createScheduler({ store, jobs: { ...jobs, positional: Positional }, jobFactory: container });
await createScheduler({ store, jobs: { fetch: jobs.fetch, ping: jobs.ping } });

declare const loaded: Record<string, JobType>;
await (await createScheduler({ store, jobs: loaded })).scheduleJob({ name: 'a', type: 'anything' }, daily);

const inline = await createScheduler({
  store,
  jobs: {
    inferred: (context) => void expectTypeOf(context).toEqualTypeOf<JobContext>(),
    destructured: async ({ signal }) => void expectTypeOf(signal).toEqualTypeOf<AbortSignal>(),
    annotated: ({ data }: JobContext<ReportData>) => data.team,
    report: Report,
  },
  jobFactory: injectingJobFactory({ mailer }),
});
await inline.scheduleJob({ name: 'a', type: 'inferred', data: report }, daily);
await inline.scheduleJob({ name: 'a', type: 'annotated', data: report }, daily);

await worker.scheduleJob({ name: 'a', type: 'ping' }, daily);
await worker.scheduleJob({ name: 'a', type: 'close' }, [daily, { every: '1h' }]);
await worker.scheduleJob({ name: 'a', type: 'report', data: report }, daily);
await worker.scheduleJob({ name: 'a', type: 'report', data: { team: 'ops', weeks: 1, tags: ['x'] } }, daily);
await worker.scheduleJob({ name: 'a', type: 'report', data: report }, { ...daily, data: { weeks: 2 } });
await worker.scheduleJob({ name: 'a', type: 'report', data: { weeks: 1 } }, [{ ...daily, data: { team: 'ops' } }]);
await worker.scheduleJob({ name: 'a', type: 'report' }, { ...daily, data: report });
await worker.scheduleJob({ name: 'a', type: 'charge', data: { orderId: 1 } }, daily);
await worker.scheduleJob({ name: 'a', type: 'fetch', data: { url: 'x' } }, daily);
await worker.scheduleJob({ name: 'a', type: 'notify', data: { by: 'sms', phone: '1' } }, daily);
await worker.scheduleJob({ name: 'a', type: 'notify', data: { by: 'sms' } }, { ...daily, data: { phone: '1' } });
await worker.scheduleJob({ name: 'a', type: 'crawl', data: { url: 'x' } }, daily);
await worker.scheduleJob({ name: 'a', type: 'resize', data: { width: 1 } }, daily);
await worker.addJob({ name: 'a', type: 'report' });
await worker.sync({
  jobs: [
    { name: 'a', type: 'report', data: { weeks: 1 }, triggers: [{ ...daily, data: { team: 'ops' } }] },
    { name: 'c', type: 'report', data: report, triggers: [daily] },
    { name: 'd', type: 'report' },
    { name: 'b', type: 'ping', triggers: [daily] },
  ],
});

expectTypeOf(worker.within(sqlite).scheduleJob({ name: 'a', type: 'ping' }, daily)).toEqualTypeOf<Stored>();
expectTypeOf(worker.within({}).scheduleJob({ name: 'a', type: 'ping' }, daily)).toEqualTypeOf<Promise<Stored>>();

const client = await createScheduler<typeof jobs>({ store });
await client.scheduleJob({ name: 'a', type: 'report', data: report }, daily);

const untyped = await createScheduler({ store });
await untyped.scheduleJob({ name: 'a', type: 'anything', data: report }, { ...daily, data: { more: 1 } });
await untyped.scheduleJob({ name: 'a', type: 'anything' }, daily);

export const schedulers: Scheduler[] = [worker, client, inline, untyped];
export const sameTypes: Scheduler<typeof jobs> = worker;

await runJob(jobs.ping);
await runJob((context) => void expectTypeOf(context).toEqualTypeOf<JobContext>(), { attempt: 2 });
await runJob(Report, { data: report, jobFactory: injectingJobFactory({ mailer }), scheduler: worker });
await runJob(jobs.charge, { data: { orderId: 1 }, jobFactory: container });
