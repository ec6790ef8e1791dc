// A scheduler in a process of its own, which makes the calls that its parent asks for and reports what it sees.
import { once } from 'node:events';
import { pino } from 'pino';
import { createScheduler, type Duration, type JobContext } from 'escapement';
import { storeFromUrl } from 'escapement/stores';

export interface PuppetSettings {
  url: string;
  nodeId?: string;
  lease?: Duration;
  concurrency?: number;
  /** How far its clock is ahead, in milliseconds. */
  skew?: number;
}

export interface Request {
  id: number;
  method: string;
  parameters: unknown[];
}

export type Report = { id: number; value?: unknown; error?: unknown } | { event: string };

const { url, skew = 0, ...settings } = JSON.parse(process.argv[2] ?? '') as PuppetSettings;
const report = (message: Report): void => void process.send?.(message);
process.on('disconnect', () => process.exit(1));

const opening = createScheduler({
  ...settings,
  store: storeFromUrl(url),
  clock: { now: () => Date.now() + skew },
  logger: pino({ level: 'silent' }),
  jobs: {
    quick: ({ job }: JobContext) => report({ event: `ran ${job.name}` }),
    async endless({ job, signal }: JobContext) {
      report({ event: `began ${job.name}` });
      await once(signal, 'abort');
      report({ event: `aborted ${job.name}` });
    },
  },
}).then((scheduler) => {
  scheduler.on('node:recovered', ({ node }) => report({ event: `took over ${node}` }));
  return scheduler as unknown as Record<string, (...parameters: unknown[]) => unknown>;
});

process.on('message', ({ id, method, parameters }: Request) => {
  const answer =
    method === 'ping' ? Promise.resolve() : opening.then((scheduler) => scheduler[method]?.(...parameters));
  answer.then(
    (value) => report({ id, value }),
    (error: unknown) => report({ id, error }),
  );
});
