import { BTreeEx as BTree } from 'sorted-btree/extended/index.js';
import type { Change } from '../job-store.js';

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Indexes point at a row rather than at its record, so that most changes do not touch them. */
export interface Row<T> {
  /** Undefined once it is deleted. */
  record: T | undefined;
}

export interface RowObserver<T> {
  /** The row already holds its new record. */
  changed(row: Row<T>, before: T | undefined): void;
}

const FEWEST_STALE_TO_SWEEP = 1000;

/**
 * The records that `includes` accepts, in the order of `compare`, which reads only the fields of `Position`.
 * An entry that no longer holds is left in place, and goes when a scan meets it or half of all are stale.
 */
export class Index<T extends Position, Position> implements RowObserver<T> {
  private readonly entries: BTree<Position, Row<T>>;
  private live = 0;

  constructor(
    private readonly compare: (a: Position, b: Position) => number,
    private readonly includes: (record: T) => boolean = () => true,
  ) {
    this.entries = new BTree(undefined, compare);
  }

  changed(row: Row<T>, before: T | undefined): void {
    const was = before !== undefined && this.includes(before);
    if (was && this.holdsAt(before, row)) return;
    if (was) this.live -= 1;
    if (row.record && this.includes(row.record)) {
      this.entries.set(row.record, row);
      this.live += 1;
    }
    if (was && this.entries.size > 2 * this.live + FEWEST_STALE_TO_SWEEP) {
      this.entries.editAll((position, other) => (this.holdsAt(position, other) ? undefined : { delete: true }));
    }
  }

  private holdsAt(position: Position, { record }: Row<T>): boolean {
    return (
      record === position || (record !== undefined && this.includes(record) && this.compare(position, record) === 0)
    );
  }

  /** From `start` on, for as long as `inRange` holds, up to `limit` of the records that `matches` accepts. */
  scan(start: Position, inRange: (position: T) => boolean, limit: number, matches?: (record: T) => boolean): T[] {
    const found: T[] = [];
    const last = this.entries.maxKey();
    if (last === undefined) return found;
    this.entries.editRange(start, last, true, (position, row) => {
      if (found.length >= limit || !inRange(position as T)) return { break: true };
      if (!this.holdsAt(position, row)) return { delete: true };
      if (!matches || matches(row.record as T)) found.push(row.record as T);
      return undefined;
    });
    return found;
  }
}

export class Table<T extends { readonly key: string }> {
  private readonly rows = new Map<string, Row<T>>();

  constructor(private readonly observers: readonly RowObserver<T>[]) {}

  get(key: string): T | undefined {
    return this.rows.get(key)?.record;
  }

  getAll(keys: readonly string[]): T[] {
    return keys.map((key) => this.get(key)).filter((record) => record !== undefined);
  }

  apply({ before, after }: Change<T>): void {
    const { key } = (before ?? after) as T;
    let row = this.rows.get(key);
    if (!before && row) throw new Error(`The key ${JSON.stringify(key)} is taken.`);
    if (!row) this.rows.set(key, (row = { record: undefined }));
    if (!after) this.rows.delete(key);
    const stored = row.record;
    row.record = after;
    for (const observer of this.observers) observer.changed(row, stored);
  }
}
