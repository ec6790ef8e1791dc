import type { Change, Lock } from '../store/job-store.js';
import { type Awaitable, type Procedure, wait } from '../store/procedure.js';

const STRENGTH: Record<Lock, number> = { none: 0, shared: 1, exclusive: 2 };
const STRONGEST = STRENGTH.exclusive;

interface Slot<T> extends Change<T> {
  readonly key: string;
  strength: number;
  changed: boolean;
  /** The last `load` that asked the store for it. */
  askedIn: number;
}

function newSlot<T>(key: string, record: T | undefined, strength: number): Slot<T> {
  return { key, before: record, after: record, strength, changed: false, askedIn: 0 };
}

export type Undo = () => void;

/** One kind of record as a transaction sees it: what it has read, under which lock, and what it has yet to write. */
export class Tracked<T extends { readonly key: string }> {
  private readonly slots = new Map<string, Slot<T>>();
  /** Rules work on one record at a time, so most look-ups are for the same key as the one before. */
  private latest: Slot<T> | undefined;
  /** They join `slots` when a look-up needs them, which for a whole batch is seldom. */
  private readonly unlisted: Slot<T>[] = [];
  private changed: Slot<T>[] = [];
  private loads = 0;
  /** While set, each change adds the step that takes it back. */
  undoLog: Undo[] | undefined;

  constructor(
    private readonly fetch: (keys: string[], lock: Lock) => Awaitable<T[]>,
    /** No other transaction is running, so whatever was read stays true. */
    private readonly alone: boolean,
  ) {}

  /** A record that is not locked is read anew each time, since it may have changed. */
  *load(keys: readonly string[], lock: Lock): Procedure<void> {
    const wanted = this.lacking(keys, lock);
    if (wanted.length === 0) return;
    const wantedKeys = wanted.map((slot) => slot.key);
    this.fill(wanted, yield* wait(this.fetch(wantedKeys, lock)), lock);
  }

  private lacking(keys: readonly string[], lock: Lock): Slot<T>[] {
    const [load, needed] = [++this.loads, Math.max(1, STRENGTH[lock])];
    const wanted: Slot<T>[] = [];
    for (const key of keys) {
      const slot = this.slotOf(key);
      if (slot.strength < needed && slot.askedIn !== load) wanted.push(slot);
      slot.askedIn = load;
    }
    return wanted;
  }

  private fill(wanted: readonly Slot<T>[], found: readonly T[], lock: Lock): void {
    for (const slot of wanted) this.remember(slot, undefined, lock);
    found.forEach((record, index) => {
      // A store that answers in the order of the question spares the look-up.
      this.latest = wanted[index];
      this.adopt(record, lock);
    });
  }

  *read(key: string, lock: Lock): Procedure<T | undefined> {
    yield* this.load([key], lock);
    return this.get(key);
  }

  /** Takes in what a query found. Changes must have been flushed before the query. */
  adopt(record: T, lock: Lock): void {
    this.remember(this.slotOf(record.key), record, lock);
  }

  /**
   * Takes in a record that is locked, or a key that nothing can have, without the cost of a look-up.
   * The key must have no change that is yet to be flushed.
   */
  hold(key: string, record: T | undefined): void {
    this.latest = newSlot(key, record, STRONGEST);
    this.unlisted.push(this.latest);
  }

  adoptAll(records: readonly T[], lock: Lock): void {
    for (const record of records) this.adopt(record, lock);
  }

  private remember(slot: Slot<T>, record: T | undefined, lock: Lock): void {
    if (slot.changed) return;
    slot.before = slot.after = record;
    slot.strength = this.alone ? STRONGEST : Math.max(slot.strength, STRENGTH[lock]);
  }

  private find(key: string): Slot<T> | undefined {
    return this.latest?.key === key ? this.latest : (this.latest = this.listed().get(key));
  }

  private listed(): Map<string, Slot<T>> {
    if (this.unlisted.length > 0) for (const slot of this.unlisted.splice(0)) this.slots.set(slot.key, slot);
    return this.slots;
  }

  private slotOf(key: string): Slot<T> {
    let slot = this.find(key);
    if (slot) return slot;
    slot = this.latest = newSlot<T>(key, undefined, 0);
    this.slots.set(key, slot);
    return slot;
  }

  get(key: string): T | undefined {
    return this.find(key)?.after;
  }

  holds(key: string): boolean {
    return this.find(key)?.strength === STRONGEST;
  }

  /** A key that was never loaded is taken to be new. */
  put(record: T): void {
    this.change(record.key, record);
  }

  remove(key: string): void {
    this.change(key, undefined);
  }

  private change(key: string, record: T | undefined): void {
    const slot = this.slotOf(key);
    this.undoLog?.push(this.change.bind(this, key, slot.after));
    slot.after = record;
    slot.strength = STRONGEST;
    if (!slot.changed) this.changed.push(slot);
    slot.changed = true;
  }

  takeChanges(): Change<T>[] {
    const changes: Change<T>[] = [];
    for (const slot of this.changed) {
      if (slot.before !== slot.after) changes.push({ before: slot.before, after: slot.after });
      slot.before = slot.after;
      slot.changed = false;
    }
    this.changed = [];
    return changes;
  }

  /** Lets go of flushed records, so that a walk over millions needs the memory of one page. */
  forget(records: readonly T[]): void {
    if (this.undoLog) return;
    for (const { key } of records) this.listed().delete(key);
    this.latest = undefined;
  }
}
