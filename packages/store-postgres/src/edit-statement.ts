import { columnsOf, sharedValue, TABLES, type Edit, type Query, type Value } from '#store-sql';
import { isClaim } from './lingering.js';
import type { Namespace } from './namespace.js';
import { addressList, era } from './row-versions.js';

type Parameters = (Value | Buffer)[];

const TEXT_TYPE = 25;

/** In PostgreSQL's binary form, which spares both sides the quoting of JSON. */
function textArray(texts: readonly (string | null)[]): Buffer {
  // Dimensions, whether there may be nulls, the type, the length and the first index.
  const header = [1, 1, TEXT_TYPE, texts.length, 1];
  const size = texts.reduce((sum, text) => sum + 4 + (text === null ? 0 : Buffer.byteLength(text)), 4 * header.length);
  const buffer = Buffer.allocUnsafe(size);
  let end = header.reduce((offset, number) => buffer.writeInt32BE(number, offset), 0);
  for (const text of texts) {
    const length = text === null ? -1 : buffer.write(text, end + 4);
    end = buffer.writeInt32BE(length, end) + Math.max(0, length);
  }
  return buffer;
}

/** The driver would check each element for quotes. */
function asArray(values: Value[], type: string | undefined): string | Buffer {
  if (type === 'text') return textArray(values as (string | null)[]);
  return type === 'tid' ? addressList(values) : `{${values.map((value) => value ?? 'null').join()}}`;
}

/**
 * A test that can be joined only by looking each row up, whatever the statistics say. For an indexed column that is
 * `= any`, but an address is looked up only under `=`, and otherwise compared with every row.
 */
function lookUp(column: string, value: string | undefined): string {
  return column === 'ctid' ? `ctid = ${value}` : `${column} = any(array[${value}])`;
}

/** A column that differs between the rows is sent as an array, and any other as one value. */
function statementFor(edit: Edit, schema: string, parameters: Parameters): string {
  const types: Readonly<Record<string, string>> = { ...TABLES[edit.table], ctid: 'tid' };
  const set = edit.action === 'insert' ? columnsOf(edit.table) : edit.action === 'update' ? edit.set : [];
  const columns = edit.action === 'insert' ? set : [...set, ...edit.by];
  const arrays: string[] = [];
  const names: string[] = [];

  const values = columns.map((column, index) => {
    const shared = sharedValue(edit.rows, index);
    if (shared !== undefined) return `$${parameters.push(shared)}::${types[column]}`;
    const each = edit.rows.map((row) => row[index] as Value);
    const position = parameters.push(asArray(each, types[column]));
    arrays.push(`$${position}::${types[column]}[]`);
    names.push(`c${index}`);
    return `given.c${index}`;
  });

  const table = `${schema}.${edit.table}`;
  const given = (word: string): string =>
    arrays.length === 0 ? '' : `${word} unnest(${arrays.join(', ')}) as given(${names.join(', ')})`;
  if (edit.action === 'insert')
    return `insert into ${table} (${set.join(', ')}) select ${values.join(', ')} ${given('from')}`;

  // When the rows differ in nothing but one column that finds them, there is no need to join at all.
  const list = edit.by.length === 1 && names.join() === `c${set.length}` ? arrays.pop() : undefined;
  const where = edit.by
    .map((column, index) => (list ? `${column} = any(${list})` : lookUp(column, values[set.length + index])))
    .join(' and ');
  if (edit.action === 'delete') return `delete from ${table} ${given('using')} where ${where}`;
  const assignments = [...set.map((column, index) => `${column} = ${values[index]}`), ...(edit.copy ?? [])].join(', ');
  return `update ${table} set ${assignments} ${given('from')} where ${where}`;
}

/**
 * All the edits as one statement, and so one round trip. If they claim triggers, it gives the ids and new addresses
 * of those as words, the transaction's id, and the era.
 */
export function editStatement(edits: readonly Edit[], { quoted, triggers }: Namespace): Query {
  const parameters: Parameters = [];
  const steps = edits.map((edit, index) => {
    const result = isClaim(edit) ? "concat_ws(' ', id, ctid)" : 'null::text';
    return `step${index}(words) as (${statementFor(edit, quoted, parameters)} returning ${result})`;
  });
  // Reading each step's result makes them run in order.
  const words = edits.map((_, index) => `(select string_agg(words, ' ') from step${index})`);
  const results = [`array_to_string(array[${words.join(', ')}], ' ') as claimed`];
  if (edits.some(isClaim)) results.push('pg_current_xact_id()::xid::text', era(`$${parameters.push(triggers)}`));
  return { sql: `with ${steps.join(', ')} select ${results.join(', ')}`, parameters };
}
