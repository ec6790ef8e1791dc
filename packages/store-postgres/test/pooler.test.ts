import { createScheduler, type JobContext } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { expect, onTestFinished, test, vi } from 'vitest';
import { times } from '../../testing/src/conformance/fixtures.js';
import { postgresUrl, temporarySchema } from '../../testing/test/support/stores.js';
import { pgbouncer, poolerBefore } from './pooler.js';

const mayBeSkipped = process.env.ESCAPEMENT_REQUIRE_POSTGRES !== '1';

test.skipIf(!postgresUrl || (!pgbouncer && mayBeSkipped))(
  "behind a transaction-mode pooler, two nodes run each of a client's fires once",
  async () => {
    const schema = temporarySchema();
    const url = await poolerBefore(postgresUrl);
    const fired: number[] = [];
    const errors: unknown[] = [];
    const jobs = { note: ({ data }: JobContext<{ order: number }>) => void fired.push(data.order) };
    const join = async () => {
      const scheduler = await createScheduler({ store: postgresStore(url, { schema }), jobs, concurrency: 20 });
      scheduler.on('store:error', ({ error }) => errors.push(error));
      onTestFinished(() => scheduler.shutdown());
      return scheduler;
    };
    const [client, ...nodes] = await Promise.all([join(), join(), join()]);
    await Promise.all(nodes.map((node) => node.start()));

    await client.addJob({ name: 'note', type: 'note' });
    const orders = times(300, (order) => order);
    for (const order of orders.slice(0, 20)) await client.addTrigger('note', { at: Date.now(), data: { order } });
    await client.addTrigger(
      'note',
      orders.slice(20).map((order) => ({ at: Date.now(), data: { order } })),
    );

    await vi.waitUntil(async () => (await client.listTriggers()).items.length === 0, 20_000);
    expect(fired.toSorted((a, b) => a - b)).toEqual(orders);
    expect(errors).toEqual([]);
  },
);
