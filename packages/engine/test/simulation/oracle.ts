import assert from 'node:assert/strict';
import type { Run } from 'escapement';
import {
  COUNTER,
  type Execution,
  type Journal,
  type Pause,
  type PlannedJob,
  type PlannedTrigger,
  RECEIPT,
} from './journal.js';

const MOST_RECOVERIES = 3;

const isDropped = ({ status }: Run) => status === 'missed' || status === 'skipped';
const wasReleased = ({ error }: Run) => error?.code === 'SHUT_DOWN';

function holds({ scope, name }: Pause, trigger: PlannedTrigger): boolean {
  return name === { all: '', group: trigger.job.group, job: trigger.job.name, trigger: trigger.name }[scope];
}

/** Judges the history of a simulation that has run dry by the journal alone. It shares no code with the engine. */
export class Oracle {
  private readonly runs: Map<number, Run>;
  private readonly executions = new Map<number, Execution>();
  /** The attempts at each fire, oldest first. */
  private readonly fires = new Map<string, [Run, ...Run[]]>();

  constructor(
    private readonly journal: Journal,
    private readonly history: readonly Run[],
  ) {
    this.runs = new Map(history.map((run) => [run.id, run]));
    for (const run of history.filter((candidate) => !isDropped(candidate))) {
      this.fires.set(run.fireId, [...(this.fires.get(run.fireId) ?? []), run] as [Run, ...Run[]]);
    }
  }

  check(count: unknown): void {
    for (const execution of this.journal.executions) this.checkExecution(execution);
    for (const run of this.history) this.checkRun(run);
    for (const attempts of this.fires.values()) this.checkAttempts(attempts);
    for (const trigger of this.journal.triggers) this.checkTrigger(trigger);
    this.checkManualFires();
    const successes = this.history.filter(({ job, status }) => job.name === COUNTER && status === 'succeeded');
    assert.equal(count ?? 0, successes.length, 'Saved data does not match the runs that succeeded.');
  }

  private jobOf(run: Run): PlannedJob {
    return this.journal.jobs.find(({ name }) => name === run.job.name) ?? assert.fail(`Run ${run.id} has no job.`);
  }

  private triggerOf(run: Run): PlannedTrigger | undefined {
    return this.journal.triggers.find(({ name }) => name === run.trigger.name);
  }

  private firesOf(trigger: string): [Run, ...Run[]][] {
    return [...this.fires.values()].filter(([first]) => first.trigger.name === trigger);
  }

  private checkExecution(execution: Execution): void {
    const { runId, node, alongside } = execution;
    const run = this.runs.get(runId) ?? assert.fail(`Run ${runId} started without being recorded.`);
    assert(!this.executions.has(runId) && run.node === node, `Run ${runId} was claimed twice.`);
    this.executions.set(runId, execution);
    assert(run.scheduledAt.getTime() <= execution.latestTime, `Run ${runId} was early.`);
    const trigger = this.triggerOf(run);
    if (trigger) assert.equal(execution.token, trigger.name, `Run ${runId} lost its trigger's data.`);

    const onItsNode = alongside.filter((other) => other.node === node);
    assert(onItsNode.length < (this.journal.slots.get(node) ?? 0), `Run ${runId} went over its node's concurrency.`);
    // The code of a run that was taken over cannot be stopped from outside, and no longer counts.
    const rivals = alongside
      .map((other) => this.runs.get(other.runId) as Run)
      .filter((other) => other.job.name === run.job.name && other.id < runId && !this.mayHaveBeenTakenOver(other));
    const cap = this.jobOf(run).caps.findLast(({ afterRun }) => afterRun < runId)?.cap ?? Infinity;
    assert(rivals.length < cap, `Run ${runId} went over its job's concurrency.`);
    if (trigger && trigger.overlap !== 'allow' && !this.isByHand(run)) {
      const rival = rivals.find((other) => other.trigger.name === trigger.name && !this.isByHand(other));
      assert(!rival, `Run ${runId} overlapped run ${rival?.id}.`);
    }
  }

  private mayHaveBeenTakenOver(run: Run): boolean {
    return run.status === 'crashed' || (run.status === 'interrupted' && this.journal.disturbed.has(run.node));
  }

  private isByHand({ id, fireId }: Run): boolean {
    return this.fires.get(fireId)?.some((run) => run.id < id && this.journal.retriedByHand.has(run.id)) ?? false;
  }

  private checkRun(run: Run): void {
    const { journal } = this;
    const { id, status } = run;
    const execution = this.executions.get(id);
    if (status === 'succeeded') assert.equal(execution?.outcome, 'returned', `Run ${id} succeeded without returning.`);
    if (status === 'failed') assert(execution?.outcome?.startsWith('threw'), `Run ${id} failed without throwing.`);
    if (status === 'crashed') assert(journal.disturbed.has(run.node), `Run ${id} was taken from a live node.`);
    if (status === 'interrupted')
      assert(wasReleased(run) || journal.interrupted.has(id), `Nobody interrupted run ${id}.`);
    const followUps = status === 'succeeded' && execution?.followedUp ? 1 : 0;
    if (run.job.name !== RECEIPT) {
      const receipts = new Set(
        this.history.filter((other) => other.trigger.name === `receipt-${id}`).map((other) => other.fireId),
      );
      assert.equal(receipts.size, followUps, `Run ${id} has the wrong number of follow-ups.`);
    }

    const trigger = this.triggerOf(run);
    if (!trigger || isDropped(run) || this.isByHand(run)) return;
    const pause = journal.pauses.find((each) => holds(each, trigger) && each.afterRun < id && id <= each.untilRun);
    assert(!pause, `Run ${id} was claimed during a pause.`);
  }

  /** Each attempt is followed by another exactly when the rules for failures and crashes say so. */
  private checkAttempts(attempts: [Run, ...Run[]]): void {
    const [first] = attempts;
    const job = this.jobOf(first);
    const removed = job.removed || this.triggerOf(first)?.removed;
    assert(first.startedAt >= first.scheduledAt, `Run ${first.id} was claimed early.`);
    let [failures, crashes] = [0, 0];
    for (const [index, run] of attempts.entries()) {
      const next = attempts[index + 1];
      const failed =
        run.status === 'timed-out' || (run.status === 'failed' && this.executions.get(run.id)?.outcome === 'threw');
      const retried = failed && ++failures < job.attempts;
      const recovered = run.status === 'crashed' && job.recover && ++crashes <= MOST_RECOVERIES;
      const byHand = this.journal.retriedByHand.has(run.id);
      const owed = retried || recovered || byHand || wasReleased(run);
      if (byHand) [failures, crashes] = [0, 0];
      if (!next) return assert(!owed || removed, `The fire of run ${run.id} was lost.`);

      assert(owed, `The fire of run ${run.id} was claimed again, as run ${next.id}.`);
      assert(byHand || !this.journal.interrupted.has(run.id), `Run ${run.id} was interrupted, yet ran again.`);
      assert.equal(next.attempt, run.attempt + (wasReleased(run) ? 0 : 1), `Run ${next.id} has the wrong attempt.`);
      assert.deepEqual(next.scheduledAt, run.scheduledAt, `Run ${next.id} has another scheduled time.`);
      const waited = Number(next.startedAt) - Number(run.finishedAt);
      if (retried && !byHand) assert(waited >= job.backoff, `Run ${next.id} did not wait for its backoff.`);
    }
  }

  /** Each time is run once, or recorded as dropped under a policy that drops, or passed during a pause. */
  private checkTrigger(trigger: PlannedTrigger): void {
    const { name, times, misfire, overlap } = trigger;
    const fired = this.firesOf(name).map(([first]) => first.scheduledAt.getTime());
    const dropped = this.history.filter((run) => run.trigger.name === name && isDropped(run));
    const pauses = this.journal.pauses.filter((pause) => holds(pause, trigger));
    const skipping = times.length > 1 && pauses.some(({ catchUp }) => !catchUp) ? pauses : [];
    const removed = trigger.removed || trigger.job.removed;
    for (const { id, status } of dropped) {
      assert(
        status === 'missed' ? misfire !== 'fire-all' : overlap === 'skip',
        `Run ${id} dropped times against its policy.`,
      );
    }
    if (trigger.fixedDelay !== undefined) {
      const count = fired.length + dropped.reduce((sum, run) => sum + run.missed, 0);
      assert(count <= times.length, `${name} fired too often.`);
      return assert(count === times.length || removed || skipping.length > 0, `A fire of ${name} was lost.`);
    }

    for (const time of fired) assert(times.includes(time), `${name} fired at ${time}, which is not one of its times.`);
    for (const [index, time] of times.entries()) {
      const covers = (run: Run) => Number(run.scheduledAt) <= time && time <= Number(run.missedUntil);
      const count = fired.filter((other) => other === time).length + dropped.filter(covers).length;
      assert(count <= 1, `Time ${index} of ${name} was claimed twice.`);
      // A trigger that is made during a pause owes none of its past times, the earliest of which is 5 s before.
      const paused = skipping.some(({ from, until }) => from - 5000 <= time && time < until);
      const cutShort = removed && fired.every((other) => other < time);
      assert(count === 1 || paused || cutShort, `Time ${index} of ${name} was lost.`);
    }
  }

  private checkManualFires(): void {
    const manual = [...this.fires.values()].filter(([first]) => first.trigger.group === 'MANUAL');
    const tokens = manual.map((attempts) => attempts.map(({ id }) => this.executions.get(id)?.token).find(Boolean));
    // A fire that crashed between its claim and its start, and is not to be recovered, never shows its token.
    let unknown = tokens.filter((token) => token === undefined).length;
    for (const { token, job, acknowledged } of this.journal.manualFires) {
      const count = tokens.filter((other) => other === token).length;
      assert(count <= 1, `The fire ${token} was made twice.`);
      assert(count === 1 || !acknowledged || job.removed || unknown-- > 0, `The fire ${token} was lost.`);
    }
  }
}
