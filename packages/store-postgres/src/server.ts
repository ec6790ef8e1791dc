import type { Client, Pool, PoolConfig } from 'pg';
import { SchedulerError } from '#values';
import { BorrowedClient, withDeadline } from './client.js';
import { storeError } from './errors.js';
import type { PostgresPool } from './postgres-pool.js';

export const APPLICATION_NAME = 'escapement';

// An unescaped /, ? or # ends the password early, and the rest would be shown as the name of a database.
const CUT_SHORT_PASSWORD = /^\w+:\/\/[^@/?#]*:[^@/?#]*[/?#][^=]*@/;

/** It never quotes what it was given, which may hold a password. */
function badTarget(): SchedulerError {
  return new SchedulerError('The PostgreSQL store needs a connection URL or a pg.Pool.', {
    code: 'INVALID_ARGUMENT',
    mend: "Use a URL like 'postgres://user:password@host:5432/database', with any / ? # or % in the password percent-encoded.",
  });
}

export function checkTarget(target: unknown): void {
  const isUrl = typeof target === 'string' && /^postgres(ql)?:\/\//.test(target) && !CUT_SHORT_PASSWORD.test(target);
  const isPool = typeof target === 'object' && target !== null && 'totalCount' in target && 'Client' in target;
  if (!isUrl && !isPool) throw badTarget();
}

async function createPool(connectionString: string, timeout: number): Promise<Pool> {
  const { default: pg } = await import('pg').catch((error: unknown) => {
    throw new SchedulerError("The PostgreSQL store needs the package 'pg', which could not be loaded.", {
      code: 'STORE_FAILED',
      mend: 'Run: npm install pg',
      cause: error,
    });
  });
  return new pg.Pool({
    connectionString,
    fallback_application_name: APPLICATION_NAME,
    connectionTimeoutMillis: timeout,
    // A fire after a quiet spell should not have to wait for a new connection.
    min: 2,
    allowExitOnIdle: true,
  });
}

/** The pool drops an idle connection that fails. It only needs someone to hear of it. */
const ignoreIdleError = (): void => {};

/** The way to a PostgreSQL server: a pool of the store's own, or the application's. */
export class Server {
  /** The server and database, for messages. */
  readonly place: string;

  private constructor(
    private readonly pool: Pool,
    private readonly ownsPool: boolean,
    readonly timeout: number,
  ) {
    const { host, port, database = '' } = this.separateClient();
    this.place = `postgres://${host}:${port}/${database}`;
    pool.on('error', ignoreIdleError);
  }

  static async at(target: string | PostgresPool, timeout: number): Promise<Server> {
    if (typeof target !== 'string') return new Server(target as Pool, false, timeout);
    const pool = await createPool(target, timeout);
    try {
      return new Server(pool, true, timeout);
    } catch (error) {
      throw error instanceof TypeError || error instanceof URIError ? badTarget() : storeError(error, 'the URL given');
    }
  }

  /** Like the pool's clients, but not yet connected, and taking none of its places. */
  separateClient(): Client {
    const { Client: PoolsClient, options } = this.pool as Pool & { Client: new (options: PoolConfig) => Client };
    return new PoolsClient(options);
  }

  async withClient<T>(use: (client: BorrowedClient) => Promise<T>): Promise<T> {
    // The pool stops listening for a client's errors as it calls back. With a promise, nobody would for a moment.
    const connecting = new Promise<BorrowedClient>((resolve, reject: (error: unknown) => void) => {
      this.pool.connect((error, lent) =>
        lent ? resolve(new BorrowedClient(lent, this.place, this.timeout)) : reject(error),
      );
    });
    const client = await withDeadline(connecting, this.timeout).catch((error: unknown) => {
      connecting.then((late) => late.giveBack(), ignoreIdleError);
      throw storeError(error, this.place);
    });
    try {
      return await use(client);
    } finally {
      client.giveBack();
    }
  }

  async end(): Promise<void> {
    if (this.ownsPool) await this.pool.end();
    else this.pool.off('error', ignoreIdleError);
  }
}
