import { expect, test } from 'vitest';
import { type JobContext, memoryStore } from 'escapement';
import { at, makeWorld, onEachStore, statuses } from './support/harness.js';
import { collect, faultyNode, history, stubbornlyTaking, taking } from './support/mishaps.js';

const bill = { name: 'bill', type: 'work' };
const now = { at: at('09:00') };

onEachStore((setUp) => {
  test("a dead node's run is taken over after a lease, not before, and runs again as the same fire", async () => {
    const world = setUp();
    const jobs = { work: taking(world, '1m') };
    const dead = await faultyNode(world, { jobs, nodeId: 'dead' });
    await dead.scheduler.scheduleJob(bill, { ...now, data: { order: 7 } });
    await world.clock.advance();
    dead.kill();

    const heir = await world.started({ jobs, nodeId: 'heir' });
    const recoveries = collect(heir, 'node:recovered');
    await world.clock.advance('14s');
    expect(await statuses(heir)).toEqual(['running']);
    await world.clock.advance('2m');

    const [first, second] = await history(heir);
    expect(first).toMatchObject({ status: 'crashed', node: 'dead', error: { code: 'CRASHED' } });
    expect(second).toMatchObject({ status: 'succeeded', node: 'heir', attempt: 2, startedAt: at('09:00:15') });
    expect(world.runs[1]).toMatchObject({ fireId: first?.fireId, scheduledAt: now.at, data: { order: 7 } });
    expect(recoveries).toEqual([{ node: 'dead', runs: 1 }]);
    expect(await heir.getJob('bill')).toBeUndefined();
  });

  test.each([
    { recover: undefined, crashes: 4 },
    { recover: false, crashes: 1 },
  ])('a job that kills its process, with recover: $recover, runs $crashes times', async ({ recover, crashes }) => {
    const world = setUp();
    const client = await world.open({ jobs: {} });
    await client.scheduleJob({ ...bill, recover, retry: { attempts: 10 } }, { every: '1 day' });
    for (let start = 0; start <= crashes; start++) {
      const node = await faultyNode(world, { lease: '1s', jobs: { work: (): void => node.kill() } });
      await world.clock.advance('3s');
    }

    expect(await statuses(client)).toEqual(Array(crashes).fill('crashed'));
    expect(new Set((await history(client)).map((run) => run.fireId)).size).toBe(1);
    expect(await client.getTrigger('bill')).toMatchObject({ state: 'scheduled', nextFireAt: at('2030-01-08T09:00') });
  });

  test('runs that keep dying together are spread out, so that only the culprit is given up', async () => {
    const world = setUp();
    const client = await world.open({ jobs: {} });
    await client.scheduleJob({ name: 'innocent', type: 'work' }, now);
    await client.scheduleJob({ name: 'culprit', type: 'poison' }, now);
    for (let start = 0; start < 5; start++) {
      const jobs = { work: taking(world, '500ms'), poison: (): void => node.kill() };
      const node = await faultyNode(world, { lease: '1s', jobs });
      await world.clock.advance('3s');
    }
    expect(await statuses(client, 'innocent')).toEqual(['crashed', 'crashed', 'succeeded']);
    expect(await statuses(client, 'culprit')).toHaveLength(4);
  });

  test('a recovered run has the data that it was claimed with', async () => {
    const world = setUp();
    const jobs = { work: taking(world, '1m') };
    const dead = await faultyNode(world, { jobs, lease: '1s' });
    await dead.scheduler.scheduleJob(bill, { every: '1 day', data: { rate: 1 } });
    await world.clock.advance();
    await dead.scheduler.rescheduleJob('bill', { data: { rate: 2 } });
    dead.kill();
    await world.started({ jobs, lease: '1s' });
    await world.clock.advance('3s');
    expect(world.runs.map((run) => run.data)).toEqual([{ rate: 1 }, { rate: 1 }]);
  });

  test('alone, a run that blocks the event loop for longer than the lease still succeeds once', async () => {
    const block = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
    const scheduler = await setUp().started({ clock: undefined, lease: 100, jobs: { work: block } });
    const ended = new Promise((resolve) => scheduler.on('trigger:completed', resolve));
    await scheduler.scheduleJob(bill, { at: Date.now() });
    await ended;
    expect(await statuses(scheduler)).toEqual(['succeeded']);
  });

  test('a node that was taken over aborts its run, has its late writes refused, and rejoins', async () => {
    const world = setUp();
    const work = async (context: JobContext) => {
      await stubbornlyTaking(world, context.attempt === 1 ? '10s' : '1s')(context);
      context.saveData({ [`attempt${context.attempt}`]: true });
      context.followUp('receipt');
    };
    const frozen = await faultyNode(world, { jobs: { work }, lease: '2s', nodeId: 'frozen' });
    const losses = collect(frozen.scheduler, 'lease:lost');
    await frozen.scheduler.addJob({ name: 'receipt', type: 'note' });
    await frozen.scheduler.scheduleJob({ ...bill, durable: true }, now);
    await world.clock.advance();
    frozen.store.down = true;
    const heir = await world.started({ jobs: { work }, lease: '2s', nodeId: 'heir' });
    await world.clock.advance('5s');
    frozen.store.down = false;
    await world.clock.advance('6s');

    expect(world.runs[0]?.signal.reason).toMatchObject({ code: 'LEASE_LOST' });
    expect(losses).toHaveLength(1);
    expect(await statuses(heir, 'bill')).toEqual(['crashed', 'succeeded']);
    expect(await statuses(heir, 'receipt')).toEqual(['succeeded']);
    expect((await heir.getJob('bill'))?.savedData).toEqual({ attempt2: true });
    expect((await heir.listNodes()).items.map(({ id, state }) => `${id} ${state}`)).toEqual([
      'frozen started',
      'heir started',
    ]);
  });

  test('a success that is reported after the takeover is refused', async () => {
    const world = setUp();
    const work = (context: JobContext) => (context.saveData({ late: true }), taking(world, '1s')(context));
    const frozen = await faultyNode(world, { jobs: { work }, lease: '2s' });
    await frozen.scheduler.scheduleJob({ ...bill, durable: true, recover: false }, now);
    await world.clock.advance();
    frozen.store.down = true;
    const heir = await world.started({ lease: '2s' });
    await world.clock.advance('3s');
    frozen.store.down = false;
    await world.clock.advance('3s');

    expect(await statuses(heir)).toEqual(['crashed']);
    expect((await heir.getJob('bill'))?.savedData).toEqual({});
  });

  test('after an outage that both nodes shared, the first one back takes nothing from the other', async () => {
    const world = setUp();
    const jobs = { work: taking(world, '2m') };
    const worker = await faultyNode(world, { jobs });
    await worker.scheduler.scheduleJob(bill, now);
    await world.clock.advance();
    const peer = await faultyNode(world, { jobs });
    await world.clock.advance('3s');
    worker.store.down = peer.store.down = true;
    await world.clock.advance('40s');
    peer.store.down = false;
    await world.clock.advance('12s');
    worker.store.down = false;
    await world.clock.advance('2m');
    expect(await statuses(peer.scheduler)).toEqual(['succeeded']);
  });

  test('a node that is back just before its lease ends renews it before it claims', async () => {
    const world = setUp();
    const peer = await world.started({ lease: '1m' });
    await world.clock.advance('1s');
    const { scheduler, store } = await faultyNode(world, { lease: '1m', jobs: { work: taking(world, '20s') } });
    await scheduler.scheduleJob(bill, { at: at('09:01') });
    await world.clock.advance('11s');
    store.down = true;
    await world.clock.advance('50s'); // Its next beat is at 09:01:13, and the peer would take over at 09:01:12.
    store.down = false;
    await world.clock.advance('30s');
    expect(await statuses(peer)).toEqual(['succeeded']);
  });

  test.each(['12:00', '06:00'])('a clock that jumps to %s makes no live node look dead', async (time) => {
    const world = setUp();
    const worker = await world.started({ jobs: { work: taking(world, '30s') } });
    await world.started();
    await worker.scheduleJob(bill, now);
    await world.clock.advance('3s');
    world.clock.jump(at(time));
    await world.clock.advance('30s');
    expect(await statuses(worker)).toEqual(['succeeded']);
  });
});

test('time that the machine spends suspended does not delay a fire', async () => {
  let slept = 0;
  const clock = { now: () => Date.now() + slept };
  const { started, runs } = makeWorld(memoryStore);
  const scheduler = await started({ clock, lease: '1h' });
  await scheduler.scheduleJob({ name: 'backup', type: 'note' }, { at: clock.now() + 3_600_000 });
  await expect.poll(() => scheduler.health().lastPassAt, { timeout: 20_000 }).not.toBeNull();
  slept = 3_600_000;
  await expect.poll(() => runs, { timeout: 20_000 }).toHaveLength(1);
});
