import { MINUTE, messageOf, SchedulerError, SECOND } from '#values';
import { type Cancel, realTimers } from '../clock.js';
import { jobClassesOf } from '../jobs/job-registry.js';
import type { Core } from './core.js';
import type { Executor } from './executor.js';
import { FireLoop } from './fire-loop.js';
import { BEATS_PER_LEASE, Membership } from './membership.js';
import { Pruner } from './pruner.js';
import { Writer } from './writer.js';

export type SchedulerState = 'standby' | 'started' | 'shutting-down' | 'shut-down';

export interface Health {
  healthy: boolean;
  /** Why it is not. */
  reason: string | undefined;
  state: SchedulerState;
  node: string;
  /** Runs going on here. */
  running: number;
  /** When the loop last got through to the store. */
  lastPassAt: Date | null;
}

/** How long runs get to heed their signal once the drain has timed out. */
const GRACE_AFTER_ABORT = 2 * SECOND;
const FAILURES_UNTIL_UNHEALTHY = 5;

/** The life of a scheduler in its process, from the first `start` to the end of `shutdown`. */
export class Node {
  state: SchedulerState = 'standby';
  readonly writer: Writer;
  readonly membership: Membership;
  readonly loop: FireLoop;
  private readonly pruner: Pruner;
  private routines: Cancel[] | undefined;
  private joinedAt = 0;
  /** Starts and standbys take effect in the order in which they were called. */
  private transitions: Promise<unknown> = Promise.resolve();
  private shuttingDown: Promise<void> | undefined;

  constructor(
    private readonly core: Core,
    executor: Executor,
  ) {
    this.pruner = new Pruner(core);
    this.membership = new Membership(core, {
      onChange: () => this.loop.wake(),
      onLost: () => this.loop.slots.stopForLostLease(),
    });
    this.loop = new FireLoop(core, this.membership, executor, (finishes) => this.pruner.noteRecorded(finishes));
    this.writer = new Writer(core, () => this.loop.wake());
  }

  /** Jobs may still use the scheduler while it drains. */
  checkOpen(): void {
    if (this.state === 'shut-down') throw shutDown();
  }

  start(): Promise<void> {
    return this.transition('started', async () => {
      const { registry, jobFactory } = this.core.config;
      await jobFactory.verify?.(jobClassesOf(registry));
      await this.core.connectTelemetry();
      await this.join();
      this.loop.claiming = !this.shuttingDown;
      this.loop.wake();
    });
  }

  standby(): Promise<void> {
    return this.transition('standby', async () => {
      this.loop.claiming = false;
      this.membership.state = 'standby';
      await this.loop.untilClaimsEnd();
      await this.membership.beat().catch(() => undefined); // Only `listNodes` cares, and the next beat tells it.
    });
  }

  shutdown(timeout: number): Promise<void> {
    this.loop.claiming = false;
    return (this.shuttingDown ??= this.drainAndClose(timeout));
  }

  health(): Health {
    const { lastPass, slots } = this.loop;
    const reason = this.ailment();
    const lastPassAt = lastPass ? new Date(lastPass.at) : null;
    return {
      healthy: reason === undefined,
      reason,
      state: this.state,
      node: this.core.config.nodeId,
      running: slots.busy,
      lastPassAt,
    };
  }

  private ailment(): string | undefined {
    const { timers, lease } = this.core.config;
    const { lastPass, lastError, failures } = this.loop;
    if (this.state === 'shut-down') return 'The scheduler has shut down.';
    if (!this.routines) return undefined;
    // A node that cannot renew its lease claims nothing, however well its loop turns.
    const silence = Math.max(timers.elapsed() - (lastPass?.elapsed ?? this.joinedAt), this.membership.silence);
    if (silence <= lease && failures < FAILURES_UNTIL_UNHEALTHY) return undefined;
    const failure = failures > 0 ? { error: lastError } : this.membership.failure;
    const cause = failure ? ` The store fails: ${messageOf(failure.error)}` : '';
    return `The loop has made no progress for ${(silence / SECOND).toFixed(1)} s.${cause}`;
  }

  private transition(state: 'started' | 'standby', change: () => Promise<void>): Promise<void> {
    if (this.shuttingDown) return state === 'started' ? Promise.reject(shutDown()) : Promise.resolve();
    const done = this.transitions.then(async () => {
      if (this.state === state || this.shuttingDown) return;
      await change();
      if (this.shuttingDown) return;
      this.state = state;
      this.core.events.emit(`scheduler:${state}`, { node: this.core.config.nodeId });
    });
    this.transitions = done.catch(() => undefined);
    return this.core.tracked(done);
  }

  private async join(): Promise<void> {
    const { membership, loop, pruner } = this;
    const { store, timers, lease } = this.core.config;
    membership.state = 'started';
    await membership.beat().catch((error: unknown) => {
      membership.state = 'standby';
      throw error;
    });
    if (this.routines) return;
    this.joinedAt = timers.elapsed();
    this.routines = [
      (timers.simulation ?? store).watch(() => loop.wake()),
      timers.every(
        lease / BEATS_PER_LEASE,
        () => membership.beatInBackground(),
        () => membership.hasPeers,
      ),
      timers.every(MINUTE, () => pruner.pruneAll()),
      // A process that never lives for a minute has to prune too.
      timers.after(Math.min(SECOND, lease), () => pruner.pruneAll()),
    ];
    const { core } = this;
    if (core.telemetry) this.routines.push(core.telemetry.recordMetrics(core.events, (steps) => core.read(steps)));
  }

  private async drainAndClose(timeout: number): Promise<void> {
    const { core, loop } = this;
    const { store, registry, nodeId } = core.config;
    this.state = 'shutting-down';
    await this.transitions;
    if (!(await this.drainsWithin(timeout))) {
      loop.slots.stopForShutdown();
      await this.drainsWithin(GRACE_AFTER_ABORT);
    }
    for (const cancel of this.routines ?? []) cancel();
    await Promise.all([loop.stop(), this.pruner.stop()]);
    this.state = 'shut-down';
    await this.writer.close(shutDown());
    if (this.routines) {
      // If this fails, the lease runs out and a peer or the next start cleans up.
      await this.membership
        .leave(loop.slots.runIds)
        .catch((error: unknown) => core.events.emit('store:error', { error }));
    }
    await Promise.allSettled([...registry.values()].map(async (runner) => runner.close?.()));
    await store.close();
    core.events.emit('scheduler:shutdown', { node: nodeId });
  }

  /** Real time counts as well as the clock's, so that a shutdown ends even if nobody moves a manual clock. */
  private async drainsWithin(timeout: number): Promise<boolean> {
    const { timers, clock } = this.core.config;
    const cancels: Cancel[] = [];
    const timedOut = new Promise<boolean>((resolve) => {
      for (const source of [timers, realTimers(clock)]) cancels.push(source.after(timeout, () => resolve(false)));
    });
    this.loop.hurry();
    const drained = await Promise.race([this.loop.untilDrained().then(() => true), timedOut]);
    for (const cancel of cancels) cancel();
    return drained;
  }
}

function shutDown(): SchedulerError {
  return new SchedulerError('The scheduler has been shut down.', {
    code: 'SHUT_DOWN',
    mend: 'Make a new one with createScheduler.',
  });
}
