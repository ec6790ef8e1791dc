import type { Change } from '#engine';
import type { Edit } from './dialect.js';
import { columnsOf, type Row, type Table, type Value } from './schema.js';

/**
 * A claim moves each trigger's next time to its previous one. Said so, with a bit above those of the columns, the
 * change is the same for the whole batch.
 */
export const MOVED_ON = 1 << 29;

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

/** How one kind of record is kept. */
export interface Layout<R> {
  table: Table;
  handle: Handle<R>;
  toRow(record: R): Row;
  /** A bit for each column that differs, and `MOVED_ON`. Without it, the rows are compared. */
  differences?(before: R, after: R): number;
}

function compareRows(old: Row, row: Row): number {
  return row.reduce<number>((bits, value, index) => (value === old[index] ? bits : bits | (1 << index)), 0);
}

/** Changes to the same columns. Only those are written, which spares the indexes of the others. */
class Update {
  private readonly places: number[];
  private readonly rows: Row[] = [];

  constructor(
    private readonly table: Table,
    private readonly differing: number,
  ) {
    this.places = columnsOf(table).flatMap((_, index) => (differing & (1 << index) ? index : []));
  }

  add(row: Row, handle: Value): void {
    const { places } = this;
    const values = Array<Value>(places.length + 1);
    for (let index = 0; index < places.length; index++) values[index] = row[places[index] as number] as Value;
    values[places.length] = handle;
    this.rows.push(values);
  }

  toEdit(by: readonly string[]): Edit {
    const { table, differing, places, rows } = this;
    const set = columnsOf(table).filter((_, index) => places.includes(index));
    return { action: 'update', table, set, copy: differing & MOVED_ON ? ['previous_at = next_at'] : [], by, rows };
  }
}

/** The fewest edits that make the changes. */
export function editsFor<R>(layout: Layout<R>, changes: readonly Change<R>[]): Edit[] {
  if (changes.length === 0) return [];
  const { table, handle } = layout;
  const inserted: Row[] = [];
  const deleted: Row[] = [];
  const updates = new Map<number, Update>();
  for (const { before, after } of changes) {
    if (before && after) {
      const row = layout.toRow(after);
      const differing = layout.differences?.(before, after) ?? compareRows(layout.toRow(before), row);
      if (differing === 0) continue;
      let update = updates.get(differing);
      if (!update) updates.set(differing, (update = new Update(table, differing)));
      update.add(row, handle.of(before));
    } else if (before) deleted.push([handle.of(before)]);
    else if (after) inserted.push(layout.toRow(after));
  }
  const by = [handle.column];
  return [
    { action: 'delete', table, by, rows: deleted },
    ...Array.from(updates.values(), (update) => update.toEdit(by)),
    { action: 'insert', table, rows: inserted },
  ];
}
