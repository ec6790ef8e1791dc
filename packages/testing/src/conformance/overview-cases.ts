import assert from 'node:assert/strict';
import type { RunRecord, RunTally } from '#engine';
import { chooser, commit, inserts, run, T0, times, trigger, type Cases } from './fixtures.js';

function expectedTallies(runs: readonly RunRecord[], edges: readonly number[]): RunTally[] {
  return edges.slice(1).map((until, index) => {
    const tally: RunTally = {};
    for (const { startedAt, status } of runs) {
      if (startedAt >= (edges[index] as number) && startedAt < until) tally[status] = (tally[status] ?? 0) + 1;
    }
    return tally;
  });
}

const withoutZeros = (tally: RunTally): RunTally =>
  Object.fromEntries(Object.entries(tally).filter(([, runs]) => runs > 0));

export const overviewCases: Cases = {
  async 'finds the first triggers that are due in a period, across lanes and priorities'({ store }) {
    const due = async (after: number, until: number, limit: number): Promise<(number | null)[]> =>
      (await store.read((reader) => reader.findDue({ after, until, limit }))).map(({ dueAt }) => dueAt);
    assert.deepEqual(await due(0, 99, 9), []);
    const triggers = [
      trigger(1, { dueAt: 30 }),
      trigger(2, { dueAt: 10 }),
      trigger(3, { dueAt: 40, priority: 11 }),
      trigger(4, { dueAt: 50, lane: 'bill', priority: 1 }),
      trigger(5, { dueAt: 20, lane: '报告' }),
      trigger(6, { dueAt: 15, lane: null }),
      trigger(7, { dueAt: 30, lane: 'bill' }),
    ];
    await commit(store, { triggers: inserts(triggers) });

    assert.deepEqual(await due(Number.MIN_SAFE_INTEGER, 99, 9), [10, 20, 30, 30, 40, 50]);
    assert.deepEqual(await due(10, 40, 9), [20, 30, 30, 40]);
    const found = await store.read((reader) => reader.findDue({ after: 10, until: 99, limit: 2 }));
    assert.deepEqual(found, [triggers[4], triggers[0]]);
  },

  async 'tallies runs by status between any edges, without those that were removed'({ store }) {
    const choose = chooser(5);
    assert.deepEqual((await store.read((reader) => reader.tallyRuns([T0, T0 + 1]))).map(withoutZeros), [{}]);
    let history: RunRecord[] = [];
    let startedAt = T0;
    for (const size of [1, 300, 2, ...times(20, () => 1), 140, 9]) {
      const addedRuns = times(size, () =>
        run({
          startedAt: (startedAt += choose([0, 0, 1, 7])),
          status: choose(['succeeded', 'failed', 'running'] as const),
        }),
      );
      await commit(store, { addedRuns });
      history.push(...addedRuns);
    }
    const removed = new Set(history.filter((_, index) => index % 9 === 0 || (index > 100 && index < 310)));
    await commit(store, { removedRuns: [...removed].map(({ id }) => id) });
    history = history.filter((each) => !removed.has(each));

    for (const [first, step, count] of [
      [-500, 100, 20],
      [590, 3, 40],
      [0, 5000, 2],
      [-9, 1, 3],
      [5000, 1, 3],
    ] as const) {
      const edges = times(count, (index) => T0 + first + index * step);
      const tallies = await store.read((reader) => reader.tallyRuns(edges));
      assert.deepEqual(tallies.map(withoutZeros), expectedTallies(history, edges));
    }
  },

  async 'tallies thousands of successes, after a stretch of failures'({ store }) {
    const addedRuns = times(6000, (index) =>
      run({ startedAt: T0 + index, status: index < 700 || index % 50 === 0 ? 'failed' : 'succeeded' }),
    );
    await commit(store, { addedRuns });
    const edges = [T0 - 1, T0 + 3333, T0 + 9999];

    const tallies = await store.read((reader) => reader.tallyRuns(edges));

    assert.deepEqual(tallies.map(withoutZeros), expectedTallies(addedRuns, edges));
  },
};
