import assert from 'node:assert/strict';
import { wait, type JobRecord, type TriggerRecord } from '#engine';
import { LAST_INSTANT } from '#values';
import {
  atomically,
  changeTrigger,
  combinations,
  chooser,
  commit,
  deletes,
  EVERY_KEY,
  idsOf,
  inKeyOrder,
  inserts,
  job,
  key,
  keysOf,
  run,
  T0,
  times,
  trigger,
  write,
  type Cases,
} from './fixtures.js';

const AWKWARD = `not JSON: '"\\ {a,b} NULL $1 ? %_ é 日本 😀\n\t\u001f`;
// 200 characters of three bytes each, varied so that they do not compress.
const longName = (seed: number): string =>
  String.fromCodePoint(...times(200, (i) => 0x4e00 + ((i * i * 7919 + seed) % 20_000)));

const JOB_FIELDS: Partial<JobRecord> = {
  type: 'NULL',
  definition: AWKWARD,
  data: '',
  savedData: '{"b": 1.0, "a": "\\u0000"}',
  durable: true,
  concurrency: 2 ** 40,
  paused: true,
  groupPaused: true,
  owner: '007',
};

const TRIGGER_FIELDS: Partial<TriggerRecord> = {
  job: key('other'),
  definition: AWKWARD,
  data: `"${'x'.repeat(300_000)}"`,
  calendar: '1e3',
  priority: 11,
  zone: 'Asia/Shanghai',
  startAt: 0,
  createdAt: 1,
  state: 'error',
  nextAt: LAST_INSTANT,
  dueAt: LAST_INSTANT - 1,
  previousAt: 0,
  unfinished: 3,
  lane: null,
  queue: key('other'),
  notes: 'null',
};

export const recordCases: Cases = {
  async 'gives back every field as it was written'({ store, another }) {
    const jobs = [job('a'), job(`b'"\\,{}`, JOB_FIELDS)];
    const triggers = [trigger('a'), trigger(`b'"\\,{}`, TRIGGER_FIELDS)];
    const entries = [{ key: key('a'), value: AWKWARD }];
    const runs = [run(), run({ fireId: '"12"', previousAt: 0, status: 'failed', finishedAt: T0 + 1, notes: AWKWARD })];
    await commit(store, {
      jobs: inserts(jobs),
      triggers: inserts(triggers),
      entries: inserts(entries),
      addedRuns: runs,
    });

    await (
      await another()
    ).read(async (reader) => {
      assert.deepEqual(inKeyOrder(await reader.jobs([...keysOf(jobs), key('none')], 'none')), jobs);
      assert.deepEqual(inKeyOrder(await reader.triggers([...keysOf(triggers), key('none')], 'none')), triggers);
      assert.deepEqual(await reader.entries([key('a'), key('none')], 'none'), entries);
      assert.deepEqual(await reader.findRuns({ oldestFirst: true, limit: 9 }), runs);
    });
  },

  async 'takes the longest names'({ store }) {
    const longJob = job('', { key: key(longName(1), longName(2)), type: longName(3) });
    const fields = { job: longJob.key, lane: longJob.type, queue: longJob.key, calendar: longName(4) };
    const longTrigger = trigger('', { key: `\tretry\t${key(longName(5), longName(6))}\t${'7'.repeat(40)}`, ...fields });
    const longRun = run({ job: longJob.key, type: longJob.type, trigger: longTrigger.key });
    await commit(store, { jobs: inserts([longJob]), triggers: inserts([longTrigger]), addedRuns: [longRun] });

    await store.read(async (reader) => {
      assert.deepEqual(await reader.findTriggers({ type: longJob.type, limit: 9 }), [longTrigger]);
      assert.deepEqual(await reader.findRuns({ job: longJob.key, limit: 9 }), [longRun]);
    });
  },

  async 'changes any one field and leaves the rest'({ store }) {
    const jobChanges = Object.entries(JOB_FIELDS).map(([field, value], i) => ({
      before: job(i),
      after: job(i, { [field]: value }),
    }));
    const triggers = Object.keys(TRIGGER_FIELDS).map((_, i) => trigger(i));
    await commit(store, { jobs: inserts(jobChanges.map(({ before }) => before)), triggers: inserts(triggers) });
    const triggerChanges = Object.entries(TRIGGER_FIELDS).map(([field, value], i) => {
      const before = triggers[i] as TriggerRecord;
      return { before, after: { ...before, [field]: value } };
    });
    await commit(store, { jobs: jobChanges, triggers: triggerChanges });

    await store.read(async (reader) => {
      const [jobs, changed] = [jobChanges.map(({ after }) => after), triggerChanges.map(({ after }) => after)];
      assert.deepEqual(await reader.findJobs({ keys: EVERY_KEY, limit: 99 }, 'none'), inKeyOrder(jobs));
      assert.deepEqual(await reader.findTriggers({ limit: 99 }), inKeyOrder(changed));
    });
  },

  async "keeps a trigger's data through every change between none, short and long"({ store }) {
    const values = [null, '', 'short', 'a'.repeat(5000), 'b'.repeat(5000)];
    const steps = combinations({ from: values, to: values, replaced: [false, true] });
    const triggers = steps.map(({ from }, i) => trigger(i, { data: from }));
    await commit(store, { triggers: inserts(triggers) });
    const changes = steps.map(({ to, replaced }, i) => {
      const before = triggers[i] as TriggerRecord;
      return { before, after: { ...before, id: replaced ? 0 : before.id, data: to, priority: 6 } };
    });
    await commit(store, { triggers: changes });

    const expected = inKeyOrder(changes.map(({ after }) => after));
    const due = await store.transact((transaction) =>
      transaction.lockDue([{ lane: 'mail', priority: 6, limit: 99 }], T0),
    );
    assert.deepEqual(inKeyOrder(due), expected);
    await store.read(async (reader) => {
      assert.deepEqual(await reader.findTriggers({ limit: 99 }), expected);
      assert.deepEqual(inKeyOrder(await reader.findDue({ after: 0, until: T0, limit: 99 })), expected);
    });
  },

  async "keeps a run's notes through every change between none, short and long"({ store }) {
    const values = [null, '', '😀', '😁', AWKWARD.repeat(20)];
    const steps = combinations({ from: values, to: values });
    const runs = steps.map(({ from }, i) => run({ notes: from, fireId: i % 2 ? '😀' : '😁' }));
    await commit(store, { addedRuns: runs });
    const changed = runs.map((each, i) => ({ ...each, notes: steps[i]?.to ?? null }));
    await commit(store, { changedRuns: changed });
    await commit(store, { removedRuns: idsOf(runs.slice(0, 3)) });

    assert.deepEqual(await store.read((reader) => reader.findRuns({ oldestFirst: true, limit: 99 })), changed.slice(3));
  },

  async 'writes thousands of changes at once, alike or not'({ store }) {
    const triggers = times(3000, (i) => trigger(i, { nextAt: T0 + i, dueAt: T0 + i }));
    await commit(store, { triggers: inserts(triggers) });
    const changes = triggers.map((before, i) => {
      const claimed = {
        ...before,
        state: 'paused',
        nextAt: null,
        dueAt: null,
        lane: null,
        previousAt: before.nextAt,
      } as const;
      const moved = { ...before, nextAt: T0 * 2 - i, dueAt: T0 * 2, previousAt: i === 2998 ? 5 : before.nextAt };
      return { before, after: [claimed, moved, undefined][i % 3] };
    });
    await commit(store, { triggers: changes });

    const left = await store.read((reader) => reader.triggers(keysOf(triggers), 'none'));
    assert.deepEqual(inKeyOrder(left), inKeyOrder(changes.flatMap(({ after }) => after ?? [])));
  },

  async 'writes hundreds of changes that are each to other fields'({ store }) {
    const fields = Object.entries({ ...TRIGGER_FIELDS, data: '{}' });
    const choose = chooser(1);
    const triggers = times(300, (i) => trigger(i));
    await commit(store, { triggers: inserts(triggers) });
    const changes = triggers.map((before) => ({
      before,
      after: { ...before, ...Object.fromEntries(fields.filter(() => choose([true, false, false]))) },
    }));
    await commit(store, { triggers: changes });

    const stored = await store.read((reader) => reader.triggers(keysOf(triggers), 'none'));
    assert.deepEqual(inKeyOrder(stored), inKeyOrder(changes.map(({ after }) => after)));
  },

  async 'shows a transaction its own inserts, changes and deletes'({ store }) {
    await atomically(store, function* (transaction) {
      const [first, second] = [
        { key: key('a'), value: '1' },
        { key: key('a'), value: '2' },
      ];
      const [added, addedJob] = [trigger('a'), job('job')];
      yield* write(transaction, { entries: inserts([first]), triggers: inserts([added]), jobs: inserts([addedJob]) });
      assert.deepEqual(yield* wait(transaction.lockDue([{ lane: 'mail', priority: 5, limit: 9 }], T0)), [added]);
      assert.deepEqual(yield* wait(transaction.jobs([addedJob.key], 'shared')), [addedJob]);
      yield* write(transaction, {
        entries: [{ before: first, after: second }],
        triggers: deletes([added]),
        jobs: deletes([addedJob]),
      });
      assert.deepEqual(yield* wait(transaction.entries([key('a')], 'shared')), [second]);
      assert.deepEqual(yield* wait(transaction.triggers([added.key], 'exclusive')), []);
      assert.deepEqual(yield* wait(transaction.jobs([addedJob.key], 'none')), []);
      yield* write(transaction, { entries: deletes([second]) });
      assert.deepEqual(yield* wait(transaction.findEntries(EVERY_KEY, 9)), []);
    });
  },

  async 'answers empty lists with nothing'({ store }) {
    await commit(store, { jobs: inserts([job('job')]), triggers: inserts([trigger('a')]), addedRuns: [run()] });
    await atomically(store, function* (transaction) {
      yield* write(transaction, {});
      const answers = [
        yield* wait(transaction.jobs([], 'exclusive')),
        yield* wait(transaction.triggers([], 'exclusive')),
        yield* wait(transaction.entries([], 'exclusive')),
        yield* wait(transaction.findTriggers({ jobs: [], limit: 9 })),
        yield* wait(transaction.findRuns({ ids: [], limit: 9 })),
        yield* wait(transaction.laneHeads([])),
        yield* wait(transaction.queueHeads([])),
        yield* wait(transaction.jobsWithTriggers([])),
        yield* wait(transaction.countRunning([])),
        yield* wait(transaction.nthNewestRuns([], 1)),
        yield* wait(transaction.lockDue([], T0)),
        yield* wait(transaction.tryLockJobs([])),
      ];
      for (const answer of answers) assert.deepEqual([...answer], []);
    });
  },

  async 'numbers new triggers and runs in order, and never uses an id again'({ store, another }) {
    const [triggers, runs] = [times(3, (i) => trigger(9 - i)), times(3, () => run())];
    await commit(store, { triggers: inserts(triggers), addedRuns: runs });
    await commit(store, { triggers: deletes(triggers), removedRuns: idsOf(runs) });
    const [lateTrigger, lateRun] = [trigger(9), run()];
    await commit(await another(), { triggers: inserts([lateTrigger]), addedRuns: [lateRun] });

    for (const ids of [idsOf([...triggers, lateTrigger]), idsOf([...runs, lateRun])]) {
      assert.ok(
        ids.every((id, i) => id > (ids[i - 1] ?? 0)),
        `ids do not rise: ${ids.join()}`,
      );
    }
  },

  async 'gives a new id to a trigger that replaces another'({ store }) {
    const [before, after] = [trigger('a'), trigger('a', { priority: 6 })];
    await commit(store, { triggers: inserts([before]) });
    await commit(store, { triggers: [{ before, after }] });
    assert.ok(after.id > before.id);
    await changeTrigger(store, 'a', { priority: 7 });
    assert.deepEqual(await store.read((reader) => reader.findTriggers({ limit: 9 })), [{ ...after, priority: 7 }]);
  },

  async 'keeps the ids of copied records, and goes on above them'({ store }) {
    await commit(store, {
      triggers: inserts([trigger('a', { id: 2 ** 40 })]),
      addedRuns: [run({ id: 900 }), run({ id: 7 })],
    });
    await commit(store, { triggers: inserts([trigger('b', { id: 3 })]), addedRuns: [run({ id: 8 })] });
    const [newTrigger, newRun] = [trigger('c'), run()];
    await commit(store, { triggers: inserts([newTrigger]), addedRuns: [newRun] });

    assert.ok(newTrigger.id > 2 ** 40 && newRun.id > 900);
    await store.read(async (reader) => {
      assert.deepEqual(idsOf(await reader.findTriggers({ limit: 9 })), [2 ** 40, 3, newTrigger.id]);
      assert.deepEqual(idsOf(await reader.findRuns({ limit: 9 })), [newRun.id, 900, 8, 7]);
    });
  },
};
