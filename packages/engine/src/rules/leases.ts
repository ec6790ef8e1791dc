import { type KeyId, quote, SchedulerError } from '#values';
import { type Procedure, wait } from '../store/procedure.js';
import type { RunRecord } from '../store/records.js';
import { type Ending, type Finish, finishRuns } from './finishing.js';
import type { Ledger } from './ledger.js';
import { leaseClock, loadedNode, manifests, nodeName, type NodeRecord, nodes } from './node-records.js';
import type { StoringRules } from './storing-triggers.js';

const ALL = Number.MAX_SAFE_INTEGER;
const RUNS_AGAIN = new Set<Ending>(['failed', 'timed-out', 'released']);

/** Waits for any transaction of the node's that is still open, since those hold its entry shared. */
export function* lockNode(ledger: Ledger, id: string): Procedure<NodeRecord | undefined> {
  yield* ledger.entries.load([nodes.key(id)], 'exclusive');
  return loadedNode(ledger, id);
}

export function* runsOfNode(ledger: Ledger, node: string): Procedure<RunRecord[]> {
  return yield* wait(ledger.store.findRuns({ status: 'running', node, oldestFirst: true, limit: ALL }));
}

export type NodeReport = Omit<NodeRecord, 'seenAt' | 'beats' | 'interrupts'>;

/** Tells whether the node still has its lease. Only a node that is `joining` may be absent. */
export function* renewLease(ledger: Ledger, report: NodeReport, joining: boolean): Procedure<boolean> {
  const stored = yield* lockNode(ledger, report.id);
  if (!stored && !joining) return false;
  const asked = stored?.interrupts ?? [];
  const unanswered =
    asked.length > 0 ? yield* wait(ledger.store.findRuns({ ids: asked, status: 'running', limit: ALL })) : [];
  const interrupts = unanswered.map((run) => run.id);
  nodes.put(ledger.entries, report.id, {
    ...report,
    seenAt: yield* leaseClock(ledger),
    beats: (stored?.beats ?? 0) + 1,
    interrupts,
  });
  return true;
}

export function interruption(): SchedulerError {
  return new SchedulerError('The run was interrupted.', { code: 'INTERRUPTED' });
}

export function shutdownAbort(): SchedulerError {
  return new SchedulerError('The scheduler shut down before the run ended.', { code: 'SHUT_DOWN' });
}

/** A run that failed before its node heard of an interrupt still gets no other attempt. */
export function heedInterrupts({ interrupts }: NodeRecord, finishes: readonly Finish[]): readonly Finish[] {
  if (interrupts.length === 0) return finishes;
  const asked = new Set(interrupts);
  return finishes.map((finish) =>
    asked.has(finish.run.id) && RUNS_AGAIN.has(finish.ending)
      ? { ...finish, ending: 'interrupted', error: interruption() }
      : finish,
  );
}

function endingOf(node: NodeRecord, run: RunRecord): { ending: Ending; error: SchedulerError } {
  if (node.interrupts.includes(run.id)) return { ending: 'interrupted', error: interruption() };
  if (node.state === 'stopped') return { ending: 'released', error: shutdownAbort() };
  const problem = `The node ${quote(nodeName(node.id))} went silent during the run.`;
  return { ending: 'crashed', error: new SchedulerError(problem, { code: 'CRASHED' }) };
}

function* endRuns(ledger: Ledger, rules: StoringRules, node: NodeRecord, runs: readonly RunRecord[]): Procedure<void> {
  const finishes = runs.map((run): Finish => ({ run, finishedAt: ledger.now, ...endingOf(node, run) }));
  yield* finishRuns(ledger, rules, finishes);
}

function* removeNode(ledger: Ledger, id: string): Procedure<void> {
  yield* ledger.entries.load([manifests.key(id)], 'exclusive');
  ledger.entries.remove(manifests.key(id));
  ledger.entries.remove(nodes.key(id));
}

/** Ends a silent node's lease and all its runs in one commit, unless it has been heard from after all. */
export function* takeOver(ledger: Ledger, rules: StoringRules, silent: NodeRecord): Procedure<void> {
  const node = yield* lockNode(ledger, silent.id);
  if (node?.beats !== silent.beats) return;
  const runs = yield* runsOfNode(ledger, node.id);
  yield* endRuns(ledger, rules, node, runs);
  yield* removeNode(ledger, node.id);
  ledger.notify('node:recovered', () => ({ node: nodeName(node.id), runs: runs.length }));
}

/** Gives up the lease. Runs whose code is still going stay the node's until the lease runs out. */
export function* leave(
  ledger: Ledger,
  rules: StoringRules,
  id: string,
  stillGoing: ReadonlySet<number>,
): Procedure<void> {
  const stored = yield* lockNode(ledger, id);
  if (!stored) return;
  const node: NodeRecord = { ...stored, state: 'stopped', beats: stored.beats + 1 };
  const runs = yield* runsOfNode(ledger, id);
  const abandoned = runs.filter((run) => !stillGoing.has(run.id));
  yield* endRuns(ledger, rules, node, abandoned);
  if (abandoned.length < runs.length) nodes.put(ledger.entries, id, node);
  else yield* removeNode(ledger, id);
}

/** Asks whichever nodes have the runs to abort them. Gives the runs' ids. */
export function* requestInterrupt(ledger: Ledger, target: { job: KeyId } | { ids: number[] }): Procedure<number[]> {
  yield* ledger.flush();
  const runs = yield* wait(ledger.store.findRuns({ ...target, status: 'running', limit: ALL }));
  const owners = [...new Set(runs.map((run) => run.node))];
  yield* ledger.entries.load(
    owners.map((id) => nodes.key(id)),
    'exclusive',
  );
  for (const node of owners.map((id) => loadedNode(ledger, id)).filter((found) => found !== undefined)) {
    const ids = runs.filter((run) => run.node === node.id).map((run) => run.id);
    nodes.put(ledger.entries, node.id, { ...node, interrupts: [...new Set([...node.interrupts, ...ids])] });
  }
  return runs.map((run) => run.id);
}
