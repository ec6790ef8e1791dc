import { AsyncResource } from 'node:async_hooks';
import { Events } from '../events/events.js';
import type { Config } from '../options.js';
import { Ledger } from '../rules/ledger.js';
import { settle } from '../rules/settle.js';
import { type Setting, Snapshot } from '../rules/snapshot.js';
import type { StoringRules } from '../rules/storing-triggers.js';
import { Vetting } from '../rules/vetting.js';
import type { StoreTransaction } from '../store/job-store.js';
import { type Awaitable, perform, type Procedure } from '../store/procedure.js';
import { loadTelemetry, type Telemetry } from '../telemetry/telemetry.js';

export type Steps<T> = (ledger: Ledger) => Procedure<T>;

/** A transaction whose steps have run. If its commit then fails, it may have gone through all the same. */
export interface Prepared<T> {
  ledger: Ledger;
  value: T;
}

interface TransactOptions<T> {
  /** The rules take it to be this late, if the clock is not there yet. */
  asOf?: number | undefined;
  /** Told of each try that gets as far as its commit, and with `undefined` of each new one. */
  onPrepared?: (prepared: Prepared<T> | undefined) => void;
}

function* prepare<T>(ledger: Ledger, steps: Steps<T>): Procedure<Prepared<T>> {
  const value = yield* steps(ledger);
  yield* settle(ledger);
  return { ledger, value };
}

/** What every part of one scheduler shares: its configuration, its events, and the way to its store. */
export class Core {
  readonly events: Events;
  telemetry: Telemetry | undefined;
  private readonly setting: Setting;
  private readonly asyncScope = new AsyncResource('Scheduler');

  constructor(readonly config: Config) {
    this.events = new Events(config.log);
    this.setting = { alone: config.store.writers === 1, simulated: config.timers.simulation !== undefined };
  }

  storingRules(trace?: string): StoringRules {
    return { vetting: new Vetting(this.config.registry), zone: this.config.zone, trace };
  }

  /** The same for a call, which must be under way, so that its span is the active one. */
  callersRules(): StoringRules {
    return this.storingRules(this.telemetry?.currentTrace());
  }

  async connectTelemetry(): Promise<void> {
    this.telemetry ??= await loadTelemetry(this.config.log);
  }

  /** Runs the steps in a transaction that someone else commits. */
  prepare<T>(transaction: StoreTransaction, steps: Steps<T>, earliest = -Infinity): Awaitable<Prepared<T>> {
    const now = Math.max(this.config.clock.now(), earliest);
    return perform(prepare(new Ledger(transaction, now, this.setting, this.events), steps));
  }

  async transact<T>(steps: Steps<T>, { asOf, onPrepared }: TransactOptions<T> = {}): Promise<T> {
    const prepared = await this.config.store.transact((transaction) => {
      const note = (done: Prepared<T>): Prepared<T> => (onPrepared?.(done), done);
      onPrepared?.(undefined);
      const result = this.prepare(transaction, steps, asOf);
      return result instanceof Promise ? result.then(note) : note(result);
    });
    this.committed(prepared.ledger);
    return prepared.value;
  }

  committed(ledger: Ledger): void {
    ledger.announce();
    if (ledger.wrote) this.config.timers.simulation?.announceChange();
  }

  read<T>(steps: (snapshot: Snapshot) => Procedure<T>): Promise<T> {
    const { store, clock } = this.config;
    return this.tracked(store.read((reader) => perform(steps(new Snapshot(reader, clock.now(), this.setting)))));
  }

  tracked<T>(work: Promise<T>): Promise<T> {
    this.config.timers.simulation?.trackWork(work);
    return work;
  }

  /**
   * Starts background work. It runs in the async context that the scheduler was made in, so that the
   * AsyncLocalStorage of whichever request happened to wake it does not leak into jobs. `work` must not reject.
   */
  spawn(work: () => Promise<void>): Promise<void> {
    return this.tracked(this.asyncScope.runInAsyncScope(work));
  }
}
