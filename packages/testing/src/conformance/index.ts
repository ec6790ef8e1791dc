import type { Awaitable, JobStore } from '#engine';
import type { Cases } from './fixtures.js';
import { lockCases } from './lock-cases.js';
import { overviewCases } from './overview-cases.js';
import { recordCases } from './record-cases.js';
import { runCases } from './run-cases.js';
import { searchCases } from './search-cases.js';
import { transactionCases } from './transaction-cases.js';

export interface ConformanceCase {
  name: string;
  /** Rejects with an assertion error when the store breaks the contract. */
  run: () => Promise<void>;
}

/**
 * The `JobStore` contract as cases for any test framework. Each case calls `createDatabase` once. It must make an
 * empty database and return a function that gives a store, not yet opened, on that database.
 *
 * The cases about locks apply only to a store with more than one writer, and pass on any other.
 *
 * @example
 * for (const { name, run } of storeConformance(createDatabase)) test(name, run);
 */
export function storeConformance(createDatabase: () => Awaitable<() => JobStore>): ConformanceCase[] {
  const casesOf = (cases: Cases, leastWriters: number): ConformanceCase[] =>
    Object.entries(cases).map(([name, check]) => ({
      name,
      async run() {
        const makeStore = await createDatabase();
        const opened: JobStore[] = [];
        const another = async (): Promise<JobStore> => {
          const store = makeStore();
          await store.open();
          opened.push(store);
          return store;
        };
        try {
          const store = await another();
          if (store.writers >= leastWriters) await check({ store, another });
        } finally {
          for (const store of opened) await store.close();
        }
      },
    }));
  return [
    ...casesOf({ ...recordCases, ...searchCases, ...runCases, ...overviewCases, ...transactionCases }, 1),
    ...casesOf(lockCases, 2),
  ];
}
