import type { ColumnDefinitionBuilder, Compilable } from 'kysely';
import { STORED_STATES, wait, type Procedure } from '#engine';
import { SchedulerError } from '#values';
import { compile } from './compile.js';
import { sql } from './kysely.js';
import type { SqlDialect, SqlSession } from './dialect.js';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Queries must spell it as its index does. */
export const JOB_STATE = sql`(case when paused or group_paused then 'paused' else 'active' end)`;

/** Every index slows every fire, so triggers are found by job in the one that begins with their state, using this. */
export const IN_ANY_STATE = sql<boolean>`state in (${sql.join(STORED_STATES.map((_, code) => sql.lit(code)))})`;

/** Rows whose leading column is null stay out of the index. */
function index(db: SqlDialect['db'], table: string, name: string, ...then: string[]): Compilable {
  return db.schema
    .createIndex(`${table}_by_${name}`)
    .on(table)
    .columns([name, ...then])
    .where(sql.ref(name), 'is not', null);
}

function createJobs({ db, keyType }: SqlDialect): Compilable[] {
  const table = 'escapement_jobs';
  return [
    db.schema
      .createTable(table)
      .addColumn('key', keyType, (column) => column.notNull().primaryKey())
      .addColumn('type', keyType, required)
      .addColumn('definition', 'text', required)
      .addColumn('data', 'text')
      .addColumn('saved_data', 'text')
      .addColumn('durable', 'boolean', required)
      .addColumn('concurrency', 'bigint')
      .addColumn('paused', 'boolean', required)
      .addColumn('group_paused', 'boolean', required)
      .addColumn('owner', 'text'),
    index(db, table, 'type'),
    db.schema.createIndex(`${table}_by_state`).on(table).expression(JOB_STATE),
  ];
}

function createTriggers({ db, keyType, triggerHandle }: SqlDialect): Compilable[] {
  const table = 'escapement_triggers';
  const byId = triggerHandle === 'id';
  // SQLite ends every index with the row id, and takes only `integer` for one.
  const inTurn = ['priority', 'due_at', ...(byId ? [] : ['id'])];
  return [
    db.schema
      .createTable(table)
      .addColumn('id', byId ? 'integer' : 'bigint', (column) => (byId ? column.primaryKey() : column.notNull()))
      // PostgreSQL finds a column quickest when only numbers that are never null come before it.
      .addColumn('start_at', 'bigint', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('priority', 'integer', required)
      .addColumn('state', 'integer', required)
      .addColumn('unfinished', 'integer', required)
      .addColumn('due_at', 'bigint')
      .addColumn('next_at', 'bigint')
      .addColumn('previous_at', 'bigint')
      .addColumn('key', keyType, (column) => (byId ? column.notNull().unique() : column.primaryKey()))
      .addColumn('job', keyType, required)
      .addColumn('lane', keyType)
      .addColumn('queue', keyType)
      .addColumn('calendar', keyType)
      .addColumn('zone', 'text', required)
      .addColumn('definition', 'text', required)
      .addColumn('notes', 'text')
      .addColumn('data', 'text'),
    index(db, table, 'state', 'job'),
    index(db, table, 'calendar'),
    index(db, table, 'lane', ...inTurn),
    index(db, table, 'queue', ...inTurn),
  ];
}

function createRuns(dialect: SqlDialect): Compilable[] {
  const { schema } = dialect.db;
  const idType = dialect.triggerHandle === 'id' ? 'integer' : 'bigint';
  return [
    schema
      .createTable('escapement_run_pages')
      .addColumn('first_id', idType, (column) => column.primaryKey())
      .addColumn('last_id', 'bigint', required)
      .addColumn('outcomes', 'text', required)
      .addColumn('claims', 'text', required),
    dialect.narrow(
      schema
        .createTable('escapement_run_terms')
        .addColumn('term', dialect.keyType, required)
        .addColumn('first_id', 'bigint', required)
        .addColumn('runs', 'integer', required)
        .addPrimaryKeyConstraint('escapement_run_terms_pkey', ['term', 'first_id']),
    ),
    schema
      .createTable('escapement_run_notes')
      .addColumn('id', idType, (column) => column.primaryKey())
      .addColumn('notes', 'text', required),
  ];
}

/** A migration's version is its place in the list, from 1. One that has been released never changes. */
const MIGRATIONS: readonly ((dialect: SqlDialect) => Compilable[])[] = [
  (dialect) => [
    dialect.db.schema.createTable('escapement_migrations').addColumn('version', 'integer', (c) => c.primaryKey()),
    dialect.db.schema
      .createTable('escapement_entries')
      .addColumn('key', dialect.keyType, (column) => column.notNull().primaryKey())
      .addColumn('value', 'text', required),
    ...createJobs(dialect),
    ...createTriggers(dialect),
    ...createRuns(dialect),
  ],
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** 0 for a database without Escapement's tables. Refuses a schema that this release does not know. */
export function* schemaVersion({ db }: SqlDialect, session: SqlSession, place: string): Procedure<number> {
  if (!(yield* wait(session.hasTable('escapement_migrations')))) return 0;
  const latest = db.selectFrom('escapement_migrations').select((eb) => eb.fn.max('version').as('version'));
  const version = Number((yield* wait(session.rows(compile(latest))))[0]?.[0]);
  if (version <= SCHEMA_VERSION) return version;
  throw new SchedulerError(
    `The store at ${place} has schema version ${version}, but this release of Escapement knows only up to ${SCHEMA_VERSION}.`,
    { code: 'STORE_TOO_NEW', mend: 'Upgrade Escapement, or restore a backup from before the store was upgraded.' },
  );
}

/** Call it in a transaction that keeps other migrations out: it looks again at what is left to do. */
export function* migrate(dialect: SqlDialect, session: SqlSession, place: string): Procedure<void> {
  const current = yield* schemaVersion(dialect, session, place);
  for (const [position, migration] of MIGRATIONS.entries()) {
    const version = position + 1;
    if (version <= current) continue;
    const steps = [...migration(dialect), ...(dialect.migrationSteps[version]?.() ?? [])];
    for (const step of steps) yield* wait(session.rows(compile(step)));
    yield* wait(session.edit([{ action: 'insert', table: 'escapement_migrations', rows: [[version]] }]));
  }
}
