import { setTimeout as sleep } from 'node:timers/promises';
import { createScheduler, type JobContext, type JobStore, memoryStore, type Scheduler } from 'escapement';
import { pino } from 'pino';
import type { Contender, Fire, Payload, PlacedTrial } from './trial.js';

/** The only setting that a tuned run changes. */
export const TUNED_CONCURRENCY = 10_000;

const ZONES = ['UTC', 'America/New_York', 'Europe/Berlin', 'Asia/Shanghai', 'Australia/Lord_Howe', 'Asia/Kathmandu'];
const CRON_JOBS = 200;

async function storeOf({ store, address }: PlacedTrial): Promise<JobStore> {
  if (store === 'sqlite') return (await import('escapement/sqlite')).sqliteStore(address);
  return store === 'postgres' ? (await import('escapement/postgres')).postgresStore(address) : memoryStore();
}

/** The types `job` and `other` call `fire`. `slow` takes a second. */
export async function openScheduler(trial: PlacedTrial, fire: Fire): Promise<Scheduler> {
  const job = async ({ scheduledAt }: JobContext): Promise<void> => fire(scheduledAt.getTime());
  return createScheduler({
    store: await storeOf(trial),
    // Whoever stores the unserved triggers has their type. The node that is measured does not.
    jobs: { job, other: job, slow: () => sleep(1000), ...(trial.phase === 'fill' && { elsewhere: job }) },
    ...(trial.tuned && { concurrency: TUNED_CONCURRENCY }),
    // The default logger, except that its lines stay out of the result.
    logger: pino({ level: 'warn' }, pino.destination('/dev/null')),
  });
}

export interface Escapement extends Contender {
  scheduler: Scheduler;
}

export async function open(trial: PlacedTrial): Promise<Escapement> {
  let onFire: Fire = () => undefined;
  const scheduler = await openScheduler(trial, (due) => onFire(due));
  const keep = { ifExists: 'keep' } as const;
  await scheduler.addJob({ name: 'job', type: 'job' }, keep);

  const add = (data: Payload, at = Date.now()): Promise<unknown> =>
    trial.manyJobs
      ? scheduler.scheduleJob({ name: `order-${data.id}`, type: 'job', data }, { at })
      : scheduler.addTrigger('job', { at, data });

  return {
    scheduler,
    add,
    addBulk(payloads) {
      const at = Date.now();
      if (trial.manyJobs) return Promise.all(payloads.map((data) => add(data, at)));
      return scheduler.addTrigger(
        'job',
        payloads.map((data) => ({ at, data })),
      );
    },
    addCron(index) {
      const job = { name: `cron-${index % CRON_JOBS}`, type: index % 2 === 0 ? 'job' : 'other', durable: true };
      const trigger = {
        name: `tenant-${index}`,
        cron: '* * * * * ?',
        zone: ZONES[index % ZONES.length],
        data: { id: index },
      };
      return scheduler.scheduleJob(job, trigger, keep);
    },
    start(fire) {
      onFire = fire;
      return scheduler.start();
    },
    stored: async () => (await scheduler.listRuns({ type: 'job', status: 'running', limit: 1 })).items.length === 0,
  };
}
