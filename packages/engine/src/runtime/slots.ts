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

  start(claims: readonly Claim[]): void {
    const { events, config } = this.core;
    const announce = events.heard('run:started');
    for (const claim of claims) {
      const run = new ActiveRun(claim);
      this.active.set(claim.run.id, run);
      if (announce) events.emit('run:started', { run: toRun(claim.run) });
      const done = this.executor.execute(run).then(this.release);
      config.timers.simulation?.trackRun(done);
    }
  }

  private readonly release = (finish: Finish): void => {
    this.active.delete(finish.run.id);
    this.onSettled(finish);
  };

  interrupt(runIds: readonly number[]): void {
    for (const id of runIds) this.active.get(id)?.stop('interrupted', interruption());
  }

  stopForShutdown(): void {
    for (const run of this.active.values()) run.stop('released', shutdownAbort());
  }

  stopForLostLease(): void {
    const reason = new SchedulerError('The node lost its lease, and another has taken the run over.', {
      code: 'LEASE_LOST',
    });
    for (const run of this.active.values()) run.stop('released', reason);
  }
}
