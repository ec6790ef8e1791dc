import { applyScheduleFile, watchScheduleFile } from '#config';
import { createScheduler, type Scheduler } from '#engine';
import { storeFromUrl } from '#stores';
import { parseMilliseconds } from '#values';
import { type StoreOptions, storeUrlOf } from '../client.js';
import { loadJobsModule } from '../jobs-module.js';
import { stopSignal, untilAborted } from '../signals.js';
import { createLogger } from '../terminal/logger.js';
import { note } from '../terminal/text.js';
import { serveDashboard } from './dashboard.js';

export interface RunOptions extends StoreOptions {
  jobs: string;
  watch: boolean;
  owner?: string;
  set?: Record<string, string>;
  concurrency?: number;
  zone?: string;
  drain: string;
  logLevel: string;
  dashboard?: number | true;
}

export async function run(file: string | undefined, options: RunOptions): Promise<void> {
  const store = storeFromUrl(storeUrlOf(options));
  const timeout = parseMilliseconds(options.drain, 'drain');
  const module = await loadJobsModule(options.jobs);
  const stop = stopSignal();
  const logger = createLogger(options);
  const { concurrency = module.concurrency, zone = module.zone, dashboard } = options;
  const scheduler: Scheduler = await createScheduler({ ...module, store, logger, concurrency, zone } as never);
  let server;
  try {
    if (dashboard !== undefined) {
      server = await serveDashboard(scheduler, { port: dashboard === true ? undefined : dashboard });
      // Not logged, because logs are kept and the address may hold the token.
      note(`Dashboard: ${server.url}`);
    }
    if (file !== undefined) {
      const apply = options.watch ? watchScheduleFile : applyScheduleFile;
      await apply(scheduler, file, { owner: options.owner, properties: options.set, logger });
    }
    if (!stop.aborted) await scheduler.start();
    await untilAborted(stop);
    const { running } = scheduler.health();
    if (running > 0) logger.info({ running }, 'Waiting for the runs to end. A second signal stops at once.');
  } finally {
    await Promise.all([server?.close(), scheduler.shutdown({ timeout })]);
  }
}
