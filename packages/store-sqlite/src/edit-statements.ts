import {
  columnsOf,
  perVariant,
  sharedValue,
  type Edit,
  type Query,
  type Row,
  type Table,
  type Value,
} from '#store-sql';

/*
 * A call into SQLite, and each value bound, costs about as much as the change itself. So rows are changed many to a
 * statement, and a value that they share is bound once. `or fail` spares SQLite a journal for each statement: after
 * a failure, the whole transaction or savepoint is rolled back anyway.
 */

const ROWS_PER_INSERT = 32;

const marks = (count: number): string => Array<string>(count).fill('?').join(', ');
const assignments = (columns: readonly string[]): string[] => columns.map((column) => `${column} = ?`);

const into = (table: Table): string => `insert or fail into ${table} (${columnsOf(table).join(', ')})`;
const insertOne = perVariant((table: Table) => `${into(table)} values (${marks(columnsOf(table).length)})`);

function* inserts({ table, rows }: Edit): Generator<Query> {
  let next = 0;
  if (rows.length >= ROWS_PER_INSERT) {
    const shared: Value[] = [];
    const varying: number[] = [];
    const selected = columnsOf(table).map((_, index) => {
      const value = sharedValue(rows, index);
      if (value === undefined) return `column${varying.push(index)}`;
      shared.push(value);
      return '?';
    });
    const values = Array<string>(ROWS_PER_INSERT).fill(`(${marks(varying.length)})`);
    const sql = `${into(table)} select ${selected.join(', ')} from (values ${values.join(', ')})`;
    while (next + ROWS_PER_INSERT <= rows.length) {
      const parameters = [...shared];
      for (const end = next + ROWS_PER_INSERT; next < end; next++) {
        for (const index of varying) parameters.push(rows[next]?.[index] as Value);
      }
      yield { sql, parameters };
    }
  }
  const sql = insertOne(table);
  for (const parameters of rows.slice(next)) yield { sql, parameters };
}

function differOnlyInLast(one: Row, other: Row): boolean {
  for (let index = 0; index < one.length - 1; index++) if (one[index] !== other[index]) return false;
  return true;
}

/** The last values of the rows from `start` on, for as long as they differ in nothing else. */
function handlesFrom(rows: readonly Row[], start: number): Value[] {
  const first = rows[start] as Row;
  const handles: Value[] = [];
  for (let next = start; next < rows.length && differOnlyInLast(first, rows[next] as Row); next++) {
    handles.push(rows[next]?.[first.length - 1] as Value);
  }
  return handles;
}

/** Neighbouring rows that differ only in the last column of `by` take one statement. */
function* changes(edit: Exclude<Edit, { action: 'insert' }>): Generator<Query> {
  const { table, by, rows } = edit;
  const action =
    edit.action === 'delete'
      ? `delete from ${table}`
      : `update or fail ${table} set ${[...assignments(edit.set), ...(edit.copy ?? [])].join(', ')}`;
  const start = `${action} where ${[...assignments(by.slice(0, -1)), by.at(-1)].join(' and ')}`;
  const [forOne, forRange, forList] = [
    `${start} = ?`,
    `${start} between ? and ?`,
    `${start} in (select value from json_each(?))`,
  ];

  for (let next = 0; next < rows.length;) {
    const first = rows[next] as Row;
    const handles = handlesFrom(rows, next);
    next += handles.length;

    const lowest = handles[0];
    if (handles.length === 1) yield { sql: forOne, parameters: first };
    else if (typeof lowest === 'number' && handles.every((handle, index) => handle === lowest + index)) {
      yield { sql: forRange, parameters: [...first, lowest + handles.length - 1] };
    } else yield { sql: forList, parameters: first.with(-1, JSON.stringify(handles)) };
  }
}

export function editStatements(edit: Edit): Iterable<Query> {
  return edit.action === 'insert' ? inserts(edit) : changes(edit);
}
