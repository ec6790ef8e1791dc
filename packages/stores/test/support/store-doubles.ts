import type { Changes, JobStore, StoreTransaction } from 'escapement';

/** The same store, with every write passed through `alter` first. */
export function withWritesAltered(store: JobStore, alter: (changes: Changes) => Changes): JobStore {
  const altered = (transaction: StoreTransaction): StoreTransaction =>
    new Proxy(transaction, {
      get: (target, name: keyof StoreTransaction) =>
        name === 'write' ? (changes: Changes) => target.write(alter(changes)) : target[name].bind(target),
    });
  return { ...store, transact: (work) => store.transact((transaction) => work(altered(transaction))) };
}

/** The same store, with every read held back until what `pending` gives has settled. */
export function readingAfter(pending: () => unknown, store: JobStore): JobStore {
  return { ...store, read: (work) => Promise.resolve(pending()).then(() => store.read(work)) };
}
