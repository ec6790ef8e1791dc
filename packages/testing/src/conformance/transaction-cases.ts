import assert from 'node:assert/strict';
import { perform, wait, type JobStore, type Procedure, type StoreReader } from '#engine';
import {
  atomically,
  changeTrigger,
  commit,
  deletes,
  EVERY_KEY,
  inserts,
  job,
  key,
  run,
  signal,
  T0,
  times,
  trigger,
  write,
  type Cases,
} from './fixtures.js';

const NOTICE_WITHIN_MS = 10_000;

function* everything(reader: StoreReader): Procedure<unknown[]> {
  return [
    yield* wait(reader.findJobs({ keys: EVERY_KEY, limit: 9 }, 'none')),
    yield* wait(reader.findTriggers({ limit: 9 })),
    yield* wait(reader.triggers([key('old'), key('new')], 'none')),
    yield* wait(reader.jobs([key('old'), key('new')], 'none')),
    yield* wait(reader.findEntries(EVERY_KEY, 9)),
    yield* wait(reader.findRuns({ limit: 9 })),
    yield* wait(reader.laneHeads(['mail'])),
    yield* wait(reader.countRunning([key('job')])),
  ];
}

async function assertNoticed(store: JobStore, change: () => Promise<void>): Promise<void> {
  const { raised, raise } = signal();
  let noticed = false;
  const stop = store.watch(() => {
    noticed = true;
    raise();
  });
  const deadline = setTimeout(raise, NOTICE_WITHIN_MS);
  try {
    await change();
    await raised;
    assert.ok(noticed, 'the watcher was not called');
  } finally {
    clearTimeout(deadline);
    stop();
  }
}

export const transactionCases: Cases = {
  async 'undoes everything when the work throws, and passes the error on'({ store }) {
    const [oldJob, oldTrigger, oldRun, prunedRun] = [job('old'), trigger('old'), run(), run()];
    const oldEntry = { key: key('old'), value: '1' };
    await commit(store, {
      jobs: inserts([oldJob]),
      triggers: inserts([oldTrigger]),
      entries: inserts([oldEntry]),
      addedRuns: [oldRun, prunedRun],
    });
    const before = await store.read((reader) => perform(everything(reader)));

    // It looks like a database's own error, which must not make the store try again or reword it.
    const failure = Object.assign(new Error('stop'), { code: '40P01' });
    const failing = atomically(store, function* (transaction) {
      yield* write(transaction, {
        jobs: [...deletes([oldJob]), ...inserts([job('new')])],
        triggers: [
          { before: oldTrigger, after: { ...oldTrigger, lane: null } },
          ...inserts([trigger('new', { dueAt: 1 })]),
        ],
        entries: [{ before: oldEntry, after: { ...oldEntry, value: '2' } }],
        addedRuns: [run()],
        changedRuns: [{ ...oldRun, status: 'failed', finishedAt: T0, notes: '{}' }],
        removedRuns: [prunedRun.id],
      });
      throw failure;
    });
    await assert.rejects(failing, (error) => error === failure);
    assert.deepEqual(await store.read((reader) => perform(everything(reader))), before);
    assert.deepEqual(await atomically(store, everything), before);
  },

  async 'resolves with what the work gives, and rejects when it throws at once'({ store }) {
    const failure = new Error('stop');
    const fail = (): never => {
      throw failure;
    };
    assert.deepEqual([await store.transact(() => 1), await store.read(() => 2)], [1, 2]);
    await assert.rejects(store.transact(fail), (error) => error === failure);
    await assert.rejects(store.read(fail), (error) => error === failure);
  },

  async 'shows a transaction what another store object has committed since its last'({ store, another }) {
    const other = await another();
    await commit(store, { triggers: inserts([trigger('a')]) });
    await changeTrigger(store, 'a', { lane: null, unfinished: 1 });
    await changeTrigger(other, 'a', { state: 'paused' });
    const [seen] = await store.transact((transaction) => transaction.triggers([key('a')], 'exclusive'));
    assert.equal(seen?.state, 'paused');
  },

  async 'shows a later transaction nothing of one that was rolled back'({ store }) {
    const before = trigger('a', { unfinished: 1 });
    await commit(store, { triggers: inserts([before]) });
    const failing = atomically(store, function* (transaction) {
      yield* wait(transaction.triggers([before.key], 'exclusive'));
      yield* write(transaction, { triggers: [{ before, after: { ...before, unfinished: 2 } }] });
      throw new Error('stop');
    });
    await assert.rejects(failing, /stop/);
    assert.deepEqual(await store.transact((transaction) => transaction.triggers([before.key], 'exclusive')), [before]);
  },

  async 'lets a transaction change the triggers that it has claimed more than once'({ store }) {
    await commit(store, { triggers: inserts(times(3, (i) => trigger(i))) });
    await atomically(store, function* (transaction) {
      let triggers = yield* wait(transaction.lockDue([{ lane: 'mail', priority: 5, limit: 9 }], T0));
      for (const unfinished of [1, 2, 3]) {
        const changes = triggers.map((before) => ({
          before,
          after: { ...before, unfinished, dueAt: before.id * unfinished },
        }));
        yield* write(transaction, { triggers: changes });
        triggers = changes.map(({ after }) => after);
      }
    });
    const stored = await store.read((reader) => reader.findTriggers({ limit: 9 }));
    assert.deepEqual(
      stored.map(({ id, unfinished, dueAt }) => [unfinished, dueAt === id * 3]),
      times(3, () => [3, true]),
    );
  },

  async 'loses no update when transactions race for one entry'({ store, another }) {
    const other = await another();
    const increment = (through: JobStore): Promise<void> =>
      atomically(through, function* (transaction) {
        const [before] = yield* wait(transaction.entries([key('count')], 'exclusive'));
        yield* write(transaction, {
          entries: [{ before, after: { key: key('count'), value: String(Number(before?.value ?? 0) + 1) } }],
        });
      });
    await Promise.all(times(12, (i) => increment(i % 2 ? store : other)));
    assert.deepEqual(await store.read((reader) => reader.entries([key('count')], 'none')), [
      { key: key('count'), value: '12' },
    ]);
  },

  async 'stays open until each open has had its close'({ store }) {
    await Promise.all([store.open(), store.open()]);
    await store.close();
    await store.close();
    await commit(store, { jobs: inserts([job('a')]) });
    await store.close();
    await store.open();
    assert.deepEqual(await store.read((reader) => reader.jobs([key('a')], 'none')), [job('a')]);
  },

  async 'tells the time in epoch milliseconds'({ store }) {
    const [first, second] = [
      await store.read((reader) => reader.now()),
      await store.transact((reader) => reader.now()),
    ];
    assert.ok(Number.isInteger(first) && first > 1e12 && first < 1e13 && second >= first, `${first}, ${second}`);
  },

  async "tells a watcher of commits, its own store's and others'"({ store, another }) {
    const other = await another();
    await assertNoticed(store, () =>
      commit(other, {
        triggers: inserts([trigger('a', { lane: null })]),
        entries: inserts([{ key: key('a'), value: '' }]),
      }),
    );
    await assertNoticed(store, () => changeTrigger(other, 'a', { lane: 'mail' }));
    await assertNoticed(store, () => changeTrigger(other, 'a', { dueAt: 1 }));
    await assertNoticed(store, () => changeTrigger(store, 'a', { dueAt: 0 }));
  },
};
