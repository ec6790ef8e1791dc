import { pino } from 'pino';
import { createScheduler, type Scheduler } from '#engine';
import { storeFromUrl } from '#stores';
import { UsageError } from './failure.js';
import type { OutputOptions } from './terminal/text.js';

export interface StoreOptions extends OutputOptions {
  store?: string;
}

export function storeUrlOf({ store }: StoreOptions): string {
  if (store) return store;
  throw new UsageError('No store was given.', 'Pass --store with a file or a PostgreSQL URL, or set ESCAPEMENT_STORE.');
}

/** Lends a scheduler that manages a store and runs nothing. The store must be there: a typo makes no new one. */
export async function withClient(options: StoreOptions, use: (client: Scheduler) => Promise<void>): Promise<void> {
  const store = storeFromUrl(storeUrlOf(options), { mustExist: true });
  const client = await createScheduler({ store, logger: pino({ level: 'warn' }, process.stderr) });
  try {
    await use(client);
  } finally {
    await client.shutdown();
  }
}
