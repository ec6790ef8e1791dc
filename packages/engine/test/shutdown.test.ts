import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type JobContext, type JobStore, memoryStore } from 'escapement';
import { at, makeWorld, onEachStore, statuses } from './support/harness.js';
import { history, stubbornlyTaking, taking, timeline } from './support/mishaps.js';

const mail = { name: 'mail', type: 'work' };
const now = { at: at('09:00') };

onEachStore((setUp) => {
  test('shutdown claims nothing more, and drains with its lease renewed', async () => {
    const world = setUp();
    const leaving = await world.started({ jobs: { work: taking(world, '25s') } });
    const peer = await world.started();
    await leaving.scheduleJob(mail, [now, { at: at('09:00:05') }]);
    await world.clock.advance();

    const done = leaving.shutdown();
    await world.clock.advance('24s');
    expect(leaving.health()).toMatchObject({ state: 'shutting-down', running: 1 });
    await world.clock.advance('1s');
    await done;
    expect(await statuses(peer)).toEqual(['succeeded']);
    expect((await peer.listNodes()).items).toHaveLength(1);
  });

  test('a run that outlasts the drain is aborted, and runs again later without using an attempt', async () => {
    const world = setUp();
    const jobs = { work: taking(world, '1m') };
    const leaving = await world.started({ jobs });
    await leaving.scheduleJob({ ...mail, recover: false }, now);
    await world.clock.advance();
    await Promise.all([leaving.shutdown({ timeout: '10s' }), world.clock.advance('10s')]);
    expect(world.runs[0]?.signal.reason).toMatchObject({ code: 'SHUT_DOWN' });

    const next = await world.started({ jobs });
    await world.clock.advance('1m');
    const fire = { fireId: world.runs[0]?.fireId, attempt: 1 };
    expect(await history(next)).toMatchObject([
      { ...fire, status: 'interrupted' },
      { ...fire, status: 'succeeded' },
    ]);
  });

  test('a run that ignores the abort is not handed to a peer before its lease has run out', async () => {
    const world = setUp();
    const leaving = await world.started({ jobs: { work: stubbornlyTaking(world, '20s') } });
    await leaving.scheduleJob(mail, now);
    await world.clock.advance();
    const peer = await world.started({ jobs: { work: () => undefined } });
    const done = leaving.shutdown({ timeout: '2s' });
    await world.clock.advance('4s');
    await done;
    await world.clock.advance('20s');
    expect(await timeline(peer)).toEqual(['09:00 interrupted', '09:00:21 succeeded']);
  });

  test('calls that were made before shutdown are stored', async () => {
    const { open } = setUp();
    const scheduler = await open();
    await Promise.all([scheduler.addJob({ name: 'last', type: 'note' }), scheduler.shutdown(), scheduler.shutdown()]);
    expect(await (await open()).getJob('last')).toBeDefined();
  });
});

test('a claim that arrives after the drain has timed out is given back without being started', async () => {
  const store = memoryStore();
  const world = makeWorld(() => store);
  let slow = false;
  const lagging: JobStore = {
    ...store,
    async transact(work) {
      const value = await store.transact(work);
      if (!slow) return value;
      slow = false;
      void scheduler.shutdown({ timeout: 0 });
      for (let turn = 0; turn < 10; turn++) await nextTurn();
      return value;
    },
  };
  const scheduler = await world.started({
    store: lagging,
    jobs: { work: (context: JobContext) => world.runs.push(context) },
  });
  await scheduler.scheduleJob(mail, now);
  slow = true;
  await world.clock.advance();
  await scheduler.shutdown();
  expect(world.runs).toEqual([]);

  const next = await world.started({ jobs: { work: () => undefined } });
  await world.clock.advance();
  expect(await statuses(next)).toEqual(['interrupted', 'succeeded']);
});
