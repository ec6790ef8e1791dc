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

  /** Set while work that went asynchronous has the store. The engine's own never does. */
  let busy: Promise<unknown> | undefined;

  async function transact<T>(work: (transaction: MemoryTransaction) => Awaitable<T>): Promise<T> {
    while (busy) await busy;
    const transaction = new MemoryTransaction(tables);
    let release: (() => void) | undefined;
    try {
      let result = work(transaction);
      if (result instanceof Promise) {
        busy = new Promise<void>((resolve) => (release = resolve));
        result = await result;
      }
      if (transaction.wrote) for (const watcher of watchers) watcher();
      return result;
    } catch (error) {
      transaction.rollBack();
      throw error;
    } finally {
      busy = undefined;
      release?.();
    }
  }

  return {
    writers: 1,
    // With no commit to share, a larger batch only outlives more garbage collections.
    largestBatch: 1000,
    open: () => Promise.resolve(),
    close: () => Promise.resolve(),
    transact,
    read: transact,
    watch(onChange) {
      watchers.add(onChange);
      return () => watchers.delete(onChange);
    },
  };
}
