import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { createScheduler, memoryStore } from 'escapement';

test('during a backlog, the host gets a turn of the event loop between any two batches', async () => {
  const startsByTurn = [0];
  let fired = 0;
  const scheduler = await createScheduler({
    store: memoryStore(),
    concurrency: 10,
    logger: pino({ level: 'silent' }),
    jobs: { count: () => void ((startsByTurn[startsByTurn.length - 1]! += 1), (fired += 1)) },
  });
  onTestFinished(() => scheduler.shutdown());
  const overdue = Array.from({ length: 300 }, () => ({ every: '1h', startAt: Date.now() - 1000 }));
  await scheduler.scheduleJob({ name: 'hourly', type: 'count' }, overdue);

  const hostsWork = (async () => {
    while (fired < 300) startsByTurn.push(await new Promise((resolve) => setImmediate(resolve, 0)));
  })();
  await scheduler.start();
  await hostsWork;

  expect(Math.max(...startsByTurn)).toBe(10);
});
