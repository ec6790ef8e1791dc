import type * as Library from 'kysely';
import required from './require-kysely.cjs';
import type { Schema } from './schema.js';

const { kysely } = required as { kysely: typeof Library };

export const sql: Library.Sql = kysely.sql;
export const CompiledQuery: typeof Library.CompiledQuery = kysely.CompiledQuery;

/** A Kysely without a connection. It only builds and compiles queries. */
export function queryBuilder(database: 'Sqlite' | 'Postgres'): Library.Kysely<Schema> {
  return new kysely.Kysely<Schema>({
    dialect: {
      createAdapter: () => new kysely[`${database}Adapter`](),
      createDriver: () => new kysely.DummyDriver(),
      createIntrospector: (db) => new kysely[`${database}Introspector`](db),
      createQueryCompiler: () => new kysely[`${database}QueryCompiler`](),
    },
  });
}
