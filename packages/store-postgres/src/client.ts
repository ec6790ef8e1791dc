import type { ClientBase, CustomTypesConfig, PoolClient, QueryArrayConfig } from 'pg';
import type { Query, Row } from '#store-sql';
import type { SchedulerError } from '#values';
import { storeError } from './errors.js';

const [BOOLEAN, BIGINT, INTEGER] = [16, 20, 23];
const asText = (text: string): string => text;
const asFlag = (text: string): number => Number(text === 't');

/** Given with each query, so that the application's own parsers neither apply nor change. */
const TYPES: CustomTypesConfig = {
  getTypeParser: (type: number) => (type === BIGINT || type === INTEGER ? Number : type === BOOLEAN ? asFlag : asText),
};

/** Statements are never named: a transaction-mode pooler may run the next one on another connection. */
export async function rowsFrom(client: ClientBase, { sql, parameters }: Query): Promise<Row[]> {
  const config: QueryArrayConfig = { text: sql, values: [...parameters], rowMode: 'array', types: TYPES };
  return (await client.query(config)).rows as Row[];
}

/** Rejects when `promise` takes too long, as it does for ever on a connection that died without a word. */
export function withDeadline<T>(promise: Promise<T>, milliseconds: number): Promise<T> {
  return new Promise((resolve, reject) => {
    const expire = (): void =>
      reject(Object.assign(new Error(`no answer in ${milliseconds} ms`), { code: 'ETIMEDOUT' }));
    // After a blocked event loop, timers run before an answer that is already there is read.
    const timer = setTimeout(() => setImmediate(expire), milliseconds);
    void promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A connection on loan from the pool. */
export class BorrowedClient {
  /** Whether the connection is gone or in an unknown state. */
  broken = false;
  /** The first error, after which the server turns a commit into a rollback without saying so. */
  failure: SchedulerError | undefined;
  private readonly markBroken = (): void => void (this.broken = true);

  constructor(
    private readonly client: PoolClient,
    private readonly place: string,
    private readonly timeout: number,
  ) {
    // The pool listens only while a client is idle, and an error that nobody hears ends the process.
    client.on('error', this.markBroken);
  }

  readonly rows = async (query: Query): Promise<Row[]> => {
    try {
      return await withDeadline(rowsFrom(this.client, query), this.timeout);
    } catch (error) {
      // Only an ordinary error from the server leaves the connection usable.
      const fromServer = error instanceof Error && 'severity' in error && 'code' in error;
      if (!fromServer || /^(08|57P|25P03)/.test(String(error.code))) this.markBroken();
      this.failure ??= storeError(error, this.place);
      throw this.failure;
    }
  };

  run(sql: string): Promise<Row[]> {
    return this.rows({ sql, parameters: [] });
  }

  async rollBack(): Promise<void> {
    if (!this.broken) await this.run('rollback').catch(this.markBroken);
  }

  giveBack(): void {
    this.client.release(this.broken);
    this.client.off('error', this.markBroken);
  }
}
