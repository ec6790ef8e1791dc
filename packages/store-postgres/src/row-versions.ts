import type { TriggerRecord } from '#engine';
import type { Query } from '#store-sql';
import type { Namespace } from './namespace.js';

/*
 * PostgreSQL never changes a row in place, and marks each version with the transaction that wrote it. So a row that is
 * still at its address and has its mark is unchanged. That holds for one era: a server that goes back to a backup uses
 * transaction ids again, and `VACUUM FULL` gives the table a new file with other addresses.
 */

/** A transaction that has written. */
export interface Writer {
  id: string;
  era: string;
  /** By `performance.now()`. */
  at: number;
}

/** A trigger as its claim left it. */
export interface RowVersion {
  record: TriggerRecord;
  address: string;
  writer: Writer;
}

/** The era as an expression. It takes the name of the triggers' table. */
export const era = (table: string): string =>
  `extract(epoch from pg_postmaster_start_time()) || ' ' || pg_relation_filenode(${table}::regclass)`;

export const addressList = (addresses: readonly unknown[]): string => `{"${addresses.join('","')}"}`;

/** Locks those of the versions that are still the latest, without waiting, and gives their number. */
export function lockingUnchanged(versions: readonly RowVersion[], { triggers }: Namespace): Query {
  const byWriter = new Map<Writer, string[]>();
  for (const { writer, address } of versions) {
    const addresses = byWriter.get(writer);
    if (addresses) addresses.push(address);
    else byWriter.set(writer, [address]);
  }
  const writers = [...byWriter.keys()];
  return {
    sql: `select count(*) from unnest($1::xid[], $2::text[], string_to_array($3, ' ')) as writers(id, era, addresses),
      lateral (
        select from ${triggers} where ctid = any(addresses::tid[]) and xmin = writers.id for update skip locked
      ) as locked where writers.era = ${era('$4')}`,
    parameters: [
      writers.map((writer) => writer.id),
      writers.map((writer) => writer.era),
      Array.from(byWriter.values(), addressList).join(' '),
      triggers,
    ],
  };
}
