import type { Change } from '#engine';
import type { Edit } from './dialect.js';
import { columnsOf, type Row, type Table, type Value } from './schema.js';

/** A bit above those of the columns. */
const MOVED_ON = 1 << 29;

/** How the row of a stored record is found. */
export interface Handle<R> {
  column: string;
  of(record: R): Value;
}

export const BY_KEY: Handle<{ key: string }> = { column: 'key', of: (record) => record.key };
export const BY_ID: Handle<{ id: number }> = { column: 'id', of: (record) => record.id };

/** The value that all the rows have in one place, or undefined when they differ. */
export function sharedValue(rows: readonly Row[], index: number): Value | undefined {
  const first = rows[0]?.[index];
  for (const row of rows) if (row[index] !== first) return undefined;
  return first;
}

/** Sorts changed rows by the columns that differ. Only those are written, which spares the indexes of the others. */
class Updates {
  /** Keyed by a bit for each column that differs. */
  private readonly alike = new Map<number, Row[]>();
  private readonly columns: readonly string[];
  private readonly next: number;
  private readonly previous: number;

  constructor(private readonly table: Table) {
    this.columns = columnsOf(table);
    this.next = this.columns.indexOf('next_at');
    this.previous = this.columns.indexOf('previous_at');
  }

  add(old: Row, row: Row, handle: Value): void {
    const values: Value[] = [];
    let differing = 0;
    for (let index = 0; index < row.length; index++) {
      const value = row[index] as Value;
      if (value === old[index]) continue;
      // A claim moves each trigger's next time to its previous one. Said so, the change is the same for the whole batch.
      if (index === this.previous && value === old[this.next]) {
        differing |= MOVED_ON;
      } else {
        differing |= 1 << index;
        values.push(value);
      }
    }
    if (differing === 0) return;
    values.push(handle);
    const rows = this.alike.get(differing);
    if (rows) rows.push(values);
    else this.alike.set(differing, [values]);
  }

  edits(by: readonly string[]): Edit[] {
    return Array.from(this.alike, ([differing, rows]): Edit => {
      const set = this.columns.filter((_, index) => differing & (1 << index));
      const copy = differing & MOVED_ON ? ['previous_at = next_at'] : [];
      return { action: 'update', table: this.table, set, copy, by, rows };
    });
  }
}

/** The fewest edits that make the changes. */
export function editsFor<R>(
  table: Table,
  handle: Handle<R>,
  toRow: (record: R) => Row,
  changes: readonly Change<R>[],
): Edit[] {
  if (changes.length === 0) return [];
  const inserted: Row[] = [];
  const deleted: Row[] = [];
  const updates = new Updates(table);
  changes.forEach(({ before, after }) => {
    if (before && after) updates.add(toRow(before), toRow(after), handle.of(before));
    else if (before) deleted.push([handle.of(before)]);
    else if (after) inserted.push(toRow(after));
  });
  const by = [handle.column];
  return [
    { action: 'delete', table, by, rows: deleted },
    ...updates.edits(by),
    { action: 'insert', table, rows: inserted },
  ];
}
