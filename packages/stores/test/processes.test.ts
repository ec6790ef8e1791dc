import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { afterAll, afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { postgresUrl, temporaryFolder, temporarySchema } from '../../testing/test/support/stores.js';
import { Installation } from './support/installation.js';
import { startPuppet } from './support/puppets.js';

const installation = new Installation();
afterEach(() => installation.killAll());
afterAll(() => installation.remove());

const newFile = (): string => join(temporaryFolder(), 'jobs.db');
const databases = [
  { name: 'sqlite', other: 'postgres', skip: false, create: newFile },
  {
    name: 'postgres',
    other: 'sqlite',
    skip: postgresUrl === '',
    create: () => `${postgresUrl}?schema=${temporarySchema()}`,
  },
];

for (const { name, other, skip, create } of databases) {
  describe.skipIf(skip)(name, () => {
    test("a worker notices a client's calls, hours before its next heartbeat", async () => {
      const url = create();
      const worker = startPuppet(installation, { url, lease: '1 day' });
      const client = startPuppet(installation, { url }).scheduler;
      await worker.scheduler.start();

      await client.scheduleJob({ name: 'export', type: 'endless' }, { at: Date.now() });
      await worker.sees('began export');
      await client.interrupt('export');
      await worker.sees('aborted export');

      await client.pauseGroup('mail');
      await client.scheduleJob({ name: 'held', group: 'mail', type: 'quick' }, { at: Date.now(), priority: 10 });
      await client.scheduleJob({ name: 'free', type: 'quick' }, { at: Date.now() });
      await worker.sees('ran free');
      expect(worker.events).not.toContain('ran held');
      await client.resumeGroup('mail');
      await worker.sees('ran held');
    });

    test('nodes whose clocks differ by 30 s take over the dead and never the living', async () => {
      const [url, lease] = [create(), 1500];
      const start = (nodeId: string, skew: number) =>
        startPuppet(installation, { url, nodeId, skew, lease, concurrency: 1 });
      const nodes = { behind: start('behind', -30_000), right: start('right', 0), ahead: start('ahead', 30_000) };
      await Promise.all(Object.values(nodes).map(({ scheduler }) => scheduler.listNodes()));
      for (const [nodeId, node] of Object.entries(nodes)) {
        await node.scheduler.start();
        await node.scheduler.scheduleJob({ name: nodeId, type: 'endless' }, { at: Date.now() - 30_000 });
        await node.sees(`began ${nodeId}`);
      }

      await sleep(1.5 * lease);
      const stillRunning = await nodes.ahead.scheduler.listRuns({ status: 'running' });
      await Promise.all([nodes.right.kill(), nodes.ahead.kill()]);
      await nodes.behind.sees('took over right');
      await nodes.behind.sees('took over ahead');

      expect(stillRunning.items.map((run) => run.node)).toEqual(['ahead', 'right', 'behind']);
      expect([nodes.right.events, nodes.ahead.events]).toEqual([['began right'], ['began ahead']]);
      expect(nodes.behind.events.toSorted()).toEqual(['began behind', 'took over ahead', 'took over right']);
    });

    test(`it works without the code for ${other}`, async () => {
      const folder = join(installation.folder, 'dist', `store-${other}`);
      renameSync(folder, `${folder}.away`);
      onTestFinished(() => renameSync(`${folder}.away`, folder));
      const { scheduler } = startPuppet(installation, { url: create() });

      expect(await scheduler.addJob({ name: 'invoice', type: 'quick' })).toMatchObject({ outcome: 'created' });
    });
  });
}

test("waiting for SQLite's write lock leaves the event loop free", async () => {
  const url = newFile();
  const application = new Database(url);
  onTestFinished(() => void application.close());
  application.pragma('journal_mode = wal');
  const worker = startPuppet(installation, { url, lease: 100 });

  async function whileLocked(call: () => Promise<unknown>): Promise<void> {
    let settled = false;
    const waiting = call().finally(() => (settled = true));
    // A frozen loop could answer these only after the call had given up.
    for (let pings = 0; pings < 20; pings++) await worker.scheduler.ping().then(() => sleep(20));
    expect(settled).toBe(false);
    application.exec('commit');
    await waiting;
  }

  application.exec('begin immediate');
  await whileLocked(() => worker.scheduler.start());
  application.exec('begin immediate');
  await whileLocked(() => worker.scheduler.scheduleJob({ name: 'invoice', type: 'quick' }, { at: Date.now() }));

  await worker.sees('ran invoice');
});
