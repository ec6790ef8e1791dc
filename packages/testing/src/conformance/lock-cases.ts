import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { NO_CHANGES, type Awaitable, type Changes, type JobStore, type StoreTransaction } from '#engine';
import {
  commit,
  EVERY_KEY,
  inserts,
  job,
  key,
  keysOf,
  run,
  signal,
  T0,
  times,
  trigger,
  type Cases,
} from './fixtures.js';

type Work<T = unknown> = (transaction: StoreTransaction) => Awaitable<T>;

/** Long enough for a transaction that is not held up to get through. A slow machine can only hide a fault. */
const A_MOMENT_MS = 40;

/** Runs `meanwhile` while a transaction that has done `hold` is open. That transaction then does `last` and commits. */
async function whileHeld<T>(store: JobStore, hold: Work, meanwhile: () => Promise<T>, last?: Work): Promise<T> {
  const [held, done] = [signal(), signal()];
  const holder = store.transact(async (transaction) => {
    await hold(transaction);
    held.raise();
    await done.raised;
    await last?.(transaction);
  });
  await Promise.race([held.raised, holder]);
  try {
    return await meanwhile();
  } finally {
    done.raise();
    await holder;
  }
}

/** Gives what `blocked` reads once it has waited for the holder. */
async function afterWaiting<T>(store: JobStore, hold: Work, blocked: Work<T>, last?: Work): Promise<T> {
  const start = async (): Promise<{ waiter: Promise<T> }> => {
    const waiter = store.transact(blocked);
    assert.equal(await Promise.race([waiter, sleep(A_MOMENT_MS, 'waiting')]), 'waiting');
    return { waiter };
  };
  return (await whileHeld(store, hold, start, last)).waiter;
}

const write = (transaction: StoreTransaction, changes: Partial<Changes>): Awaitable<void> =>
  transaction.write({ ...NO_CHANGES, ...changes });

const A = [key('a')];

/** For stores with more than one writer. */
export const lockCases: Cases = {
  async 'makes a locking read wait, and then gives the record as it has become'({ store }) {
    const [oldJob, oldTrigger] = [job('a'), trigger('a')];
    await commit(store, { jobs: inserts([oldJob]), triggers: inserts([oldTrigger]) });
    const [newJob, newTrigger] = [
      { ...oldJob, paused: true },
      { ...oldTrigger, unfinished: 1 },
    ];

    const jobs = await afterWaiting(
      store,
      (holder) => holder.jobs(A, 'exclusive'),
      (waiter) => waiter.jobs(A, 'shared'),
      (holder) => write(holder, { jobs: [{ before: oldJob, after: newJob }] }),
    );
    const triggers = await afterWaiting(
      store,
      (holder) => holder.lockDue([{ lane: 'mail', priority: 5, limit: 1 }], T0),
      (waiter) => waiter.triggers(A, 'exclusive'),
      (holder) => write(holder, { triggers: [{ before: oldTrigger, after: newTrigger }] }),
    );
    assert.deepEqual([jobs, triggers], [[newJob], [newTrigger]]);
  },

  async 'locks what a search finds'({ store }) {
    await commit(store, { jobs: inserts([job('a')]), triggers: inserts([trigger('a', { job: key('a') })]) });
    await afterWaiting(
      store,
      (holder) => holder.findJobs({ keys: EVERY_KEY, limit: 1 }, 'exclusive'),
      (waiter) => waiter.jobs(A, 'shared'),
    );
  },

  async 'lets shared locks overlap, and keeps an exclusive one out'({ store }) {
    await commit(store, { jobs: inserts([job('a')]) });
    for (const kind of ['jobs', 'entries'] as const) {
      const share: Work = (transaction) => transaction[kind](A, 'shared');
      await whileHeld(store, share, () => store.transact(share));
      await afterWaiting<unknown>(store, share, (waiter) => waiter[kind](A, 'exclusive'));
    }
  },

  async 'locks the key of an entry that does not exist yet'({ store }) {
    const entry = { key: key('a'), value: '1' };
    const seen = await afterWaiting(
      store,
      (holder) => holder.entries(A, 'exclusive'),
      (waiter) => waiter.entries(A, 'shared'),
      (holder) => write(holder, { entries: inserts([entry]) }),
    );
    assert.deepEqual(seen, [entry]);
  },

  async 'passes over due triggers and jobs that are locked'({ store }) {
    await commit(store, {
      jobs: inserts([job('a'), job('b')]),
      triggers: inserts(['a', 'b', 'c', 'd'].map((name) => trigger(name))),
    });
    const hold: Work = async (holder) => [await holder.jobs(A, 'shared'), await holder.triggers(A, 'exclusive')];
    const got = await whileHeld(store, hold, () =>
      store.transact(async (transaction) => [
        keysOf(await transaction.lockDue([{ lane: 'mail', priority: 5, limit: 2 }], T0)),
        keysOf(await transaction.tryLockJobs([key('a'), key('b')])),
      ]),
    );
    assert.deepEqual(got, [[key('b'), key('c')], [key('b')]]);
  },

  async 'reads what is committed while a writer is at work'({ store }) {
    const before = job('a');
    await commit(store, { jobs: inserts([before]) });
    const hold: Work = (holder) => write(holder, { jobs: [{ before, after: { ...before, paused: true } }] });
    assert.deepEqual(await whileHeld(store, hold, () => store.read((reader) => reader.jobs(A, 'none'))), [before]);
  },

  async 'calls the work again after a lost race to insert'({ store }) {
    const addUnlessThere: Work<string> = async (transaction) => {
      if ((await transaction.jobs(A, 'exclusive')).length > 0) return 'found';
      await write(transaction, { jobs: inserts([job('a')]) });
      return 'added';
    };
    assert.equal(await afterWaiting(store, addUnlessThere, addUnlessThere), 'found');
  },

  async 'calls the work again after a deadlock'({ store }) {
    await commit(store, { jobs: inserts([job(0), job(1)]) });
    const locked = [signal(), signal()];
    const crossing = (mine: number): Promise<number> =>
      store.transact(async (transaction) => {
        await transaction.jobs([key(mine)], 'exclusive');
        locked[mine]?.raise();
        await locked[1 - mine]?.raised;
        return (await transaction.jobs([key(1 - mine)], 'exclusive')).length;
      });
    assert.deepEqual(await Promise.all(times(2, crossing)), [1, 1]);
  },

  async 'keeps every outcome when neighbouring runs finish at once'({ store }) {
    const runs = times(12, () => run());
    await commit(store, { addedRuns: runs });
    const finished = runs.map((each, i) => ({ ...each, status: 'succeeded' as const, finishedAt: T0 + i }));
    await Promise.all(finished.map((each) => commit(store, { changedRuns: [each] })));
    assert.deepEqual(
      await store.read((reader) => reader.findRuns({ status: 'succeeded', oldestFirst: true, limit: 99 })),
      finished,
    );
  },
};
