// How soon a worker process acts on what a client process asks for.
//   npm run build && npx tsx benchmarks/notice.ts
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { createScheduler, type JobContext } from 'escapement';
import { storeFromUrl } from 'escapement/stores';
import { startPostgres } from '../packages/testing/test/support/postgres-server.js';

const TARGET_MS = 100;
const ROUNDS = 100;

/** Milliseconds on the machine's monotonic clock, which both processes share. */
const now = (): number => Number(process.hrtime.bigint()) / 1e6;

async function work(url: string): Promise<void> {
  const tell = (): void => void process.send?.(now());
  const endless = ({ signal }: JobContext): Promise<void> => (tell(), once(signal, 'abort').then(tell));
  // With this lease, no heartbeat comes to the worker's aid.
  const options = { jobs: { endless, quick: tell }, lease: '1 day', logger: pino({ level: 'silent' }) };
  const scheduler = await createScheduler({ store: storeFromUrl(url), ...options });
  await scheduler.start();
  process.once('disconnect', () => void scheduler.shutdown());
  tell();
}

function summary(times: number[]): Record<string, number> {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Number(sorted[Math.ceil(share * sorted.length) - 1]!.toFixed(1));
  return {
    p50: at(0.5),
    p99: at(0.99),
    max: at(1),
    [`over ${TARGET_MS}`]: times.filter((time) => time > TARGET_MS).length,
  };
}

async function measure(database: string, url: string): Promise<void> {
  const worker = fork(new URL(import.meta.url), [url]);
  await once(worker, 'message');
  const client = await createScheduler({ store: storeFromUrl(url) });
  const times = { schedule: [] as number[], interrupt: [] as number[], resume: [] as number[] };

  async function time(call: keyof typeof times, act: () => Promise<unknown>): Promise<void> {
    // The worker goes idle, and the call falls anywhere between two of its looks at the store.
    await sleep(20 + Math.random() * 50);
    const began = now();
    const [[noticedAt]] = (await Promise.all([once(worker, 'message'), act()])) as [[number], unknown];
    times[call].push(noticedAt - began);
  }

  for (let round = 0; round < ROUNDS; round++) {
    const [long, held] = [`long ${round}`, `held ${round}`];
    await time('schedule', () => client.scheduleJob({ name: long, type: 'endless' }, { at: Date.now() }));
    await time('interrupt', () => client.interrupt(long));
    await client.scheduleJob({ name: held, type: 'quick', paused: true }, { at: Date.now() });
    await time('resume', () => client.resumeJob(held));
  }
  await client.shutdown();
  worker.disconnect();
  await once(worker, 'exit');

  console.log(
    `${database}: milliseconds from the start of the client's call to its effect in the worker, ${ROUNDS} each`,
  );
  console.table(Object.fromEntries(Object.entries(times).map(([call, taken]) => [call, summary(taken)])));
}

const [, , workerUrl] = process.argv;
if (workerUrl !== undefined) {
  await work(workerUrl);
} else {
  const folder = mkdtempSync(join(tmpdir(), 'escapement-notice-'));
  await measure('SQLite', join(folder, 'jobs.db')).finally(() => rmSync(folder, { recursive: true }));
  const server = await startPostgres();
  await measure('PostgreSQL', server.url).finally(() => server.destroy());
}
