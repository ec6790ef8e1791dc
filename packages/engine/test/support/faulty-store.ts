import { type JobStore, SchedulerError, type StoreTransaction } from 'escapement';

/** `before-commit` rolls back after the work has run. `after-commit` commits, and then loses the answer. */
export type Fault = 'at-start' | 'before-commit' | 'after-commit';

export interface FaultyStore extends JobStore {
  /** While set, every call fails: an outage, or the death of the process that uses this store. */
  down: boolean;
  /** While set, reads work and writes fail. */
  full: boolean;
  /** The faults that the next transactions meet, one each. `undefined` lets one through. */
  faults: (Fault | undefined)[];
}

const failure = (problem: string) => new SchedulerError(problem, { code: 'STORE_FAILED' });

function refusingWrites(transaction: StoreTransaction): StoreTransaction {
  return new Proxy(transaction, {
    get(target, name: keyof StoreTransaction) {
      if (name !== 'write') return target[name].bind(target);
      return () => {
        throw failure('The disk is full.');
      };
    },
  });
}

/** One scheduler's view of a real store, with faults on demand. */
export function faultyStore(real: JobStore): FaultyStore {
  const store: FaultyStore = {
    down: false,
    full: false,
    faults: [],
    writers: real.writers,
    open: () => real.open(),
    close: () => real.close(),
    watch: (onChange) => real.watch(onChange),
    read: (work) => (store.down ? Promise.reject(failure('The store is down.')) : real.read(work)),

    async transact(work) {
      const fault = store.down ? 'at-start' : store.faults.shift();
      if (fault === 'at-start') throw failure('The store is down.');
      const commit = <T>(value: T): T => {
        if (fault === 'before-commit') throw failure('The commit failed.');
        return value;
      };
      const value = await real.transact((transaction) => {
        const result = work(store.full ? refusingWrites(transaction) : transaction);
        return result instanceof Promise ? result.then(commit) : commit(result);
      });
      if (fault === 'after-commit') throw failure('The connection was lost during the commit.');
      return value;
    },
  };
  return store;
}
