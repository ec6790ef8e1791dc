import type { Change, Lock } from '../store/job-store.js';
import { type Awaitable, type Procedure, wait } from '../store/procedure.js';

const STRENGTH: Record<Lock, number> = { none: 0, shared: 1, exclusive: 2 };
const STRONGEST = STRENGTH.exclusive;

interface Slot<T> extends Change<T> {
  strength: number;
  changed: boolean;
}

export type Undo = () => void;

/** One kind of record as a transaction sees it: what it has read, under which lock, and what it has yet to write. */
export class Tracked<T extends { readonly key: string }> {
  private readonly slots = new Map<string, Slot<T>>();
  private changed: Slot<T>[] = [];
  /** While set, each change adds the step that takes it back. */
  undoLog: Undo[] | undefined;

  constructor(
    private readonly fetch: (keys: string[], lock: Lock) => Awaitable<T[]>,
    /** No other transaction is running, so whatever was read stays true. */
    private readonly alone: boolean,
  ) {}

  /** A record that is not locked is read anew each time, since it may have changed. */
  *load(keys: Iterable<string>, lock: Lock): Procedure<void> {
    const wanted = new Set<string>();
    for (const key of keys) {
      if ((this.slots.get(key)?.strength ?? 0) < Math.max(1, STRENGTH[lock])) wanted.add(key);
    }
    if (wanted.size === 0) return;
    const found = yield* wait(this.fetch([...wanted], lock));
    this.adopt(found, lock);
    if (found.length === wanted.size) return;
    for (const { key } of found) wanted.delete(key);
    for (const key of wanted) this.remember(key, undefined, lock);
  }

  *read(key: string, lock: Lock): Procedure<T | undefined> {
    yield* this.load([key], lock);
    return this.get(key);
  }

  /** Takes in what a query found. Changes must have been flushed before the query. */
  adopt(records: readonly T[], lock: Lock): void {
    for (const record of records) this.remember(record.key, record, lock);
  }

  private remember(key: string, record: T | undefined, lock: Lock): void {
    const strength = this.alone ? STRONGEST : STRENGTH[lock];
    const slot = this.slots.get(key);
    if (!slot) {
      this.slots.set(key, { before: record, after: record, strength, changed: false });
    } else if (!slot.changed) {
      slot.before = slot.after = record;
      slot.strength = Math.max(slot.strength, strength);
    }
  }

  get(key: string): T | undefined {
    return this.slots.get(key)?.after;
  }

  getAll(keys: readonly string[]): T[] {
    return keys.map((key) => this.get(key)).filter((record) => record !== undefined);
  }

  holds(key: string): boolean {
    return this.slots.get(key)?.strength === STRONGEST;
  }

  /** A key that was never loaded is taken to be new. */
  put(record: T): void {
    this.change(record.key, record);
  }

  remove(key: string): void {
    this.change(key, undefined);
  }

  private change(key: string, record: T | undefined): void {
    let slot = this.slots.get(key);
    if (!slot) this.slots.set(key, (slot = { before: undefined, after: undefined, strength: 0, changed: false }));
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
    if (!this.undoLog) for (const { key } of records) this.slots.delete(key);
  }
}
