import type { AliasedExpression } from 'kysely';
import type { Change, Changes, TriggerRecord } from '#engine';
import type { Edit, SqlDialect } from './dialect.js';
import { BY_ID, editsFor, type Layout } from './edits.js';
import { sql } from './kysely.js';
import { columnsOf, type Table } from './schema.js';

/*
 * A database that writes a whole row to change a part of it would copy a trigger's data at every fire. There, long data
 * has a table of its own, and the trigger's row holds empty text in its place.
 */

const WHOLE_DATA = sql`iif(data = '', coalesce((
  select data from escapement_trigger_data where id = escapement_triggers.id
), ''), data)`;

const LONG_DATA: Layout<TriggerRecord> = {
  table: 'escapement_trigger_data',
  handle: BY_ID,
  toRow: ({ id, data }) => [id, data],
};

const isKeptApart = (dialect: SqlDialect, trigger: TriggerRecord | undefined): boolean =>
  (trigger?.data?.length ?? 0) > dialect.longestDataInRow;

export function dataInRow(dialect: SqlDialect, trigger: TriggerRecord): string | null {
  return isKeptApart(dialect, trigger) ? '' : trigger.data;
}

/** What to select to read columns of a table. */
export function selection(
  { longestDataInRow }: SqlDialect,
  table: Table,
  columns: readonly string[] = columnsOf(table),
): AliasedExpression<unknown, string>[] {
  const keepsApart = table === 'escapement_triggers' && longestDataInRow < Infinity;
  return columns.map((column) => (keepsApart && column === 'data' ? WHOLE_DATA : sql.ref(column)).as(column));
}

export function longDataEdits(dialect: SqlDialect, changes: Changes['triggers']): Edit[] {
  const apart = changes
    .filter(({ before, after }) => isKeptApart(dialect, before) || isKeptApart(dialect, after))
    .map(({ before, after }): Change<TriggerRecord> => ({
      before: isKeptApart(dialect, before) ? before : undefined,
      after: isKeptApart(dialect, after) ? after : undefined,
    }));
  return editsFor(LONG_DATA, apart);
}
