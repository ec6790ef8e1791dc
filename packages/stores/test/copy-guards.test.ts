import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Changes, createScheduler, type JobStore, memoryStore } from 'escapement';
import { type CopyProgress, copyStore, storeFromUrl } from 'escapement/stores';
import { at, makeWorld } from '../../engine/test/support/harness.js';
import { temporaryFolder, testStores } from '../../testing/test/support/stores.js';
import { readingAfter, withWritesAltered } from './support/store-doubles.js';

const COUNTS = { jobs: 1, triggers: 1, waitingFires: 0, calendars: 0, runs: 3, runsInFlight: 0 };

async function filled(open: () => JobStore, name = 'invoice'): Promise<() => JobStore> {
  const world = makeWorld(open);
  const scheduler = await world.started();
  await scheduler.scheduleJob({ name, type: 'note' }, { every: '1m' });
  await world.clock.advance('2m');
  await scheduler.shutdown();
  return open;
}

async function jobsIn(store: JobStore): Promise<string[]> {
  await using scheduler = await createScheduler({ store });
  return (await scheduler.listJobs()).items.map((job) => job.name);
}

/** Does something once, when a copy has written all its records. */
function beforeVerifying(act: () => void) {
  return { onProgress: ({ phase, done }: CopyProgress) => (phase === 'verifying' && done === 0 ? act() : undefined) };
}

const stop = (): never => {
  throw new Error('Stopped.');
};

for (const kind of testStores) {
  describe.skipIf(kind.skip)(kind.name, () => {
    test('a target that is not empty is refused and left alone', async () => {
      const [from, to] = [await filled(kind.create()), await filled(kind.create(), 'theirs')];

      await expect(copyStore(from(), to())).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
      expect(await jobsIn(to())).toEqual(['theirs']);
    });

    test('a target is refused while a scheduler runs on it, and will do once that has left', async () => {
      const [from, to] = [await filled(kind.create()), kind.create()];
      const scheduler = await makeWorld(to).started();

      await expect(copyStore(from(), to())).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
      await scheduler.shutdown();
      expect(await copyStore(from(), to())).toEqual(COUNTS);
    });

    test('the same store twice is refused, empty or not', async () => {
      const open = kind.create();
      await expect(copyStore(open(), open())).rejects.toThrow('are the same store');
      await filled(open);
      await expect(copyStore(open(), open())).rejects.toThrow('are the same store');

      expect(await copyStore(open(), memoryStore())).toEqual(COUNTS);
    });

    test('a source with a live node is refused before the target is made', async () => {
      const from = kind.create();
      await using scheduler = await createScheduler({ store: from(), nodeId: 'web-1' });
      await scheduler.start();
      const path = join(temporaryFolder(), 'copy.db');

      await expect(copyStore(from(), storeFromUrl(path))).rejects.toThrow("in use by 'web-1'");
      expect(existsSync(path)).toBe(false);
    });

    test('no scheduler opens a copy that was cut short', async () => {
      const [from, to] = [await filled(kind.create()), kind.create()];
      await expect(copyStore(from(), to(), beforeVerifying(stop))).rejects.toThrow('Stopped.');

      await expect(jobsIn(to())).rejects.toThrow('copy that has not finished');
    });

    test('a copy that was cut short is no source, and the next copy starts it over', async () => {
      const [first, second, to] = [await filled(kind.create(), 'first'), await filled(kind.create()), kind.create()];
      await expect(copyStore(first(), to(), beforeVerifying(stop))).rejects.toThrow('Stopped.');

      await expect(copyStore(to(), memoryStore())).rejects.toThrow('a copy that did not finish');
      expect(await copyStore(second(), to())).toEqual(COUNTS);
      expect(await jobsIn(to())).toEqual(['invoice']);
    });

    test('of two copies into one target, one gives way', async () => {
      const [first, second, to] = [await filled(kind.create(), 'first'), await filled(kind.create()), kind.create()];
      let later: Promise<unknown> | undefined;
      const slow = readingAfter(() => later, first());
      const onProgress = () => void (later ??= copyStore(second(), to()));

      await expect(copyStore(slow, to(), { onProgress })).rejects.toThrow('Another copy has started');
      expect(await later).toEqual(COUNTS);
      expect(await jobsIn(to())).toEqual(['invoice']);
    });

    test("a client's write to the source during the copy fails it", async () => {
      const from = await filled(kind.create());
      const client = await makeWorld(from).open();
      let written: Promise<unknown> | undefined;
      const waiting = readingAfter(() => written, kind.create()());
      const options = beforeVerifying(() => void (written = client.pauseJob('invoice')));

      await expect(copyStore(from(), waiting, options)).rejects.toThrow(
        'The source changed during the copy, in its jobs',
      );
    });

    test.each([
      ['loses a run', ({ addedRuns }: Changes) => addedRuns.slice(1)],
      ['changes a run', ({ addedRuns }: Changes) => addedRuns.map((run) => ({ ...run, attempt: 2 }))],
    ])('a target that %s fails the check', async (_, alter) => {
      const from = await filled(kind.create());
      const to = withWritesAltered(kind.create()(), (changes) => ({ ...changes, addedRuns: alter(changes) }));

      await expect(copyStore(from(), to)).rejects.toThrow('The copy differs from its source, in its runs.');
    });

    test('a new trigger never gets the id of one that history refers to', async () => {
      const [old, next] = [makeWorld(kind.create()), makeWorld(kind.create())];
      const scheduler = await old.started();
      await scheduler.scheduleJob({ name: 'once', type: 'note' }, { at: at('09:00') });
      await old.clock.advance(0);
      await scheduler.shutdown();
      await copyStore(old.openStore(), next.openStore());
      const store = next.openStore();
      await (await next.started({ store })).scheduleJob({ name: 'once', type: 'note' }, { at: at('09:00') });
      await next.clock.advance(0);

      const runs = await store.read((reader) => reader.findRuns({ limit: 10 }));
      expect(new Set(runs.map((run) => run.triggerId)).size).toBe(2);
    });
  });
}

test('a URL in place of a store is refused without being shown', async () => {
  const copying = copyStore(memoryStore(), 'postgres://app:hunter2@127.0.0.1/jobs' as never);

  await expect(copying).rejects.toThrow('Use storeFromUrl(url)');
  await expect(copying).rejects.not.toThrow('hunter2');
});
