import { SchedulerError } from '#values';
import { toRun } from '../reads/run-view.js';
import type { Claim } from '../rules/claiming.js';
import type { Finish } from '../rules/finishing.js';
import { interruption, shutdownAbort } from '../rules/leases.js';
import { ActiveRun } from './active-run.js';
import type { Core } from './core.js';
import type { Executor } from './executor.js';

/** The runs that this node is doing. A run holds its slot until its code has really settled. */
export class Slots {
  private readonly active = new Map<number, ActiveRun>();
  private closed = false;

  constructor(
    private readonly core: Core,
    private readonly executor: Executor,
    private readonly onSettled: (finish: Finish) => void,
  ) {}

  get busy(): number {
    return this.active.size;
  }

  get runIds(): Set<number> {
    return new Set(this.active.keys());
  }

  /** How many more runs may start of each job type that has a limit of its own. */
  roomByType(limits: ReadonlyMap<string, number>): Map<string, number> {
    const room = new Map(limits);
    if (room.size === 0) return room;
    for (const { claim } of this.active.values()) {
      const left = room.get(claim.run.type);
      if (left !== undefined) room.set(claim.run.type, left - 1);
    }
    return room;
  }

  start(claims: readonly Claim[]): void {
    const { events, config } = this.core;
    const { simulation } = config.timers;
    const announce = events.heard('run:started');
    for (const claim of claims) {
      const run = new ActiveRun(claim);
      this.active.set(claim.run.id, run);
      if (this.closed) run.stop('released', shutdownAbort());
      if (announce) events.emit('run:started', { run: toRun(claim.run) });
      void (simulation ? simulation.trackRun(() => this.execute(run)) : this.execute(run));
    }
  }

  private execute(run: ActiveRun): Promise<void> {
    const { telemetry } = this.core;
    const finish = telemetry
      ? telemetry.inSpan(run.claim, () => this.executor.execute(run))
      : this.executor.execute(run);
    return finish.then(this.release);
  }

  private readonly release = (finish: Finish): void => {
    this.active.delete(finish.run.id);
    this.onSettled(finish);
  };

  interrupt(runIds: readonly number[]): void {
    for (const id of runIds) this.active.get(id)?.stop('interrupted', interruption());
  }

  /** Runs whose claim is still on its way are given back without being started. */
  stopForShutdown(): void {
    this.closed = true;
    for (const run of this.active.values()) run.stop('released', shutdownAbort());
  }

  stopForLostLease(): void {
    const reason = new SchedulerError('The node lost its lease, and another has taken the run over.', {
      code: 'LEASE_LOST',
    });
    for (const run of this.active.values()) run.stop('released', reason);
  }
}
