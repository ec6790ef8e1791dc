import type { Change } from '#engine';
import type { Edit } from './dialect.js';
import { columnsOf, type Column, type Row, type Table, type Value } from './schema.js';

/** A bit above those of the columns. */
const MOVED_ON = 1 << 29;

/** The value that all the rows have in one place, or undefined when they differ. */
export function sharedValue(rows: readonly Row[], index: number): Value | undefined {
  const first = rows[0]?.[index];
  for (const row of rows) if (row[index] !== first) return undefined;
  return first;
}

/** The fewest edits that make the changes. Only columns that differ are written, which spares their indexes. */
export function editsFor<R, T extends Table>(
  table: T,
  handle: Column<T> & keyof R,
  toRow: (record: R) => Row,
  changes: readonly Change<R>[],
): Edit[] {
  if (changes.length === 0) return [];
  const columns = columnsOf(table);
  // A claim moves each trigger's next time to its previous one. Said so, the change is the same for the whole batch.
  const [next, previous] = ['next_at', 'previous_at'].map((name) => columns.indexOf(name as Column<T>)) as [
    number,
    number,
  ];
  const inserted: Row[] = [];
  const deleted: Row[] = [];
  // Keyed by a bit for each column that differs.
  const updated = new Map<number, Row[]>();

  for (const { before, after } of changes) {
    if (!before) {
      if (after) inserted.push(toRow(after));
    } else if (!after) {
      deleted.push([before[handle] as Value]);
    } else {
      const old = toRow(before);
      const row = toRow(after);
      const values: Value[] = [];
      let differing = 0;
      for (let index = 0; index < row.length; index++) {
        if (row[index] === old[index]) continue;
        if (index === previous && row[index] === old[next]) {
          differing |= MOVED_ON;
        } else {
          differing |= 1 << index;
          values.push(row[index] as Value);
        }
      }
      if (differing === 0) continue;
      values.push(before[handle] as Value);
      const alike = updated.get(differing);
      if (alike) alike.push(values);
      else updated.set(differing, [values]);
    }
  }

  const by = [handle];
  return [
    { action: 'delete', table, by, rows: deleted },
    ...Array.from(updated, ([differing, rows]): Edit => {
      const set = columns.filter((_, index) => differing & (1 << index));
      return { action: 'update', table, set, copy: differing & MOVED_ON ? ['previous_at = next_at'] : [], by, rows };
    }),
    { action: 'insert', table, rows: inserted },
  ];
}
