import assert from 'node:assert/strict';
import type { JobStore, RunQuery, RunRecord } from '#engine';
import { groupOf } from '#values';
import { chooser, combinations, commit, idsOf, key, run, T0, times, type Cases } from './fixtures.js';

const JOBS = [key('a'), key('b'), key('a', 'h')];

/** Adds, finishes and removes runs in batches of many sizes, and gives those that are left, oldest first. */
async function makeHistory(store: JobStore): Promise<RunRecord[]> {
  const choose = chooser(3);
  const runs = new Map<number, RunRecord>();
  for (const size of [1, 300, 2, ...times(24, () => 1), 140, 9]) {
    const addedRuns = times(size, (i) =>
      run({
        fireId: `${size}-${i}`,
        job: choose(JOBS),
        type: choose(['mail', 'bill']),
        node: choose(['one', 'two']),
        scheduledAt: T0 + i,
      }),
    );
    const changedRuns: RunRecord[] = [];
    const removedRuns: number[] = [];
    for (const old of runs.values()) {
      const fate = choose(times(30, (i) => i));
      if (fate === 0) removedRuns.push(old.id);
      if (fate !== 1 && fate !== 2) continue;
      const status = choose(['succeeded', 'succeeded', 'failed'] as const);
      changedRuns.push({ ...old, status, finishedAt: T0 + size, notes: choose([null, `{"id":${old.id}}`, '{}']) });
    }
    await commit(store, { addedRuns, changedRuns, removedRuns });
    for (const each of [...addedRuns, ...changedRuns]) runs.set(each.id, each);
    for (const id of removedRuns) runs.delete(id);
  }
  return [...runs.values()];
}

function expectedRuns(history: readonly RunRecord[], query: RunQuery): RunRecord[] {
  const { ids, group, after, oldestFirst, offset = 0, limit } = query;
  return (oldestFirst ? history : history.toReversed())
    .filter((each) =>
      (['job', 'type', 'status', 'node'] as const).every((field) => (query[field] ?? each[field]) === each[field]),
    )
    .filter((each) => ids?.includes(each.id) !== false && (group ?? groupOf(each.job)) === groupOf(each.job))
    .filter((each) => after === undefined || (oldestFirst ? each.id > after : each.id < after))
    .slice(offset, offset + limit);
}

export const runCases: Cases = {
  async 'finds runs by every mix of filters, in both directions'({ store }) {
    const history = await makeHistory(store);
    const ids = idsOf(history);
    const queries = [
      ...combinations<RunQuery>({
        job: [undefined, key('b')],
        group: [undefined, 'g', 'h'],
        type: [undefined, 'bill'],
        status: [undefined, 'running', 'succeeded', 'crashed'],
        oldestFirst: [false, true],
        limit: [70],
      }),
      ...combinations<RunQuery>({
        status: [undefined, 'failed'],
        oldestFirst: [undefined, true],
        after: [undefined, ids[50]],
        offset: [undefined, 1, 33, history.length - 1, history.length],
        limit: [3, 999],
      }),
      ...combinations<RunQuery>({
        ids: [undefined, [...ids.filter((_, i) => i % 7 < 2).reverse(), 2 ** 40]],
        status: ['running'],
        node: [undefined, 'two'],
        oldestFirst: [false, true],
        limit: [5, 999],
      }),
    ];
    await store.read(async (reader) => {
      for (const query of queries)
        assert.deepEqual(await reader.findRuns(query), expectedRuns(history, query), JSON.stringify(query));
    });
  },

  async "counts a job's running runs, and finds its nth newest"({ store }) {
    const history = await makeHistory(store);
    const ofJob = (job: string): RunRecord[] => history.filter((each) => each.job === job);
    await store.read(async (reader) => {
      for (const jobs of [JOBS.slice(0, 1), JOBS.slice(1)]) {
        const running = jobs.map(
          (job) => [job, ofJob(job).filter((each) => each.status === 'running').length] as const,
        );
        assert.deepEqual(await reader.countRunning(jobs), new Map(running));
      }
      assert.deepEqual(await reader.countRunning([key('none'), key('neither')]), new Map());
      const all = ofJob(key('a')).length;
      for (const n of [1, 2, 20, all, all + 1]) {
        const expected = JOBS.flatMap((job) => ofJob(job).at(-n) ?? []);
        assert.deepEqual(
          await reader.nthNewestRuns([...JOBS, key('none')], n),
          new Map(expected.map((each) => [each.job, each.id])),
        );
      }
    });
  },

  async 'passes over changes to runs that are gone'({ store }) {
    const [gone, kept] = [run(), run()];
    await commit(store, { addedRuns: [gone, kept] });
    await commit(store, { removedRuns: [gone.id] });
    await commit(store, { changedRuns: [{ ...gone, status: 'failed', notes: '{}' }, run({ id: 2 ** 40 })] });
    await commit(store, { removedRuns: [gone.id, 2 ** 40] });
    assert.deepEqual(await store.read((reader) => reader.findRuns({ limit: 9 })), [kept]);
  },

  async 'leaves no trace of removed runs'({ store }) {
    await commit(store, { removedRuns: idsOf(await makeHistory(store)) });
    await store.read(async (reader) => {
      assert.deepEqual(await reader.findRuns({ limit: 9 }), []);
      assert.deepEqual(await reader.countRunning(JOBS), new Map());
      assert.deepEqual(await reader.nthNewestRuns(JOBS, 1), new Map());
    });
  },
};
