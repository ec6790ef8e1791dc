import assert from 'node:assert/strict';
import { STORED_STATES, wait, type JobQuery, type KeyRange, type TriggerQuery, type TriggerRecord } from '#engine';
import { groupRange } from '#values';
import {
  atomically,
  byteOrder,
  changeTrigger,
  chooser,
  CLAIMED,
  combinations,
  commit,
  EVERY_KEY,
  inKeyOrder,
  inserts,
  job,
  key,
  keysOf,
  T0,
  times,
  trigger,
  type Cases,
} from './fixtures.js';

const isWithin = (id: string, range: KeyRange | undefined): boolean =>
  !range || (byteOrder(id, range.above) > 0 && (range.below === undefined || byteOrder(id, range.below) < 0));
const fits = <T>(wanted: T | undefined, value: T | null | undefined): boolean =>
  wanted === undefined || wanted === value;

export const searchCases: Cases = {
  async 'orders keys by their bytes, between bounds that are left out'({ store }) {
    const keys = ['\tinternal', 'B\ta', 'a\t10', 'a\t9', 'a\tZ', 'a\t_', 'a\tz', 'a\té', 'a\t日', 'a b\ta', 'ab\ta'];
    const shuffled = keys.toSorted((a, b) => a.localeCompare(b)).reverse();
    await commit(store, {
      jobs: inserts(shuffled.map((id) => job('', { key: id }))),
      triggers: inserts(shuffled.map((id) => trigger('', { key: id }))),
      entries: inserts(shuffled.map((id) => ({ key: id, value: '' }))),
    });
    await store.read(async (reader) => {
      for (const range of [EVERY_KEY, { above: '\n' }, groupRange('a'), { above: 'a\t9', below: 'a\tz' }]) {
        const expected = keys.filter((id) => isWithin(id, range)).slice(0, 10);
        assert.deepEqual(keysOf(await reader.findJobs({ keys: range, limit: 10 }, 'none')), expected);
        assert.deepEqual(keysOf(await reader.findTriggers({ keys: range, limit: 10 })), expected);
        assert.deepEqual(keysOf(await reader.findEntries(range, 10)), expected);
      }
    });
  },

  async 'finds jobs by every mix of filters'({ store }) {
    const choose = chooser(1);
    const jobs = times(40, (i) =>
      job('', {
        key: key(i, choose(['g', 'h'])),
        type: choose(['mail', 'bill']),
        paused: choose([true, false, false]),
        groupPaused: choose([true, false, false, false]),
      }),
    );
    await commit(store, { jobs: inserts(jobs) });
    const queries = combinations<JobQuery>({
      keys: [EVERY_KEY, groupRange('h')],
      type: [undefined, 'bill', 'none'],
      paused: [undefined, true, false],
      limit: [2, 99],
    });
    await atomically(store, function* (transaction) {
      for (const query of queries) {
        const expected = inKeyOrder(jobs).filter(
          (each) =>
            isWithin(each.key, query.keys) &&
            fits(query.type, each.type) &&
            fits(query.paused, each.paused || each.groupPaused),
        );
        assert.deepEqual(
          yield* wait(transaction.findJobs(query, choose(['none', 'exclusive']))),
          expected.slice(0, query.limit),
        );
      }
    });
  },

  async 'pages through triggers by every mix of filters'({ store }) {
    const choose = chooser(2);
    const jobs = times(8, (i) => job(i, { type: i % 3 === 0 ? 'bill' : 'mail' }));
    const triggers = times(60, (i) =>
      trigger('', {
        key: key(i, choose(['g', 'h'])),
        job: key(choose([0, 1, 2, 3, 4, 5, 6])),
        state: choose(STORED_STATES),
        calendar: choose(['holidays', 'nights', null]),
      }),
    );
    await commit(store, { jobs: inserts(jobs), triggers: inserts(triggers) });
    const queries = combinations<TriggerQuery>({
      keys: [undefined, groupRange('h')],
      jobs: [undefined, [key(5), key(0), key(7), key(3)]],
      type: [undefined, 'bill'],
      state: [undefined, ...STORED_STATES],
      calendar: [undefined, 'holidays'],
      limit: [4],
    });
    await atomically(store, function* (transaction) {
      for (const query of queries) {
        const expected = inKeyOrder(triggers).filter(
          (each) =>
            isWithin(each.key, query.keys) &&
            query.jobs?.includes(each.job) !== false &&
            fits(query.type, jobs.find((owner) => owner.key === each.job)?.type) &&
            fits(query.state, each.state) &&
            fits(query.calendar, each.calendar),
        );
        if (query.jobs || query.type) expected.sort((a, b) => byteOrder(a.job, b.job));
        for (let start = 0; start <= expected.length; start += query.limit) {
          const page = yield* wait(transaction.findTriggers({ ...query, after: expected[start - 1] }));
          assert.deepEqual(keysOf(page), keysOf(expected.slice(start, start + query.limit)), JSON.stringify(query));
        }
      }
    });
  },

  async 'fills a page of one type from far-apart jobs'({ store }) {
    const triggers = times(1200, (i) =>
      trigger(1000 + i, { job: key(1000 + i), state: i % 599 === 0 ? 'error' : 'scheduled' }),
    );
    await commit(store, { jobs: inserts(times(1200, (i) => job(1000 + i))), triggers: inserts(triggers) });
    const found = await store.read((reader) => reader.findTriggers({ type: 'mail', state: 'error', limit: 9 }));
    assert.deepEqual(keysOf(found), [key(1000), key(1599), key(2198)]);
  },

  async 'pages through thousands of matches that lie behind thousands of others'({ store }) {
    const triggers = times(4500, (i) =>
      trigger(9999 - i, {
        job: key(i < 1500 ? 'b' : i % 2 ? 'a' : 'c'),
        state: i < 1500 || i % 601 === 0 ? 'paused' : 'scheduled',
      }),
    );
    await commit(store, { jobs: inserts(['a', 'b', 'c'].map((name) => job(name))), triggers: inserts(triggers) });
    await store.read(async (reader) => {
      for (const filters of [{ state: 'paused' }, { jobs: [key('b')] }, { type: 'mail', state: 'paused' }] as const) {
        const expected = inKeyOrder(triggers).filter((each) =>
          'jobs' in filters ? each.job === key('b') : each.state === 'paused',
        );
        if ('type' in filters) expected.sort((a, b) => byteOrder(a.job, b.job));
        for (let start = 0; start <= expected.length; start += 200) {
          const page = await reader.findTriggers({ ...filters, after: expected[start - 1], limit: 200 });
          assert.deepEqual(keysOf(page), keysOf(expected.slice(start, start + 200)));
        }
      }
    });
  },

  async 'tells which jobs have triggers'({ store }) {
    await commit(store, {
      triggers: inserts([trigger(1, { job: key('a') }), trigger(2, { job: key('a') }), trigger(3, { job: key('b') })]),
    });
    await changeTrigger(store, 1);
    await changeTrigger(store, 3, { job: key('c') });
    const found = await store.read((reader) => reader.jobsWithTriggers([key('a'), key('b'), key('c'), key('d')]));
    assert.deepEqual(found.toSorted(), [key('a'), key('c')]);
  },

  async 'keeps a claimed one-off out of its lane, until it is put back'({ store }) {
    const inLane = (): Promise<unknown[]> =>
      atomically(store, function* (transaction) {
        const heads = yield* wait(transaction.laneHeads(['mail']));
        const due = yield* wait(transaction.lockDue([{ lane: 'mail', priority: 5, limit: 9 }], T0 + 9));
        const upcoming = yield* wait(transaction.findDue({ after: 0, until: T0 + 9, limit: 9 }));
        return [heads.map(({ dueAt }) => dueAt - T0), keysOf(due), keysOf(upcoming)];
      });
    const [first, second] = [trigger(1), trigger(2, { nextAt: T0 + 5, dueAt: T0 + 5 })];
    await commit(store, { triggers: inserts([first, second]) });

    for (const change of [CLAIMED, { nextAt: T0, dueAt: T0 }]) {
      await changeTrigger(store, 1, change);
      const stored = await store.read((reader) => reader.triggers([key(1)], 'none'));
      assert.deepEqual(stored, [{ ...first, ...CLAIMED, ...change }]);
      assert.deepEqual(await inLane(), [[5], [key(2)], [key(2)]]);
    }
    await changeTrigger(store, 1, { lane: 'mail' });
    assert.deepEqual(await inLane(), [[0], [key(1), key(2)], [key(1), key(2)]]);
  },

  async 'gives the head of each lane and priority, as triggers come and go'({ store }) {
    const heads = async (): Promise<string[]> =>
      (await store.read((reader) => reader.laneHeads(['mail', 'bill', 'none'])))
        .map(({ lane, priority, dueAt }) => `${lane} ${priority} ${dueAt}`)
        .sort();
    await commit(store, {
      triggers: inserts([
        trigger(1, { dueAt: 30 }),
        trigger(2, { dueAt: 20 }),
        trigger(3, { dueAt: 40, priority: 11 }),
        trigger(4, { dueAt: 0, lane: 'bill', priority: 1 }),
        trigger(5, { dueAt: 1, lane: 'other' }),
        trigger(6, { dueAt: 1, lane: null }),
      ]),
    });
    assert.deepEqual(await heads(), ['bill 1 0', 'mail 11 40', 'mail 5 20']);
    await changeTrigger(store, 2, { dueAt: 50 });
    await changeTrigger(store, 3);
    await changeTrigger(store, 4, { lane: null });
    await changeTrigger(store, 6, { lane: 'bill' });
    assert.deepEqual(await heads(), ['bill 5 1', 'mail 5 30']);
  },

  async 'locks the first due triggers of each request, by time and then id'({ store }) {
    const triggers = [
      ...[30, 10, 20, 20, 20].map((dueAt, i) => trigger(9 - i, { dueAt })),
      ...[30, 31].map((dueAt) => trigger(dueAt, { dueAt, lane: 'bill' })),
      trigger('urgent', { dueAt: 1, priority: 6 }),
      trigger('queued', { dueAt: 1, lane: null, queue: 'mail' }),
    ];
    await commit(store, { triggers: inserts(triggers) });
    const requests = [
      { lane: 'mail', priority: 5, limit: 3 },
      { lane: 'bill', priority: 5, limit: 9 },
    ];
    const due = await store.transact((transaction) => transaction.lockDue(requests, 30));
    const inLane = (lane: string): TriggerRecord[] => due.filter((each) => each.lane === lane);
    assert.deepEqual(inLane('mail'), triggers.slice(1, 4));
    assert.deepEqual(keysOf(inLane('bill')), [key(30)]);
    assert.equal(due.length, 4);
  },

  async 'gives the first triggers of each queue and priority'({ store }) {
    const queued = (name: string, queue: string, dueAt: number, priority = 5): TriggerRecord =>
      trigger(name, { lane: null, queue: key(queue), dueAt, priority });
    await commit(store, {
      triggers: inserts([
        queued('a4', 'a', 3),
        queued('a3', 'a', 2),
        queued('a2', 'a', 2),
        queued('a1', 'a', 1),
        queued('a9', 'a', T0 * 9, 11),
        queued('b1', 'b', 1),
        queued('b2', 'b', 2),
        queued('c1', 'c', 1),
      ]),
    });
    const heads = await store.read((reader) =>
      reader.queueHeads([
        { queue: key('a'), limit: 2 },
        { queue: key('b'), limit: 1 },
      ]),
    );
    assert.deepEqual(
      keysOf(heads).sort(),
      ['a1', 'a3', 'a9', 'b1'].map((name) => key(name)),
    );
  },
};
