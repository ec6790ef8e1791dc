import assert from 'node:assert/strict';
import type { JobStore, Run, Scheduler } from 'escapement';
import { Cluster, type Member } from './cluster.js';
import { COUNTER, Journal } from './journal.js';
import { Operator, TYPES } from './operator.js';
import { Oracle } from './oracle.js';
import { Random } from './random.js';

export interface Report {
  /** Every step and run. On the memory store, the same seed gives the same trace. */
  trace: string[];
  history: Run[];
  /** The first rule that was broken. */
  failure: Error | undefined;
}

const STEPS = 60;
const MOST_NODES = 4;
const MOST_MINUTES_TO_RUN_DRY = 30;

type Step = () => unknown;

function mishaps(cluster: Cluster, random: Random, journal: Journal): [weight: number, Step][] {
  const { clock, members } = cluster;
  const onNode =
    (what: string, act: (member: Member) => unknown): Step =>
    () => {
      const member = random.pick(members);
      if (!member) return undefined;
      cluster.note(`${what} ${member.name}`);
      return act(member);
    };
  const disturb = (what: string, act: (member: Member) => void): Step =>
    onNode(what, (member) => {
      journal.disturbed.add(member.name);
      act(member);
    });
  const someFaults = () =>
    Array.from({ length: random.between(1, 40) }, () =>
      random.pick([undefined, undefined, undefined, 'at-start', 'before-commit', 'after-commit', 'after-commit']),
    );
  const kill = (member: Member): void => {
    member.store.down = true;
    cluster.shutDown(member, 0);
  };
  const jump = (): void => {
    const milliseconds = random.between(-30_000, 90_000);
    cluster.note(`the clock jumps by ${milliseconds} ms`);
    clock.jump(clock.now() + milliseconds);
  };
  const start = () => members.length < MOST_NODES && cluster.startNode(random.pick([TYPES, TYPES, ['a'], ['b']]));

  return [
    [30, () => clock.advance(random.pick([1, 300, 2000, 5000, 20_000]))],
    [8, disturb('store faults on', ({ store }) => store.faults.push(...someFaults()))],
    [3, disturb('cut off', ({ store }) => (store.down = true))],
    [1, disturb('fill the disk of', ({ store }) => (store.full = true))],
    [6, onNode('mend', ({ store }) => (store.down = store.full = false))],
    [3, disturb('kill', kill)],
    // Code that outlasts the shutdown is taken over, as if its node had died.
    [2, disturb('shut down', (member) => cluster.shutDown(member, random.pick([0, 3000])))],
    [1, onNode('standby', ({ scheduler }) => scheduler.standby())],
    [2, onNode('restart', ({ scheduler }) => scheduler.start().catch(() => undefined))],
    [6, start],
    [3, jump],
  ];
}

function calls(operator: Operator): [weight: number, Step][] {
  return [
    [9, () => operator.scheduleJob()],
    [5, () => operator.addTrigger()],
    [5, () => operator.triggerJob()],
    [2, () => operator.updateJob()],
    [2, () => operator.rescheduleJob()],
    [1, () => operator.unscheduleJob()],
    [1, () => operator.deleteJob()],
    [3, () => operator.interrupt()],
    [2, () => operator.retryRun()],
    [4, () => operator.pause()],
    [5, () => operator.resume()],
  ];
}

async function readHistory(observer: Scheduler, cursor?: string): Promise<Run[]> {
  const page = await observer.listRuns({ limit: 1000, cursor });
  return [...(page.cursor ? await readHistory(observer, page.cursor) : []), ...page.items.reverse()];
}

/** What is still to be done. Every trigger has a last time, so in the end there must be nothing. */
async function unfinished(observer: Scheduler): Promise<string[]> {
  const left = (await observer.listRuns({ status: 'running' })).items.map(({ id }) => `Run ${id} is running.`);
  for (const { name, group, durable } of (await observer.listJobs()).items) {
    const { reasons, summary } = await observer.explain({ name, group });
    const idle = durable && reasons.every(({ code }) => code === 'no-trigger' || code === 'clock-jumped');
    if (!idle || (await observer.listTriggers({ job: { name, group } })).items.length > 0)
      left.push(`${name}: ${summary}`);
  }
  return left;
}

async function runDry(cluster: Cluster, operator: Operator, observer: Scheduler): Promise<void> {
  cluster.note('everything is mended');
  for (const { store } of cluster.members) Object.assign(store, { down: false, full: false, faults: [] });
  while (await operator.resume()) await cluster.clock.advance();
  await cluster.startNode(TYPES);
  let left: string[];
  let minutes = 0;
  do {
    await cluster.clock.advance('1m');
    left = await unfinished(observer);
  } while (left.length > 0 && ++minutes < MOST_MINUTES_TO_RUN_DRY);
  assert(left.length === 0, `Something is stuck. ${left.join(' ')}`);
  for (const { name, scheduler } of cluster.members) assert(scheduler.health().healthy, `${name} stayed unhealthy.`);
  const listed = (await observer.listNodes()).items.map(({ id }) => id);
  assert.deepEqual(listed.sort(), cluster.members.map(({ name }) => name).sort(), 'The wrong nodes are listed.');
}

/** Puts a cluster through random calls and mishaps, mends everything, lets it run dry, and judges what it did. */
export async function simulate(seed: number, openStore: () => JobStore): Promise<Report> {
  const [random, journal] = [new Random(seed), new Journal()];
  const cluster = new Cluster(openStore, random, journal);
  const observer = await cluster.openObserver();
  const operator = new Operator(cluster, observer, random, journal);
  const steps = [...mishaps(cluster, random, journal), ...calls(operator)].flatMap(([weight, step]) =>
    Array.from({ length: weight }, () => step),
  );
  const report: Report = { trace: journal.trace, history: [], failure: undefined };
  try {
    await operator.addStandingJobs();
    await cluster.startNode(TYPES);
    await cluster.startNode(TYPES);
    for (let count = 0; count < STEPS; count++) {
      await random.pick(steps)?.();
      operator.noteTime();
      await cluster.clock.advance();
    }
    await runDry(cluster, operator, observer);
    report.history = await readHistory(observer);
    new Oracle(journal, report.history).check((await observer.getJob(COUNTER))?.savedData.count);
  } catch (error) {
    report.failure = error as Error;
  }
  await cluster.close();
  await observer.shutdown();
  return report;
}
