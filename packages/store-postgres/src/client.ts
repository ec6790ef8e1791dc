import type { ClientBase, CustomTypesConfig, PoolClient, QueryArrayConfig } from 'pg';
import type { Query, Row } from '#store-sql';
import type { SchedulerError } from '#values';
import { isStaleStatement, storeError } from './errors.js';
import { isDirect, StatementNames } from './statement-names.js';

const [BOOLEAN, BIGINT, INTEGER] = [16, 20, 23];
const asText = (text: string): string => text;
const asFlag = (text: string): number => Number(text === 't');

/** Given with each query, so that the application's own parsers neither apply nor change. */
const TYPES: CustomTypesConfig = {
  getTypeParser: (type: number) => (type === BIGINT || type === INTEGER ? Number : type === BOOLEAN ? asFlag : asText),
};

/** A statement that has a `name` stays prepared on the connection. */
export async function rowsFrom(client: ClientBase, { sql, parameters }: Query, name?: string): Promise<Row[]> {
  const config: QueryArrayConfig = { name, text: sql, values: [...parameters], rowMode: 'array', types: TYPES };
  // Several statements in one text give a list of results, and no rows.
  const { rows = [] } = (await client.query(config)) as { rows?: Row[] };
  // V8 puts the driver's result among its long-lived objects, where it would keep the rows until a full collection.
  return rows.splice(0);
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

/** Null for a connection that goes through a pooler. */
const namesByClient = new WeakMap<ClientBase, StatementNames | null>();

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
    const name = query.parameters.length > 0 ? namesByClient.get(this.client)?.of(query.sql) : undefined;
    try {
      return await withDeadline(rowsFrom(this.client, query, name), this.timeout);
    } catch (error) {
      // Only an ordinary error from the server leaves the connection usable.
      const fromServer = error instanceof Error && 'severity' in error && 'code' in error;
      if (!fromServer || /^(08|57P|25P03)/.test(String(error.code)) || (name && isStaleStatement(error.code)))
        this.markBroken();
      this.failure ??= storeError(error, this.place);
      throw this.failure;
    }
  };

  /** Finds out, once for each connection, whether statements can stay prepared on it. */
  async greet(): Promise<void> {
    if (namesByClient.has(this.client)) return;
    const [row] = await this.run('select pg_backend_pid()');
    namesByClient.set(this.client, isDirect(this.client, row?.[0]) ? new StatementNames() : null);
  }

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
