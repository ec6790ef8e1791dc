import type { JobStore } from '../job-store.js';
import type { Awaitable } from '../procedure.js';
import { MemoryTransaction } from './memory-transaction.js';
import { Tables } from './tables.js';

/**
 * A store that lasts as long as this object does. Several schedulers can share it, one after the other or at once,
 * which is how a test shows a restart or a cluster.
 */
export function memoryStore(): JobStore {
  const tables = new Tables();
  const watchers = new Set<() => void>();

  async function transact<T>(work: (transaction: MemoryTransaction) => Awaitable<T>): Promise<T> {
    const transaction = new MemoryTransaction(tables);
    try {
      const result = work(transaction);
      if (transaction.wrote) for (const watcher of watchers) watcher();
      return result;
    } catch (error) {
      transaction.rollBack();
      throw error;
    }
  }

  return {
    writers: 1,
    open: () => Promise.resolve(),
    close: () => Promise.resolve(),
    transact,
    read: async (work) => work(new MemoryTransaction(tables)),
    watch(onChange) {
      watchers.add(onChange);
      return () => watchers.delete(onChange);
    },
  };
}
