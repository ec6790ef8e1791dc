import { expect, test } from 'vitest';
import type { JobContext, JobStore, Scheduler } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { postgresUrl, temporarySchema } from '../../testing/test/support/stores.js';
import { makeWorld } from './support/harness.js';

const ROUNDS = 12;
const group = 'shop';
const key = (name: string) => ({ name, group });
const holiday = (round: number) => ({ exclude: [{ dates: [`${2100 + round}-01-01`] }] });

const meddling: ((scheduler: Scheduler, round: number) => Promise<unknown>)[] = [
  (scheduler) => Promise.all([scheduler.pauseGroup(group), scheduler.resumeGroup(group)]),
  (scheduler) => Promise.all([scheduler.pauseJob(key('receipt')), scheduler.resumeJob(key('receipt'))]),
  (scheduler) => Promise.all([scheduler.pauseAll(), scheduler.resumeAll()]),
  (scheduler, round) => scheduler.addCalendar('holidays', holiday(round), { ifExists: 'replace' }),
];

test.skipIf(postgresUrl === '')("on PostgreSQL, operators' calls do not deadlock with adds and fires", async () => {
  const schema = temporarySchema();
  // The store tries again after a deadlock, so its callers would never hear of one.
  const serversErrors: unknown[] = [];
  const noting = (error: Error): never => {
    if (error.cause) serversErrors.push(error.cause);
    throw error;
  };
  const { started } = makeWorld((): JobStore => {
    const store = postgresStore(postgresUrl, { schema });
    const transact: JobStore['transact'] = (work) =>
      store.transact((transaction) => Promise.resolve(work(transaction)).catch(noting));
    return { ...store, transact };
  });
  const options = { clock: undefined, jobs: { work: ({ followUp }: JobContext) => followUp(key('receipt')) } };
  const nodes = [await started(options), await started(options), await started(options)] as const;
  await nodes[0].addCalendar('holidays', holiday(-1));
  await nodes[0].addJob({ ...key('receipt'), type: 'note' });
  await nodes[0].addJob({ ...key('a-plain'), type: 'work' });
  await nodes[0].addJob({ ...key('z-capped'), type: 'work', concurrency: 5 });

  await Promise.all(
    nodes.map(async (scheduler, node) => {
      for (let round = 0; round < ROUNDS; round++) {
        const trigger = { at: Date.now(), calendar: 'holidays' };
        await Promise.all([
          scheduler.scheduleJob({ ...key(`order-${node}-${round}`), type: 'work' }, trigger),
          scheduler.addTrigger(key('a-plain'), trigger),
          meddling[(round + node) % meddling.length]?.(scheduler, round * nodes.length + node),
          scheduler.addTrigger(key('z-capped'), trigger),
        ]);
      }
    }),
  );
  await expect.poll(async () => (await nodes[0].listTriggers()).items, { timeout: 20_000 }).toEqual([]);
  expect(serversErrors).toEqual([]);
});
