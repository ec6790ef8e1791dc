// A node that runs fires, asks for more and meddles with the schedule, and notes all of it in its own journal.
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { createScheduler, type JobContext, type JobFunction, type Run, type Scheduler } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { storeFromUrl } from 'escapement/stores';
import { openJournal, receiptFor, ticketOf } from './journal.js';
import { below, JOBS, keyOf, MEDDLING, openCalendar, ORDERS, undoMeddling } from './load.js';
import { reportingRefusals } from './refusals.js';

export interface WorkerSettings {
  url: string;
  name: string;
  journal: string;
  lease: number;
  /** Milliseconds between rounds of orders. */
  pace: number;
}

const { url, name, journal, lease, pace } = JSON.parse(process.argv[2] ?? '') as WorkerSettings;
const note = openJournal(journal);
const ended: number[] = [];
process.on('disconnect', () => process.exit(1));

function noteError(error: unknown): void {
  const { code = 'NONE', message } = error as Error & { code?: string };
  note({ is: 'error', code, message });
}

const noted =
  (work: JobFunction): JobFunction =>
  async (context: JobContext) => {
    const { runId: run, fireId, attempt, job, scheduledAt } = context;
    const early = Date.now() < scheduledAt.getTime();
    note({ is: 'started', run, ticket: ticketOf(context), fireId, attempt, job: job.name, early });
    let threw = true;
    try {
      await work(context);
      threw = false;
    } finally {
      note({ is: 'ended', run, threw });
      ended.push(run);
    }
  };

const jobs: Record<string, JobFunction> = {
  quick: noted(() => sleep(below(3))),
  flaky: noted(({ attempt }) => (attempt === 1 ? Promise.reject(new Error('Declined.')) : undefined)),
  // It ignores its signal, and its receipt shows whether the store took its outcome.
  charge: noted(async ({ followUp, runId }) => {
    await sleep(pace + below(pace));
    followUp(keyOf('receipt'), { name: receiptFor(runId) });
  }),
};

async function join(): Promise<Scheduler> {
  // A frozen node keeps its locks for a third of the timeout.
  const store = url.startsWith('postgres:') ? postgresStore(url, { timeout: 3 * lease }) : storeFromUrl(url);
  const scheduler = await createScheduler({
    store: reportingRefusals(store, ended, (runs) => note({ is: 'refused', runs })),
    jobs,
    lease,
    concurrency: 400,
    nodeId: name,
    history: { maxCount: 1e9, failureMaxCount: 1e9 },
    logger: pino({ level: 'silent' }),
  });
  const recorded = ({ run }: { run: Run }) => note({ is: 'recorded', run: run.id, status: run.status });
  scheduler.on('run:succeeded', recorded);
  scheduler.on('run:failed', recorded);
  scheduler.on('node:recovered', ({ node }) => note({ is: 'took-over', node }));
  scheduler.on('lease:lost', () => note({ is: 'lease-lost' }));
  scheduler.on('store:error', ({ error }) => noteError(error));
  return scheduler;
}

/** The database may be down, or locked by a frozen node, while this one starts. */
async function insist<T>(attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      noteError(error);
      await sleep(100);
    }
  }
}

const scheduler = await insist(join);
await insist(async () => {
  await Promise.all([openCalendar(scheduler), ...JOBS.map((job) => scheduler.addJob(job, { ifExists: 'keep' }))]);
  await undoMeddling(scheduler);
  await scheduler.start();
});
note({ is: 'ready' });

let busy = true;
process.once('message', () => (busy = false));

async function repeat(pause: number, act: (round: number) => Promise<unknown>): Promise<void> {
  for (let round = 0; busy; round++) await Promise.all([act(round).catch(noteError), sleep(pause)]);
}

await Promise.all([
  ...ORDERS.map((order, kind) =>
    repeat(pace, async (round) =>
      note({ is: 'promised', tickets: await order(scheduler, `${name}.${kind}.${round}`) }),
    ),
  ),
  repeat(2 * pace, async () => MEDDLING[below(MEDDLING.length)]?.(scheduler)),
]);
process.send?.('quiet');
