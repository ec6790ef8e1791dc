// How long the endpoints that the dashboard calls take to answer, with a million triggers and a million runs.
//   npm run build && npx tsx benchmarks/admin.ts [--size N] [--store NAME…] [--shape NAME…]
import { ok } from 'node:assert';
import { parseArgs } from 'node:util';
import { createScheduler, type JobStore, type Page, type Run, type Scheduler } from 'escapement';
import { serveAdmin } from 'escapement/admin';
import { postgresStore } from 'escapement/postgres';
import { sqliteStore } from 'escapement/sqlite';
import { fillHistory, fillSchedule, jobAt, jobs, SHAPES, type Shape } from './support/admin-data.js';
import { Skipped, stopServers, withFreshStore } from './support/servers.js';

const ROUNDS = 9;
const TARGET_MS = 100;

type Request = readonly [line: string, body?: object];

const { values } = parseArgs({
  options: {
    size: { type: 'string', default: '1000000' },
    store: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    shape: { type: 'string', multiple: true, default: Object.keys(SHAPES) },
  },
});
const size = Number(values.size);

/** The requests of one round, by name. Those that change the store leave it fit for the next round. */
function requestsOf(shape: Shape, round: number, failed: Run, cursor: string | undefined): Record<string, Request> {
  const { group, name, type } = jobAt(size / shape.triggersPerJob - 1);
  const [job, ofJob] = [`jobs/${group}/${name}`, `job=${name}&jobGroup=${group}`];
  const listing = 'GET jobs?include=activity&limit=20';
  const added = `added-${round}`;
  return {
    status: ['GET status'],
    nodes: ['GET nodes'],
    'job types': ['GET job-types'],
    groups: ['GET groups?limit=100'],
    calendars: ['GET calendars'],
    'run counts, 1 hour': ['GET run-counts?every=2m&periods=30'],
    'run counts, 24 hours': ['GET run-counts?every=1h&periods=24'],
    'run counts, 7 days': ['GET run-counts?every=6h&periods=28'],
    upcoming: ['GET upcoming?limit=40'],
    late: ['GET late?limit=100'],
    'triggers set aside': ['GET triggers?state=error&limit=5'],
    jobs: [listing],
    'jobs, second page': [`${listing}&cursor=${cursor}`],
    'jobs of a group': [`${listing}&group=${group}`],
    'jobs of a type': [`${listing}&type=${type}`],
    'jobs, paused': [`${listing}&state=paused`],
    'jobs, search': [`${listing}&search=job-1`],
    'jobs, search without a match': [`${listing}&search=nowhere`],
    'jobs, search by start': [`${listing}&search=${name}*`],
    job: [`GET ${job}`],
    'job, explained': [`GET ${job}/explain`],
    'triggers of a job': [`GET triggers?${ofJob}&limit=10`],
    runs: ['GET runs?limit=25'],
    'runs, running': ['GET runs?status=running&limit=100'],
    'runs, failed': ['GET runs?status=failed&limit=25'],
    'runs of a job': [`GET runs?${ofJob}&limit=50`],
    'runs of a job, failed': [`GET runs?${ofJob}&status=failed&limit=25`],
    'runs of a group and type, failed': [`GET runs?group=${group}&type=${type}&status=failed&limit=25`],
    run: [`GET runs/${failed.id}`],
    preview: ['POST preview', { cron: '0 9 * * MON-FRI', zone: 'Asia/Shanghai' }],
    'retry a run': [`POST runs/${failed.id}/retry`],
    'interrupt a run': [`POST runs/${failed.id}/interrupt`],
    'run a job now': [`POST ${job}/trigger`],
    'interrupt a job': [`POST ${job}/interrupt`],
    'edit a job': [`PATCH ${job}`, { description: added }],
    'pause a job': [`POST ${job}/pause`],
    'resume a job': [`POST ${job}/resume`],
    'pause all': ['POST pause'],
    'resume all': ['POST resume'],
    'add a calendar': ['POST calendars', { name: added, exclude: [{ daysOfWeek: ['SUN'] }] }],
    'add a job': ['POST jobs', { group: added, name: added, type, triggers: [{ cron: '@daily', calendar: added }] }],
    'pause a group of one job': [`POST groups/${added}/pause`],
    'resume a group of one job': [`POST groups/${added}/resume`],
    'add a trigger': ['POST triggers', { job: { group, name }, name: added, cron: '@daily' }],
    'edit a trigger': [`PATCH triggers/${group}/${added}`, { cron: '@weekly' }],
    'pause a trigger': [`POST triggers/${group}/${added}/pause`],
    'resume a trigger': [`POST triggers/${group}/${added}/resume`],
    'delete a trigger': [`DELETE triggers/${group}/${added}`],
    'delete a job': [`DELETE jobs/${added}/${added}`],
    'delete a calendar': [`DELETE calendars/${added}`],
  };
}

/** Milliseconds from sending each request over loopback to having read its answer, in each round. */
async function timeRequests(scheduler: Scheduler<typeof jobs>, shape: Shape): Promise<Map<string, number[]>> {
  const server = await serveAdmin(scheduler, { token: 'benchmark' });
  const headers = { authorization: 'Bearer benchmark', 'content-type': 'application/json' };
  const failures: Page<Run> = await scheduler.listRuns({ status: 'failed', limit: ROUNDS });
  ok(failures.items.length === ROUNDS, 'The size is too small to have a failure for each round.');
  const { cursor } = await scheduler.listJobs({ limit: 20 });
  const timings = new Map<string, number[]>();
  for (const [round, failed] of failures.items.entries()) {
    for (const [name, [line, body]] of Object.entries(requestsOf(shape, round, failed, cursor))) {
      const [method, path] = line.split(' ');
      const began = performance.now();
      const response = await fetch(new URL(`api/${path}`, server.url), { method, headers, body: JSON.stringify(body) });
      const answer = await response.text();
      timings.set(name, [...(timings.get(name) ?? []), performance.now() - began]);
      ok(response.ok, `${line}: ${answer}`);
    }
  }
  await server.close();
  return timings;
}

async function measure(store: JobStore, shape: Shape): Promise<Map<string, number[]>> {
  const scheduler = await createScheduler({ store, jobs, zone: 'UTC' });
  try {
    await fillSchedule(scheduler, size, shape);
    await fillHistory(store, size, shape);
    return await timeRequests(scheduler, shape);
  } finally {
    await scheduler.shutdown();
  }
}

const table: Record<string, Record<string, string>> = {};
const overTarget: string[] = [];
try {
  for (const store of values.store) {
    for (const shapeName of values.shape) {
      const shape = SHAPES[shapeName];
      ok(
        shape && (store === 'sqlite' || store === 'postgres'),
        `Stores: sqlite, postgres. Shapes: ${Object.keys(SHAPES).join(', ')}.`,
      );
      const column = `${store}, ${shapeName}`;
      console.log(`Filling ${column}: ${shape.triggersPerJob} triggers a job, ${shape.runsPerClaim} runs a claim.`);
      const open = store === 'sqlite' ? sqliteStore : postgresStore;
      for (const [name, times] of await withFreshStore(store, (address) => measure(open(address), shape))) {
        const sorted = times.sort((a, b) => a - b);
        const [median = NaN, slowest = NaN] = [sorted[ROUNDS >> 1], sorted.at(-1)];
        (table[name] ??= {})[column] = `${median.toFixed(1)} / ${slowest.toFixed(0)}`;
        if (median >= TARGET_MS) overTarget.push(`${name} (${column})`);
      }
    }
  }
} catch (error) {
  if (!(error instanceof Skipped)) throw error;
  console.log(`Skipped: ${error.message}.`);
} finally {
  await stopServers();
}
console.log(
  `Milliseconds, median / slowest of ${ROUNDS}, with ${size.toLocaleString('en-US')} triggers and as many runs`,
);
console.table(table);
console.log(
  overTarget.length === 0 ? `Every median is under ${TARGET_MS} ms.` : `Over ${TARGET_MS} ms: ${overTarget.join('; ')}`,
);
if (overTarget.length > 0) process.exitCode = 1;
