import { BTreeEx as BTree } from 'sorted-btree/extended/index.js';
import type { Change } from '../job-store.js';

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Indexes point at a row rather than its record, so a change touches only those whose order it affects. */
interface Row<T> {
  record: T;
}

/** The records that `includes` accepts, in the order of `compare`, which reads only the fields of `Position`. */
export class Index<T extends Position, Position> {
  private readonly rows: BTree<Row<Position>, undefined>;

  constructor(
    private readonly compare: (a: Position, b: Position) => number,
    private readonly includes: (record: T) => boolean = () => true,
  ) {
    this.rows = new BTree(undefined, (a, b) => (a === b ? 0 : compare(a.record, b.record)));
  }

  /** Takes the row out if `after` belongs elsewhere, and tells whether it then has to be put in. */
  vacate(row: Row<T>, before: T | undefined, after: T | undefined): boolean {
    const was = before !== undefined && this.includes(before);
    const will = after !== undefined && this.includes(after);
    if (was && will && this.compare(before, after) === 0) return false;
    if (was) this.rows.delete(row);
    return will;
  }

  insert(row: Row<T>): void {
    this.rows.set(row, undefined);
  }

  /** From `start` on, for as long as `inRange` holds, up to `limit` of those that `matches` accepts. */
  scan(start: Position, inRange: (record: T) => boolean, limit: number, matches?: (record: T) => boolean): T[] {
    const found: T[] = [];
    for (const row of this.rows.keys({ record: start })) {
      const record = row.record as T;
      if (found.length >= limit || !inRange(record)) break;
      if (!matches || matches(record)) found.push(record);
    }
    return found;
  }
}

export class Table<T extends { readonly key: string }> {
  private readonly rows = new Map<string, Row<T>>();

  constructor(private readonly indexes: readonly Pick<Index<T, unknown>, 'vacate' | 'insert'>[]) {}

  get(key: string): T | undefined {
    return this.rows.get(key)?.record;
  }

  getAll(keys: readonly string[]): T[] {
    return keys.map((key) => this.get(key)).filter((record) => record !== undefined);
  }

  apply({ before, after }: Change<T>): void {
    const record = (before ?? after) as T;
    let row = this.rows.get(record.key);
    if (!before && row) throw new Error(`The key ${JSON.stringify(record.key)} is taken.`);
    const stored = row?.record;
    if (!row && after) this.rows.set(record.key, (row = { record: after }));
    if (!row) return;

    let vacated = 0;
    for (let position = 0; position < this.indexes.length; position++) {
      if (this.indexes[position]?.vacate(row, stored, after)) vacated |= 1 << position;
    }
    if (after) row.record = after;
    else this.rows.delete(record.key);
    for (let position = 0; vacated !== 0; position++, vacated >>= 1) {
      if (vacated & 1) this.indexes[position]?.insert(row);
    }
  }
}
