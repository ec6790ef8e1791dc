import type { Compilable, RawBuilder } from 'kysely';
import { COUNTERS, queryBuilder, sql, type Counter, type RowLock, type SqlDialect } from '#store-sql';

export const LOCKING: Record<RowLock, string> = {
  none: '',
  shared: 'for key share',
  exclusive: 'for update',
  'skip-locked': 'for update skip locked',
};

export const sequenceOf = (counter: Counter): string => `escapement_${counter}_ids`;

export const TAKE_IDS = 'escapement_take_ids';

const unbound = queryBuilder('Postgres');

/** It is several times as quick as the default, on servers that have it. A `do` block takes no parameters. */
function compressDataWithLz4(schema: string): RawBuilder<unknown>[] {
  return [
    sql`select set_config('escapement.schema', ${schema}, true)`,
    sql`do $$ begin
      if exists (select from pg_settings where name = 'default_toast_compression' and 'lz4' = any(enumvals)) then
        execute format(
          'alter table %1$I.escapement_jobs alter data set compression lz4;' ||
          'alter table %1$I.escapement_triggers alter data set compression lz4',
          current_setting('escapement.schema'));
      end if;
    end $$`,
  ];
}

/**
 * Two claims that drew their ids one by one would get every other one, and their runs could not share pages.
 * Rolling the inner block back releases the lock at once, and leaves the sequence where it was set.
 */
function createTakeIds(name: unknown): RawBuilder<unknown> {
  return sql`create function ${name}(counter regclass, wanted bigint, above bigint, lock_space integer)
    returns bigint language plpgsql as $$
    declare first_id bigint;
    begin
      begin
        perform pg_advisory_xact_lock(lock_space, 0);
        first_id := greatest(nextval(counter), above + 1);
        perform setval(counter, first_id + wanted - 1);
        raise sqlstate 'ES000';
      exception when sqlstate 'ES000' then
        return first_id;
      end;
    end $$`;
}

function firstMigration(schema: string): Compilable[] {
  const named = (name: string): unknown => sql.id(schema, name);
  // By default a large table is vacuumed only once a fifth of it is dead, and claims must step over all of that.
  const vacuumOften = sql`autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 5000`;
  return [
    ...COUNTERS.map((counter) => sql`create sequence ${named(sequenceOf(counter))}`),
    createTakeIds(named(TAKE_IDS)),
    // With room on its page for three versions, a trigger whose run has ended is updated without touching an index.
    sql`alter table ${named('escapement_triggers')} set (${vacuumOften}, fillfactor = 30)`,
    sql`alter table ${named('escapement_run_terms')} set (${vacuumOften})`,
    // Kept apart and uncompressed, claims are not written again when a run finishes.
    sql`alter table ${named('escapement_run_pages')} alter claims set storage external`,
    ...compressDataWithLz4(schema),
  ].map((statement) => ({ compile: () => statement.compile(unbound) }));
}

export function postgresDialect(schema: string): SqlDialect {
  return {
    db: unbound.withSchema(schema),
    keyType: sql`text collate "C"`,
    triggerHandle: 'key',
    longestDataInRow: Infinity,
    strings: (json) => sql`jsonb_array_elements_text(${json})`,
    tuples: (json) => sql`jsonb_array_elements(${json})`,
    isAmong: (column, subquery) => sql`${sql.ref(column)} = any(array${subquery})`,
    locking: (lock) => sql.raw(LOCKING[lock]),
    narrow: (table) => table,
    migrationSteps: { 1: () => firstMigration(schema) },
  };
}
