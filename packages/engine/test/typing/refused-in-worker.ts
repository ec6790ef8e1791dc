// Programs that must not compile. After each directive stand words that the compiler's message must have.
import { createScheduler, injectingJobFactory, jobMethod, memoryStore } from 'escapement';
import { runJob } from 'escapement/testing';
import { Billing, type Database, jobs, type Mailer, Positional, Report } from './jobs.js';

declare const mailer: Mailer;
declare const database: Database;
const store = memoryStore();
const daily = { cron: '@daily' };
const jobFactory = injectingJobFactory({ mailer, database });
const worker = await createScheduler({ store, jobs, jobFactory });

// @ts-expect-error Type '"reprot"' is not assignable
await worker.scheduleJob({ name: 'a', type: 'reprot' }, daily);
// @ts-expect-error Type 'number' is not assignable to type 'string'
await worker.scheduleJob({ name: 'a', type: 'report', data: { team: 1, weeks: 1 } }, daily);
// @ts-expect-error Property 'data' is missing
await worker.scheduleJob({ name: 'a', type: 'report' }, daily);

// @ts-expect-error Property 'database' is missing
await createScheduler({ store, jobs, jobFactory: injectingJobFactory({ mailer }) });
// @ts-expect-error Property 'mailer' is missing
await createScheduler({ store, jobs, jobFactory: injectingJobFactory(async () => ({ database })) });
// @ts-expect-error Property 'send' is missing
await createScheduler({ store, jobs, jobFactory: injectingJobFactory({ mailer: database, database }) });
// @ts-expect-error Property 'jobFactory' is missing
await createScheduler({ store, jobs: { report: Report } });
// @ts-expect-error one constructor parameter
await createScheduler({ store, jobs: { positional: Positional }, jobFactory: injectingJobFactory(mailer) });
// @ts-expect-error Property 'execute' is missing
await createScheduler({ store, jobs: { billing: Billing }, jobFactory });
// @ts-expect-error '"refund"' is not assignable
jobMethod(Billing, 'refund');

// @ts-expect-error Property 'weeks' is missing
await runJob(Report, { data: { team: 'a' }, jobFactory });
// @ts-expect-error Property 'jobFactory' is missing
await runJob(Report, { data: { team: 'a', weeks: 1 } });
// @ts-expect-error RunJobOptions<typeof Fetch>
await runJob(jobs.fetch);
