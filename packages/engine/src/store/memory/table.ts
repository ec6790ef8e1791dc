import { BTreeEx as BTree } from 'sorted-btree/extended/index.js';
import type { Change } from '../job-store.js';

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

export interface Keyed {
  readonly key: string;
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
// A walk through the tree searches each node that it enters, so larger ones make it quicker.
const ENTRIES_IN_A_NODE = 128;

/**
 * The records that `includes` accepts, in the order of `compare`, which reads only the fields of `Position`.
 * An entry that no longer holds is left in place, and goes when a scan meets it or two thirds of all are stale.
 */
export class Index<T extends Position, Position> implements RowObserver<T> {
  private entries: BTree<Position, Row<T>>;
  private live = 0;

  constructor(
    private readonly compare: (a: Position, b: Position) => number,
    private readonly includes: (record: T) => boolean = () => true,
  ) {
    this.entries = new BTree(undefined, compare, ENTRIES_IN_A_NODE);
  }

  changed(row: Row<T>, before: T | undefined): void {
    const was = before !== undefined && this.includes(before);
    if (was && this.holdsAt(before, row)) return;
    if (was) this.live -= 1;
    if (row.record && this.includes(row.record)) {
      this.entries.set(row.record, row);
      this.live += 1;
    }
    if (was && this.entries.size > 3 * this.live + FEWEST_STALE_TO_SWEEP) this.sweep();
  }

  private sweep(): void {
    const positions: Position[] = [];
    const rows: Row<T>[] = [];
    this.entries.forEachPair((position, row) => {
      if (!this.holdsAt(position, row)) return;
      positions.push(row.record as T);
      rows.push(row);
    });
    this.entries = BTree.bulkLoad(positions, rows, ENTRIES_IN_A_NODE, this.compare);
  }

  rowAt(position: Position): Row<T> | undefined {
    const row = this.entries.get(position);
    return row && this.holdsAt(position, row) ? row : undefined;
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

/** Finds the rows of one table. */
export interface Rows<T> extends RowObserver<T> {
  withKey(key: string): Row<T> | undefined;
  holding(record: T): Row<T> | undefined;
}

export class RowsByKey<T extends Keyed> implements Rows<T> {
  private readonly rows = new Map<string, Row<T>>();

  withKey(key: string): Row<T> | undefined {
    return this.rows.get(key);
  }

  holding({ key }: T): Row<T> | undefined {
    return this.rows.get(key);
  }

  changed(row: Row<T>, before: T | undefined): void {
    if (before && !row.record) this.rows.delete(before.key);
    if (row.record && !before) this.rows.set(row.record.key, row);
  }
}

export class Table<T extends Keyed> {
  constructor(
    private readonly rows: Rows<T>,
    private readonly indexes: readonly RowObserver<T>[],
  ) {}

  get(key: string): T | undefined {
    return this.rows.withKey(key)?.record;
  }

  getAll(keys: readonly string[]): T[] {
    return keys.map((key) => this.get(key)).filter((record) => record !== undefined);
  }

  apply({ before, after }: Change<T>): void {
    const found = before ? this.rows.holding(before) : this.rows.withKey((after as T).key);
    if (!before && found) throw new Error(`The key ${JSON.stringify(after?.key)} is taken.`);
    const row = found ?? { record: undefined };
    const stored = row.record;
    row.record = after;
    this.rows.changed(row, stored);
    for (const index of this.indexes) index.changed(row, stored);
  }
}
