import { expect, test } from 'vitest';
import type { JobContext, Scheduler } from 'escapement';
import { at, clockTime, onEachStore, statuses, type World } from './support/harness.js';
import { faultyNode, history, taking, timeline } from './support/mishaps.js';

const job = { name: 'import', type: 'work' };
const now = { at: at('09:00') };

async function twoNodes(world: World, duration: string, concurrency: number): Promise<[Scheduler, Scheduler]> {
  const options = { jobs: { work: taking(world, duration) }, concurrency };
  return [await world.started({ ...options, nodeId: 'a' }), await world.started({ ...options, nodeId: 'b' })];
}

onEachStore((setUp) => {
  test('nodes share the due fires, and each is claimed once', async () => {
    const world = setUp();
    const [a] = await twoNodes(world, '1s', 4);
    await a.scheduleJob(
      job,
      Array.from({ length: 20 }, () => now),
    );
    await world.clock.advance('5s');

    const runs = await history(a);
    expect(runs.map((run) => run.status)).toEqual(Array(20).fill('succeeded'));
    expect(new Set(world.runs.map((run) => run.trigger.name)).size).toBe(20);
    expect(new Set(runs.map((run) => run.node))).toEqual(new Set(['a', 'b']));
  });

  test.each([
    { what: 'concurrency: 1', concurrency: 1, triggers: [now, now, now] },
    {
      what: 'the default overlap',
      concurrency: undefined,
      triggers: [{ every: '1s', times: 3, misfire: 'fire-all' as const }],
    },
  ])('$what holds across nodes', async ({ concurrency, triggers }) => {
    const world = setUp();
    const [a] = await twoNodes(world, '2s', 1);
    await a.scheduleJob({ ...job, concurrency }, triggers);
    await world.clock.advance('7s');
    expect((await history(a)).map((run) => clockTime(run.startedAt))).toEqual(['09:00', '09:00:02', '09:00:04']);
  });

  test('a pause or resume through one node holds for the node that has the job type', async () => {
    const { started, open, clock, times } = setUp();
    await started();
    const client = await open({ jobs: {} });
    await client.scheduleJob({ name: 'report', type: 'note' }, { every: '1m' });
    for (const call of [
      () => client.pauseJob('report'),
      () => client.resumeJob('report'),
      () => client.pauseAll(),
      () => client.resumeAll(),
    ]) {
      await clock.advance('30s');
      await call();
      await clock.advance('30s');
    }
    expect(times()).toEqual(['09:00', '09:02', '09:04']);
  });

  test('an interrupt reaches the run on whichever node it is', async () => {
    const world = setUp();
    await twoNodes(world, '1h', 1);
    const client = await world.open({ jobs: {} });
    await client.scheduleJob(job, [now, now]);
    await world.clock.advance('1s');
    expect(await client.interrupt('import')).toBe(true);
    await world.clock.advance();
    expect(await statuses(client)).toEqual(['interrupted', 'interrupted']);
  });

  test.each(['fails', 'dies'])(
    'a run whose node %s before it hears of an interrupt does not run again',
    async (end) => {
      const world = setUp();
      const work = ({ signal }: JobContext) =>
        world.clock.sleep('1s', signal).then(() => Promise.reject(new Error('No.')));
      const worker = await faultyNode(world, { jobs: { work }, lease: '3s' });
      await worker.scheduler.scheduleJob({ ...job, retry: { attempts: 2, backoff: 0 } }, now);
      await world.clock.advance();
      const peer = await world.started({ jobs: { work }, lease: '3s' });
      worker.store.down = true;
      await peer.interrupt('import');
      await world.clock.advance('1s');
      if (end === 'dies') worker.kill();
      else worker.store.down = false;
      await world.clock.advance('5s');
      expect(await statuses(peer)).toEqual(['interrupted']);
    },
  );

  test("a dead node's hold on a capped job ends with the takeover", async () => {
    const world = setUp();
    const options = { jobs: { work: taking(world, '1s') }, lease: '2s' };
    const dead = await faultyNode(world, options);
    await dead.scheduler.scheduleJob({ ...job, concurrency: 1 }, [now, now]);
    await world.clock.advance();
    dead.kill();
    const heir = await world.started(options);
    await world.clock.advance('5s');
    expect(await timeline(heir)).toEqual(['09:00 crashed', '09:00:02 succeeded', '09:00:03 succeeded']);
  });

  test('a fire waits for a node that has its type, though any node may store it or recover it', async () => {
    const world = setUp();
    const options = { jobs: { work: taking(world, '1s') }, lease: '2s' };
    const old = await world.started({ lease: '2s' });
    const first = await faultyNode(world, options);
    await old.scheduleJob(job, now);
    await world.clock.advance();
    first.kill();
    await world.clock.advance('5s');
    expect(await statuses(old)).toEqual(['crashed']);

    await world.started(options);
    await world.clock.advance('1s');
    expect(await timeline(old)).toEqual(['09:00 crashed', '09:00:05 succeeded']);
  });

  test('listNodes shows started, standby and silent nodes, and no client', async () => {
    const world = setUp();
    const client = await world.open({ jobs: {} });
    const node = await faultyNode(world, { nodeId: 'a', concurrency: 7 });
    const nodes = async (type?: string) => (await client.listNodes({ type })).items;
    expect(await nodes()).toEqual([
      { id: 'a', state: 'started', types: ['note'], concurrency: 7, startedAt: now.at, seenAt: now.at },
    ]);
    expect(await nodes('other')).toEqual([]);

    await node.scheduler.standby();
    expect(await nodes()).toMatchObject([{ state: 'standby' }]);
    node.kill();
    await world.clock.advance('15s');
    expect(await nodes()).toMatchObject([{ state: 'silent' }]);
  });
});
