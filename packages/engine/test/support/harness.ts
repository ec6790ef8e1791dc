import { pino } from 'pino';
import { describe, onTestFinished } from 'vitest';
import { createScheduler, type JobContext, type JobStore, type JobType, type Scheduler } from 'escapement';
import { type ManualClock, manualClock } from 'escapement/testing';
import { testStores } from '../../../testing/test/support/stores.js';

export const DAY = '2030-01-07'; // A Monday.

export const at = (time: string): Date => new Date(time.includes('T') ? `${time}Z` : `${DAY}T${time}Z`);

/** `09:30`, with seconds only if there are any. */
export const clockTime = (date: Date): string => date.toISOString().slice(11, 19).replace(/:00$/, '');

type Options = Partial<Omit<Parameters<typeof createScheduler>[0], 'jobs'>> & { jobs?: Record<string, JobType<never>> };

export interface World {
  clock: ManualClock;
  /** The context of every run of the job type `note`, in order. */
  runs: JobContext[];
  /** When those were scheduled for. */
  times: () => string[];
  openStore: () => JobStore;
  /** Another scheduler on the same store and clock. It has the type `note` unless `jobs` is empty. */
  open: (options?: Options) => Promise<Scheduler>;
  started: (options?: Options) => Promise<Scheduler>;
}

export function makeWorld(openStore: () => JobStore, now = '09:00'): World {
  const clock = manualClock(at(now), { patience: 100 });
  const runs: JobContext[] = [];
  const note = (context: JobContext): void => void runs.push(context);

  async function open({ jobs, ...options }: Options = {}): Promise<Scheduler> {
    const types = jobs && Object.keys(jobs).length === 0 ? {} : { note, ...jobs };
    const settings = {
      store: openStore(),
      clock,
      zone: 'UTC',
      logger: pino({ level: 'silent' }),
      ...options,
      jobs: types,
    };
    const scheduler = await createScheduler(settings as Parameters<typeof createScheduler>[0]);
    onTestFinished(() => scheduler.shutdown({ timeout: 0 }));
    return scheduler;
  }

  async function started(options?: Options): Promise<Scheduler> {
    const scheduler = await open(options);
    await scheduler.start();
    return scheduler;
  }

  return { clock, runs, times: () => runs.map((run) => clockTime(run.scheduledAt)), openStore, open, started };
}

/** Defines the same tests once for each store. */
export function onEachStore(define: (setUp: (now?: string) => World) => void): void {
  for (const store of testStores) {
    describe.skipIf(store.skip)(store.name, () => define((now) => makeWorld(store.create(), now)));
  }
}

export async function statuses(scheduler: Scheduler, job?: string): Promise<string[]> {
  const { items } = await scheduler.listRuns({ job, limit: 1000 });
  return items.map((run) => run.status).reverse();
}
