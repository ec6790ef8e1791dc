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
  /** In no order: when a run ends, the last takes its place. */
  private readonly active: ActiveRun[] = [];
  private closed = false;

  constructor(
    private readonly core: Core,
    private readonly executor: Executor,
    private readonly onSettled: (finish: Finish) => void,
  ) {}

  get busy(): number {
    return this.active.length;
  }

  get runIds(): Set<number> {
    return new Set(this.active.map(({ claim }) => claim.run.id));
  }

  /** How many more runs may start of each job type that has a limit of its own. */
  roomByType(limits: ReadonlyMap<string, number>): Map<string, number> {
    const room = new Map(limits);
    if (room.size === 0) return room;
    for (const { claim } of this.active) {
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
      run.slot = this.active.push(run) - 1;
      if (this.closed) run.stop('released', shutdownAbort());
      if (announce) events.emit('run:started', { run: toRun(claim.run) });
      void (simulation ? simulation.trackRun(() => this.execute(run)) : this.execute(run));
    }
  }

  private execute(run: ActiveRun): Promise<unknown> {
    const { telemetry } = this.core;
    if (!telemetry) return this.executor.execute(run, this.release);
    return telemetry.inSpan(run.claim, () => this.executor.execute(run)).then((finish) => this.release(run, finish));
  }

  private readonly release = (run: ActiveRun, finish: Finish): void => {
    const last = this.active.pop() as ActiveRun;
    if (last !== run) this.active[(last.slot = run.slot)] = last;
    this.onSettled(finish);
  };

  interrupt(runIds: readonly number[]): void {
    if (runIds.length === 0) return;
    const asked = new Set(runIds);
    for (const run of this.active) if (asked.has(run.claim.run.id)) run.stop('interrupted', interruption());
  }

  /** Runs whose claim is still on its way are given back without being started. */
  stopForShutdown(): void {
    this.closed = true;
    for (const run of this.active) run.stop('released', shutdownAbort());
  }

  stopForLostLease(): void {
    const reason = new SchedulerError('The node lost its lease, and another has taken the run over.', {
      code: 'LEASE_LOST',
    });
    for (const run of this.active) run.stop('released', reason);
  }
}
