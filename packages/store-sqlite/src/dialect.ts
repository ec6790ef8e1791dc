import { COUNTERS, SqlQueries, queryBuilder, sql, type Counter, type SqlDialect } from '#store-sql';

const db = queryBuilder('Sqlite');

/** SQLite has no sequences, and would hand out the id of a deleted last row again. */
export const counters = db.withTables<{ escapement_counters: { name: Counter; last_id: number } }>();

export const dialect: SqlDialect = {
  db,
  keyType: sql`text`,
  triggerHandle: 'id',
  longestDataInRow: 500,
  strings: (json) => sql`json_each(${json})`,
  tuples: (json) => sql`json_each(${json})`,
  isAmong: (column, subquery) => sql`${sql.ref(column)} in ${subquery}`,
  // A writer has the whole file.
  locking: () => sql``,
  narrow: (table) => table.modifyEnd(sql`without rowid`),
  migrationSteps: {
    1: () => [
      db.schema
        .createTable('escapement_trigger_data')
        .addColumn('id', 'integer', (column) => column.primaryKey())
        .addColumn('data', 'text', (column) => column.notNull()),
      db.schema
        .createTable('escapement_counters')
        .addColumn('name', 'text', (column) => column.primaryKey())
        .addColumn('last_id', 'integer', (column) => column.notNull())
        .modifyEnd(sql`without rowid`),
      counters.insertInto('escapement_counters').values(COUNTERS.map((name) => ({ name, last_id: 0 }))),
    ],
  },
};

export const queries = new SqlQueries(dialect);
