import { columnsOf, TABLES, type Row, type Value } from '#store-sql';

/*
 * Each column of each row costs the driver a call to decode it. So a claimed row's numbers travel as one column, which
 * is not even parsed when it repeats the row above.
 */

const COLUMNS = columnsOf('escapement_triggers');
const NUMBERS = COLUMNS.filter((column) => column !== 'id' && TABLES.escapement_triggers[column] !== 'text');
const APART = COLUMNS.filter((column) => !NUMBERS.includes(column));
const PLACES_OF_NUMBERS = NUMBERS.map((column) => COLUMNS.indexOf(column));
const PLACES_APART = APART.map((column) => COLUMNS.indexOf(column));

// `concat_ws` would leave a null out.
const numbers = NUMBERS.map((column) => (column === 'previous_at' ? "coalesce(previous_at::text, 'null')" : column));

/** What to select from triggers that have a next time. It begins with the id. */
export const PACKED_TRIGGER = `${APART.join(', ')}, concat_ws(',', ${numbers.join(', ')})`;

function spread(values: Row, places: readonly number[], row: Value[]): Value[] {
  for (let index = 0; index < places.length; index++) row[places[index] as number] = values[index] as Value;
  return row;
}

/** Gives rows of the table's columns. */
export function unpackTriggers(rows: readonly Row[]): Row[] {
  const withNumbers: Value[] = COLUMNS.map(() => null);
  let previous: Value | undefined;
  return rows.map((row) => {
    const packed = row[APART.length];
    if (packed !== previous) spread(JSON.parse(`[${packed}]`) as Row, PLACES_OF_NUMBERS, withNumbers);
    previous = packed;
    return spread(row, PLACES_APART, withNumbers.slice());
  });
}
