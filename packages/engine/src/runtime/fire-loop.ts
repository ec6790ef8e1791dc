import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cancel } from '../clock.js';
import type { Finish } from '../rules/finishing.js';
import { Alarm } from './alarm.js';
import type { Core } from './core.js';
import { cycle, type CycleRequest, type CycleResult, type Doubt, wasCommitted } from './cycle.js';
import type { Executor } from './executor.js';
import { Slots } from './slots.js';

/** What the loop needs of the node's lease. */
export interface Lease {
  /** Undefined while the node holds none. */
  readonly id: string | undefined;
  /** Whether peers may soon take the node for dead. If so it renews the lease, and the loop is woken afterwards. */
  renewIfStale(): boolean;
  lost(id: string): void;
}

// Larger batches gain little, and a batch is how long the host's event loop waits.
const LARGEST_BATCH = 2500;
// Below this, a cycle's round trips cost more than running two side by side saves.
const SMALLEST_SHARED_BATCH = 250;
const FIRST_BACKOFF = 50;
const LONGEST_BACKOFF = 2000;

/** Turns cycles whenever there is something to record or claim, and sleeps until the next due time otherwise. */
export class FireLoop {
  readonly slots: Slots;
  /** False on standby: runs that have started are still recorded. */
  claiming = false;
  /** When a cycle last succeeded, in elapsed time and by the clock. */
  lastPass: { elapsed: number; at: number } | undefined;
  lastError: unknown;
  failures = 0;

  private readonly lanes: string[];
  private readonly limitsByType = new Map<string, number>();
  private finishes: Finish[] = [];
  private readonly doubts: Doubt[] = [];
  private inFlight = 0;
  private reservedSlots = 0;
  private wanted = false;
  private turnPending = false;
  private stopped = false;
  private readonly alarm: Alarm;
  /** The due time that the alarm has rung for, until a cycle sets out to claim it. */
  private rungFor: number | undefined;
  private cancelWake: Cancel | undefined;
  private cancelBackoff: Cancel | undefined;
  private waiters: { done: () => boolean; resolve: () => void }[] = [];

  constructor(
    private readonly core: Core,
    private readonly lease: Lease,
    executor: Executor,
    private readonly onRecorded: (finishes: readonly Finish[]) => void,
  ) {
    this.lanes = [...core.config.registry.keys()];
    for (const [type, { concurrency }] of core.config.registry) {
      if (concurrency !== undefined) this.limitsByType.set(type, concurrency);
    }
    this.alarm = new Alarm(core.config.clock, core.config.timers, (dueAt) => {
      this.rungFor = dueAt;
      this.wanted = true;
      this.turn();
    });
    this.slots = new Slots(core, executor, (finish) => {
      this.finishes.push(finish);
      this.turnSoon();
    });
  }

  /** Something may have changed in the store. */
  wake(): void {
    if (this.stopped || this.lease.id === undefined) return;
    this.cancelWake ??= this.core.config.timers.after(0, () => {
      this.cancelWake = undefined;
      this.wanted = true;
      this.turnSoon();
    });
  }

  /** Tries at once, even after a failure. */
  hurry(): void {
    this.cancelBackoff?.();
    this.cancelBackoff = undefined;
    this.turnSoon();
  }

  /** Resolves once no claim is on its way. */
  untilClaimsEnd(): Promise<void> {
    return this.until(() => this.reservedSlots === 0);
  }

  /** Resolves once every run has ended and is recorded. */
  untilDrained(): Promise<void> {
    return this.until(() => this.slots.busy + this.finishes.length + this.doubts.length + this.inFlight === 0);
  }

  /** Nothing is started or recorded after this. */
  stop(): Promise<void> {
    this.stopped = true;
    this.alarm.cancel();
    for (const cancel of [this.cancelWake, this.cancelBackoff]) cancel?.();
    return this.until(() => this.inFlight === 0);
  }

  private until(done: () => boolean): Promise<void> {
    return done() ? Promise.resolve() : new Promise((resolve) => this.waiters.push({ done, resolve }));
  }

  /** Lets the runs that end in this turn of the event loop share a commit, and the host work between two cycles. */
  private turnSoon(): void {
    if (this.turnPending) return;
    this.turnPending = true;
    void this.core.spawn(async () => {
      await nextTurn();
      this.turnPending = false;
      this.turn();
    });
  }

  private turn(): void {
    const node = this.lease.id;
    // Runs from under a lease that was lost are another node's now.
    this.finishes = this.finishes.filter(({ run }) => run.node === node);
    if (!this.stopped && !this.cancelBackoff) {
      const [doubt] = this.doubts;
      if (doubt && this.inFlight === 0) this.launch(0, () => this.resolve(doubt));
      else if (!doubt && node !== undefined) this.launchCycleIfUseful(node);
    }
    this.waiters = this.waiters.filter(({ done, resolve }) => !(done() && (resolve(), true)));
  }

  private launchCycleIfUseful(node: string): void {
    const { concurrency, store } = this.core.config;
    const { writers, largestBatch = LARGEST_BATCH } = store;
    if (this.inFlight >= writers || (!this.wanted && this.finishes.length === 0)) return;
    const batch = Math.min(largestBatch, Math.max(SMALLEST_SHARED_BATCH, Math.ceil(concurrency / writers)));
    const finishes = this.finishes.splice(0, largestBatch);
    const free = concurrency - this.slots.busy - this.reservedSlots - this.finishes.length;
    // Two claims on their way at once would each take all the room of a job type that has a limit.
    const mustTakeTurns = this.limitsByType.size > 0 && this.reservedSlots > 0;
    const mayClaim = this.claiming && !mustTakeTurns && !this.lease.renewIfStale();
    const limit = mayClaim ? Math.max(0, Math.min(free, batch)) : 0;
    // The slots that a cycle on its way has reserved may come back unused, so look again once it is in.
    const mustWait = limit === 0 && this.reservedSlots > 0;
    if (mustWait && finishes.length === 0) return;
    this.wanted = mustWait;
    const roomByType = this.slots.roomByType(this.limitsByType);
    this.launch(limit, () => this.runCycle({ node, lanes: this.lanes, limit, roomByType, finishes }));
  }

  private launch(slots: number, work: () => Promise<void>): void {
    this.inFlight += 1;
    this.reservedSlots += slots;
    void this.core.spawn(async () => {
      await work().catch((error: unknown) => this.backOff(error));
      this.inFlight -= 1;
      this.reservedSlots -= slots;
      this.turnSoon();
    });
  }

  private async runCycle(request: CycleRequest): Promise<void> {
    const { timers } = this.core.config;
    const asOf = request.limit > 0 && !timers.simulation ? this.alarm.ifImminent(this.rungFor) : undefined;
    if (request.limit > 0) this.rungFor = undefined;
    const began = timers.elapsed();
    let prepared: Doubt['prepared'] | undefined;
    const result = await this.core
      .transact((ledger) => cycle(ledger, this.core.storingRules(), request), {
        asOf,
        onPrepared: (latest) => (prepared = latest),
      })
      .catch((error: unknown) => {
        if (prepared) this.doubts.push({ request, prepared, asOf });
        else this.finishes = [...request.finishes, ...this.finishes];
        throw error;
      });
    if (asOf !== undefined && result?.claims.length) {
      this.alarm.noteClaimTime(timers.elapsed() - began);
      await this.alarm.untilDue(asOf);
    }
    this.apply(request, result);
  }

  private async resolve(doubt: Doubt): Promise<void> {
    const committed = await this.core.transact((ledger) => wasCommitted(ledger, doubt));
    this.doubts.shift();
    this.wanted = true;
    if (committed) {
      this.core.committed(doubt.prepared.ledger);
      if (doubt.asOf !== undefined) await this.alarm.untilDue(doubt.asOf);
      this.apply(doubt.request, doubt.prepared.value);
    } else {
      this.finishes = [...doubt.request.finishes, ...this.finishes];
    }
  }

  private apply({ node, finishes }: CycleRequest, result: CycleResult | undefined): void {
    const { clock, timers, nodeId } = this.core.config;
    if (!result) return this.lease.lost(node);
    if (this.failures > 0) this.core.events.emit('store:recovered', { node: nodeId });
    this.failures = 0;
    this.lastPass = { elapsed: timers.elapsed(), at: clock.now() };
    if (this.stopped || this.lease.id !== node) return;

    this.slots.start(result.claims);
    this.slots.interrupt(result.interrupts);
    this.onRecorded(finishes);
    if (result.nextDueAt === undefined) return;
    if (result.nextDueAt <= this.lastPass.at) this.wanted = true;
    else this.alarm.set(result.nextDueAt);
  }

  private backOff(error: unknown): void {
    this.lastError = error;
    this.wanted = true;
    this.core.events.emit('store:error', { error });
    if (this.stopped || this.cancelBackoff) return;
    const delay = Math.min(LONGEST_BACKOFF, FIRST_BACKOFF * 2 ** this.failures++);
    this.cancelBackoff = this.core.config.timers.after(delay, () => {
      this.cancelBackoff = undefined;
      this.turn();
    });
  }
}
