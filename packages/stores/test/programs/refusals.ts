import type { EntryRecord, JobStore, StoreTransaction } from 'escapement';

/**
 * A thawed node may learn from its heartbeat that it has lost its lease, and then never try its late writes. This
 * tells of those that did reach the store: `ended` lists the runs in the order in which they ended, and the
 * transaction that records them begins by reading the node's own entry under a shared lock.
 */
export function reportingRefusals(store: JobStore, ended: number[], onRefused: (runs: number[]) => void): JobStore {
  let carried = 0;

  function watched(transaction: StoreTransaction, endedBefore: number): StoreTransaction {
    const entries: StoreTransaction['entries'] = (keys, lock) => {
      const found = transaction.entries(keys, lock);
      const node = keys.find((key) => key.startsWith('node\t'));
      if (node === undefined || lock !== 'shared' || endedBefore <= carried) return found;
      const runs = ended.slice(carried, endedBefore);
      carried = endedBefore;
      const check = (records: EntryRecord[]): EntryRecord[] => {
        if (!records.some(({ key }) => key === node)) onRefused(runs);
        return records;
      };
      return found instanceof Promise ? found.then(check) : check(found);
    };
    return new Proxy(transaction, {
      get: (target, name: keyof StoreTransaction) => (name === 'entries' ? entries : target[name].bind(target)),
    });
  }

  return {
    ...store,
    transact(work) {
      const endedBefore = ended.length;
      return store.transact((transaction) => work(watched(transaction, endedBefore)));
    },
  };
}
