import { perform } from '#engine';
import { migrate, SCHEMA_VERSION, schemaVersion } from '#store-sql';
import { quote, SchedulerError } from '#values';
import type { Home } from './join.js';
import type { Namespace } from './namespace.js';
import type { Transactions } from './transactions.js';

/** Brings the schema up to date. One that already is needs no lock, and no right to create anything. */
export async function openDatabase(
  transactions: Transactions,
  namespace: Namespace,
  place: string,
  mustExist: boolean,
): Promise<Home> {
  const { dialect } = namespace.queries;
  const { version, database } = await transactions.read(async (session) => ({
    version: await perform(schemaVersion(dialect, session, place)),
    database: String((await session.rows({ sql: 'select current_database()', parameters: [] }))[0]?.[0]),
  }));
  if (version === 0 && mustExist) {
    throw new SchedulerError(`There is no store in the schema ${quote(namespace.schema)} at ${place}.`, {
      code: 'STORE_NOT_FOUND',
      mend: 'Check the database and the schema, or start the scheduler that creates the store.',
    });
  }
  if (version < SCHEMA_VERSION) {
    await transactions.write(async (session) => {
      await session.lockEntries(['migration\t'], 'exclusive');
      await session.ensureSchema();
      await perform(migrate(dialect, session, place));
    });
  }
  return { namespace, place, database };
}
