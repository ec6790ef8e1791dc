import { crc32 } from 'node:zlib';
import { SqlQueries } from '#store-sql';
import { quote, SchedulerError } from '#values';
import { postgresDialect } from './dialect.js';

const LONGEST_IDENTIFIER = 63;
const STRIPES = 64;

/** A node's lock and that of the pause on everything are held all the time, so they must not share a stripe. */
const hasOwnLock = (key: string): boolean => key.startsWith('node\t') || key === 'pause\t*all';

/** What keeps one store apart from others in the same database: its schema, channel and advisory locks. */
export class Namespace {
  readonly quoted: string;
  /** The table of triggers, as a statement names it. */
  readonly triggers: string;
  readonly channel: string;
  /** The first half of every advisory lock's id. */
  readonly lockSpace: number;
  readonly queries: SqlQueries;

  constructor(readonly schema: string) {
    if (
      !/^[^\p{Cc}\p{Cs}]+$/u.test(schema) ||
      Buffer.byteLength(schema) > LONGEST_IDENTIFIER ||
      schema.startsWith('pg_')
    ) {
      throw new SchedulerError(`PostgreSQL does not allow a schema named ${quote(schema)}.`, {
        code: 'INVALID_ARGUMENT',
        mend: `Use 1 to ${LONGEST_IDENTIFIER} bytes of printable text that does not start with 'pg_'.`,
        field: 'schema',
      });
    }
    const hash = crc32(`escapement\t${schema}`);
    this.quoted = `"${schema.replaceAll('"', '""')}"`;
    this.triggers = `${this.quoted}.escapement_triggers`;
    this.channel = `escapement_${hash}`;
    this.lockSpace = hash | 0;
    this.queries = new SqlQueries(postgresDialect(schema));
  }

  /**
   * The second halves, in the order to lock them. The server has room for only some thousands of locks, and one
   * transaction may ask for more entries than that, so each kind of entry shares a few. 0 guards the sequences.
   */
  lockIds(keys: readonly string[]): number[] {
    const names = keys.map((key) =>
      hasOwnLock(key) ? key : `${key.slice(0, key.indexOf('\t'))}#${crc32(key) % STRIPES}`,
    );
    return Array.from(new Set(names), (name) => crc32(name) | 0 || 1).sort((a, b) => a - b);
  }
}
