import { columnsOf, TABLES, type Column, type Row, type Value } from '#store-sql';

/*
 * Each column of each row costs the driver a call to decode it. So the short columns of a claim's rows travel as one,
 * which is not even split when it repeats the row above. None of them is empty or holds a line break.
 */

type TriggerColumn = Column<'escapement_triggers'>;

const COLUMNS = columnsOf('escapement_triggers');
const APART: readonly TriggerColumn[] = ['id', 'key', 'definition', 'data', 'notes'];
const SHORT = COLUMNS.filter((column) => !APART.includes(column));
/** `concat_ws` would leave a null out. */
const NULLABLE: readonly TriggerColumn[] = ['calendar', 'previous_at', 'lane', 'queue'];

const PLACES_APART = APART.map((column) => COLUMNS.indexOf(column));
const PLACES_OF_SHORT = COLUMNS.map((column) => SHORT.indexOf(column));
const IS_TEXT = COLUMNS.map((column) => TABLES.escapement_triggers[column] === 'text');

const shortColumns = SHORT.map((column) => (NULLABLE.includes(column) ? `coalesce(${column}::text, '')` : column));

/** What to select from triggers that have a next time. It begins with the id. */
export const PACKED_TRIGGER = `${APART.join(', ')}, concat_ws(E'\\n', ${shortColumns.join(', ')})`;

function readShort(column: TriggerColumn, text: string | undefined): Value {
  if (text === undefined || (text === '' && NULLABLE.includes(column))) return null;
  return TABLES.escapement_triggers[column] === 'text' ? text : Number(text);
}

function withShortColumns(packed: string): Row {
  const texts = packed.split('\n');
  return COLUMNS.map((column, index) => readShort(column, texts[PLACES_OF_SHORT[index] as number]));
}

/** Gives rows of the table's columns. */
export function unpackTriggers(rows: readonly Row[]): Row[] {
  let packed: Value | undefined;
  let shared: Row = [];
  return rows.map((row) => {
    if (row[APART.length] !== packed) shared = withShortColumns((packed = row[APART.length] as string));
    const whole = shared.slice();
    PLACES_APART.forEach((place, index) => (whole[place] = row[index] as Value));
    return whole;
  });
}
