import { randomInt, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../../../testing/test/support/postgres-server.js';
import type { Installation } from '../support/installation.js';
import { Cluster } from './cluster.js';
import { judge, type Verdict } from './verdict.js';

export interface Outcome extends Verdict {
  inflicted: Record<string, number>;
}

const newFile = ({ folder }: Installation): string => join(folder, `${randomUUID()}.db`);

/** One process on a SQLite file, as busy as it can be, is killed at a random moment and started again. */
export async function killTrial(installation: Installation, kills: number): Promise<Outcome> {
  const cluster = new Cluster(installation, { url: newFile(installation), lease: 200, pace: 10 });
  for (let kill = 1; kill <= kills; kill++) {
    const node = cluster.start();
    // Every tenth is not given the time to start up.
    if (kill % 10 !== 0) await cluster.untilNotes(node, 'started');
    await sleep(randomInt(600));
    await cluster.kill(node);
  }
  cluster.start();
  return { ...judge(await cluster.close()), inflicted: { kills } };
}

export interface ClusterPlan {
  database: 'sqlite' | 'postgres';
  /** At least this many succeed, in rounds that each have a kill, a freeze and a restart of PostgreSQL. */
  fires: number;
}

const LEASE = 1000;
const FIRES_PER_ROUND = 10_000;
const MOST_IDLE_FREEZES = 20;

/** Three processes on one store, which are killed and frozen in turn, while PostgreSQL is crashed and restarted. */
export async function clusterTrial(installation: Installation, { database, fires }: ClusterPlan): Promise<Outcome> {
  const server = database === 'postgres' ? await startPostgres({ fsync: 'on' }) : undefined;
  try {
    const cluster = new Cluster(installation, { url: server?.url ?? newFile(installation), lease: LEASE, pace: 100 });
    const inflicted = { kills: 0, freezes: 0, serverRestarts: 0 };
    await Promise.all([1, 2, 3].map(() => cluster.untilNotes(cluster.start(), 'started')));

    async function busyNode(): Promise<Cluster['living'][number]> {
      const node = cluster.living[randomInt(3)]!;
      await cluster.untilNotes(node, 'recorded');
      await sleep(randomInt(200));
      return node;
    }

    /** Tells whether the node had a write to make when it thawed. */
    async function freeze(): Promise<boolean> {
      const node = await busyNode();
      inflicted.freezes++;
      if (await cluster.freeze(node, 4 * LEASE)) await cluster.untilNotes(node, 'lease-lost');
      return node.lines.some(({ is }) => is === 'refused');
    }

    let sawLateWrite = false;
    for (let done = 0; done < fires;) {
      await cluster.kill(await busyNode());
      cluster.start();
      inflicted.kills++;
      sawLateWrite = (await freeze()) || sawLateWrite;
      await server?.restart(inflicted.serverRestarts++ % 2 === 0 ? 'immediate' : 'fast');
      done = Math.min(fires, done + FIRES_PER_ROUND);
      await cluster.until(`${done} fires`, () => cluster.seen.succeeded >= done);
    }
    for (let tries = 0; !sawLateWrite && tries < MOST_IDLE_FREEZES; tries++) sawLateWrite = await freeze();

    return { ...judge(await cluster.close()), inflicted };
  } finally {
    await installation.killAll();
    await server?.destroy();
  }
}
