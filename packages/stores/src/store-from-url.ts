import * as v from 'valibot';
import { fields, flag, type JobStore, memoryStore, parseShape } from '#engine';
import { SchedulerError } from '#values';
import { lazyStore } from './lazy-store.js';
import { parseStoreUrl } from './store-url.js';

export interface StoreUrlOptions {
  /** Fails with `STORE_NOT_FOUND` rather than create a store. */
  mustExist?: boolean | undefined;
}

const optionsSchema = fields({ mustExist: v.optional(flag, false) });

/**
 * The store that a URL names: `memory:`, a file path, `file:…`, `sqlite:…`, or `postgres://…?schema=…`.
 * Only the code of that database is loaded, when the store is opened.
 */
export function storeFromUrl(url: string | URL | undefined, options: StoreUrlOptions = {}): JobStore {
  const address = parseStoreUrl(url);
  const { mustExist } = parseShape(optionsSchema, options, 'options');
  switch (address.kind) {
    case 'memory':
      if (!mustExist) return memoryStore();
      throw new SchedulerError("There is no store at 'memory:': a memory store exists only inside its own process.", {
        code: 'STORE_NOT_FOUND',
        mend: 'Name a SQLite file or a PostgreSQL database.',
      });
    case 'sqlite':
      return lazyStore(async () => (await import('#store-sqlite')).sqliteStore(address.path, { mustExist }), {
        alone: true,
      });
    case 'postgres':
      return lazyStore(
        async () => (await import('#store-postgres')).postgresStore(address.url, { schema: address.schema, mustExist }),
        { alone: false },
      );
  }
}
