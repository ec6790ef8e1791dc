import type { Scheduler } from 'escapement';
import { RECURRING } from './journal.js';

const SHOP = 'shop';
const CATCH_UP = { catchUp: true };
const TIMES = 5;
const EVERY = 40;

export const keyOf = (name: string) => ({ name, group: SHOP });

export const JOBS = [
  { ...keyOf('plain'), type: 'quick' },
  { ...keyOf('receipt'), type: 'quick' },
  { ...keyOf(RECURRING), type: 'quick' },
  { ...keyOf('capped'), type: 'quick', concurrency: 1 },
  { ...keyOf('flaky'), type: 'flaky', retry: { attempts: 2, backoff: 20 } },
  { ...keyOf('charge'), type: 'charge' },
];

export const below = (limit: number): number => Math.floor(Math.random() * limit);

/** Asks for fires, and gives their tickets once the scheduler has acknowledged them. */
type Order = (scheduler: Scheduler, name: string) => Promise<string[]>;

/** It asks for more only when the last of its fires is done, so a slow machine builds up no backlog. */
function oneOffs(job: string, count: number): Order {
  let last: string | undefined;
  return async (scheduler, name) => {
    if (last !== undefined && (await scheduler.getTrigger(keyOf(last)))) return [];
    const triggers = Array.from({ length: count }, (_, index) => ({
      name: `${name}.${index}`,
      at: Date.now() + below(50),
      priority: 4 + below(3),
    }));
    await scheduler.addTrigger(keyOf(job), triggers);
    last = triggers.at(-1)?.name;
    return triggers.map((trigger) => trigger.name);
  };
}

const recurring =
  (overlap: 'wait' | 'allow'): Order =>
  async (scheduler, name) => {
    const startAt = Date.now();
    const trigger = { name, startAt, every: EVERY, times: TIMES, overlap, calendar: 'open' };
    await scheduler.addTrigger(keyOf(RECURRING), { ...trigger, misfire: 'fire-all' });
    return Array.from({ length: TIMES }, (_, index) => `${name}@${startAt + index * EVERY}`);
  };

export const ORDERS: Order[] = [
  oneOffs('plain', 500),
  oneOffs('flaky', 3),
  oneOffs('charge', 4),
  oneOffs('capped', 3),
  recurring('wait'),
  recurring('allow'),
  async (scheduler) => [(await scheduler.triggerJob(keyOf('plain'))).fireId],
  async (scheduler, name) => {
    await scheduler.scheduleJob({ ...keyOf(name), type: 'quick' }, { at: Date.now() });
    return [name];
  },
];

const anyJob = () => keyOf(JOBS[below(JOBS.length)]?.name ?? '');

/** Calls that compete with the fires for locks, and must cost none of them. */
export const MEDDLING: ((scheduler: Scheduler) => Promise<unknown>)[] = [
  (scheduler, job = anyJob()) => scheduler.pauseJob(job).then(() => scheduler.resumeJob(job, CATCH_UP)),
  (scheduler) => scheduler.pauseGroup(SHOP).then(() => scheduler.resumeGroup(SHOP, CATCH_UP)),
  (scheduler) => scheduler.pauseAll().then(() => scheduler.resumeAll(CATCH_UP)),
  (scheduler) => scheduler.updateJob(anyJob(), { description: `Revision ${below(1000)}` }),
  (scheduler) => scheduler.updateJob(keyOf('flaky'), { concurrency: 20 + below(20) }),
  (scheduler) => openCalendar(scheduler),
  async (scheduler) => {
    await scheduler.scheduleJob({ name: 'decoy', type: 'quick' }, { at: '2999-01-01' }, { ifExists: 'replace' });
    await scheduler.deleteJob('decoy');
  },
  (scheduler) => Promise.all([scheduler.listRuns({ job: anyJob() }), scheduler.explain(anyJob())]),
];

/** It differs each time, and never excludes the present. */
export function openCalendar(scheduler: Scheduler): Promise<unknown> {
  return scheduler.addCalendar(
    'open',
    { exclude: [{ dates: [`${2900 + below(99)}-01-01`] }] },
    { ifExists: 'replace' },
  );
}

/** A node can be killed halfway through meddling. */
export async function undoMeddling(scheduler: Scheduler): Promise<void> {
  await scheduler.deleteJob('decoy');
  await scheduler.resumeAll(CATCH_UP);
  await scheduler.resumeGroup(SHOP, CATCH_UP);
  for (const { name } of JOBS) await scheduler.resumeJob(keyOf(name), CATCH_UP);
}
