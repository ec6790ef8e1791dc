import { setTimeout as sleep } from 'node:timers/promises';
import type { Scheduler } from 'escapement';
import pg from 'pg';
import { addMany } from './at-size.js';
import { open } from './escapement.js';
import { type Figures, percentile, type PlacedTrial } from './trial.js';

const REPEATS = 15;
const DAY = 86_400_000;

/** `count` runs and `count` triggers: half of them on one job, half on jobs of their own, in ten groups. */
async function populate(trial: PlacedTrial): Promise<Scheduler> {
  const contender = await open({ ...trial, tuned: true });
  const { scheduler } = contender;
  let fired = 0;
  await addMany(scheduler, { name: 'job' }, trial.count, () => ({ at: Date.now() }));
  await contender.start(() => void (fired += 1));
  while (fired < trial.count) await sleep(20);
  await scheduler.standby();

  const at = Date.now() + DAY;
  await addMany(scheduler, { name: 'job' }, trial.count / 2, () => ({ at }));
  for (let first = 0; first < trial.count / 2; first += 500) {
    const jobs = Array.from({ length: 500 }, (_, offset) => ({
      name: `order-${first + offset}`,
      group: `shop-${offset % 10}`,
      type: 'job',
    }));
    await Promise.all(jobs.map((job) => scheduler.scheduleJob(job, { at })));
  }
  await scheduler.addCalendar('holidays', { exclude: [{ daysOfYear: ['12-25'] }] });
  await scheduler.scheduleJob(
    { name: 'rare', group: 'rare', type: 'other' },
    { cron: '0 9 1 1 *', calendar: 'holidays' },
  );
  return scheduler;
}

/** Filling has just deleted as many rows as it left. Autovacuum would clear them away within a minute or two. */
async function vacuum(url: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('VACUUM ANALYZE').finally(() => client.end());
}

function callsOn(scheduler: Scheduler): Record<string, (round: number) => Promise<unknown>> {
  const rare = { name: 'rare', group: 'rare' };
  const order = (round: number): { name: string; group: string } => ({ name: `order-${round * 10}`, group: 'shop-0' });
  const declared = (round: number): Parameters<Scheduler['sync']>[0] => ({
    jobs: Array.from({ length: 20 }, (_, index) => ({
      name: `declared-${index}`,
      type: 'job',
      triggers: [{ cron: `${index === 0 ? round : 0} 3 1 1 *` }],
    })),
  });
  // The filters that match little or nothing are the hard ones: without an index they read every row.
  return {
    getJob: (round) => scheduler.getJob(order(round)),
    getTrigger: (round) => scheduler.getTrigger(order(round)),
    getRun: (round) => scheduler.getRun(round + 100),
    listJobs: () => scheduler.listJobs(),
    'listJobs by group': () => scheduler.listJobs({ group: 'shop-7' }),
    'listJobs by type': () => scheduler.listJobs({ type: 'other' }),
    'listJobs by state': () => scheduler.listJobs({ state: 'paused' }),
    listTriggers: () => scheduler.listTriggers(),
    'listTriggers by job': () => scheduler.listTriggers({ job: 'job' }),
    'listTriggers by group': () => scheduler.listTriggers({ group: 'rare' }),
    'listTriggers by type': () => scheduler.listTriggers({ type: 'other' }),
    'listTriggers by state': () => scheduler.listTriggers({ state: 'running' }),
    'listTriggers by job and state': () => scheduler.listTriggers({ job: 'job', state: 'paused' }),
    'listTriggers by calendar': () => scheduler.listTriggers({ calendar: 'holidays' }),
    listRuns: () => scheduler.listRuns(),
    'listRuns by job': () => scheduler.listRuns({ job: rare }),
    'listRuns by group': () => scheduler.listRuns({ group: 'rare' }),
    'listRuns by type': () => scheduler.listRuns({ type: 'other' }),
    'listRuns by status': () => scheduler.listRuns({ status: 'failed' }),
    'listRuns by job and status': () => scheduler.listRuns({ job: 'job', status: 'failed' }),
    listNodes: () => scheduler.listNodes(),
    explain: () => scheduler.explain('job'),
    'pauseJob, resumeJob': () => scheduler.pauseJob(rare).then(() => scheduler.resumeJob(rare)),
    'pauseTrigger, resumeTrigger': () => scheduler.pauseTrigger(rare).then(() => scheduler.resumeTrigger(rare)),
    'pauseGroup, resumeGroup': () => scheduler.pauseGroup('rare').then(() => scheduler.resumeGroup('rare')),
    'pauseAll, resumeAll': () => scheduler.pauseAll().then(() => scheduler.resumeAll()),
    updateJob: (round) => scheduler.updateJob('job', { data: { round } }),
    rescheduleJob: (round) => scheduler.rescheduleJob(order(round), { at: Date.now() + 2 * DAY }),
    addCalendar: (round) =>
      scheduler.addCalendar('holidays', { exclude: [{ daysOfMonth: [round + 2] }] }, { ifExists: 'replace' }),
    triggerJob: () => scheduler.triggerJob('job'),
    interrupt: () => scheduler.interrupt('job'),
    'sync of 20 jobs': (round) => scheduler.sync(declared(round)),
    unscheduleJob: (round) => scheduler.unscheduleJob(order(round)),
    deleteJob: (round) => scheduler.deleteJob(order(round + REPEATS)),
  };
}

/** The median milliseconds of each call. */
export async function calls(trial: PlacedTrial): Promise<Figures> {
  const figures: Figures = { value: 0 };
  const scheduler = await populate(trial);
  if (trial.store === 'postgres') await vacuum(trial.address);
  for (const [name, call] of Object.entries(callsOn(scheduler))) {
    const times: number[] = [];
    for (let round = 0; round < REPEATS; round++) {
      const since = performance.now();
      await call(round);
      times.push(performance.now() - since);
    }
    figures[name] = percentile(times, 0.5);
  }
  return figures;
}
