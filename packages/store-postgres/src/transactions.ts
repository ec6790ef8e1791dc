import { setTimeout as sleep } from 'node:timers/promises';
import type { Awaitable } from '#engine';
import { SchedulerError } from '#values';
import type { BorrowedClient } from './client.js';
import { DEADLOCK, OutdatedMemory, sqlStateOf, UNIQUE_VIOLATION } from './errors.js';
import type { Namespace } from './namespace.js';
import { APPLICATION_NAME, type Server } from './server.js';
import { PLANNER_SETTINGS, PostgresSession } from './session.js';

/** More than a pool has connections, all of which are dead after the server restarts. */
export const MOST_ATTEMPTS = 20;
const LOCK_NOT_AVAILABLE = '55P03';

type Work<T> = (session: PostgresSession) => Awaitable<T>;

const locally = (settings: Record<string, string | number>): string[] =>
  Object.entries(settings).map(([name, value]) => `set local ${name} = ${value}`);

/** Runs work in transactions of the store's own. Settings are local to each, so a shared pool is left as it was. */
export class Transactions {
  private readonly beginRead: string;
  private readonly beginWrite: string;
  /** How long a silent client may hold locks. Those that wait for them hold out twice as long. */
  private readonly silence: number;

  constructor(
    private readonly server: Server,
    private readonly namespace: Namespace,
  ) {
    this.silence = Math.ceil(server.timeout / 3);
    const always = locally({
      ...Object.fromEntries(PLANNER_SETTINGS.map((name) => [name, 'off'])),
      idle_in_transaction_session_timeout: this.silence,
      lock_timeout: 2 * this.silence,
    });
    this.beginRead = ['begin isolation level read committed, read only', ...always].join('; ');
    this.beginWrite = [
      'begin isolation level read committed',
      ...always,
      ...locally({ application_name: APPLICATION_NAME, plan_cache_mode: 'force_generic_plan' }),
      // Any other value already waits for the disk, and some for a standby as well.
      "select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'",
    ].join('; ');
  }

  read<T>(work: Work<T>): Promise<T> {
    return this.retrying(this.beginRead, work);
  }

  write<T>(work: Work<T>): Promise<T> {
    return this.retrying(this.beginWrite, work);
  }

  private async retrying<T>(begin: string, work: Work<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const outcome = await this.server.withClient((client) => this.attempt(client, begin, work));
      if ('result' in outcome) return outcome.result;
      if (attempt === MOST_ATTEMPTS) throw outcome.setback;
      await sleep(Math.random() * attempt * 2);
    }
  }

  /** A setback is a failure that committed nothing and is unlikely to come again. */
  private async attempt<T>(
    client: BorrowedClient,
    begin: string,
    work: Work<T>,
  ): Promise<{ result: T } | { setback: SchedulerError }> {
    let result: T;
    try {
      await client.greet();
      await client.run(begin);
      result = await work(new PostgresSession(this.namespace, client.rows));
      if (client.failure) throw client.failure;
    } catch (error) {
      const state = sqlStateOf(error);
      const lostConnection = client.broken && state !== 'ETIMEDOUT';
      await client.rollBack();
      const passing =
        lostConnection ||
        error instanceof OutdatedMemory ||
        state === DEADLOCK ||
        state === UNIQUE_VIOLATION ||
        (state === LOCK_NOT_AVAILABLE && (await this.endStalledWriters(client)));
      if (passing && error instanceof SchedulerError) return { setback: error };
      throw error;
    }
    // A failure here is never tried again: the commit may have gone through.
    await client.run('commit');
    return { result };
  }

  /**
   * A node that froze halfway through sending a statement or reading its answer is not idle, and no timeout of the
   * server's ends it. This ends such transactions, if they are Escapement's own, and tells whether there were any.
   */
  private async endStalledWriters(client: BorrowedClient): Promise<boolean> {
    const sql = `select pg_terminate_backend(pid) from pg_stat_activity
      where application_name = $1 and usename = current_user and datname = current_database()
        and state = 'active' and wait_event_type = 'Client' and query_start < now() - $2 * interval '1 ms'`;
    const ended = await client.rows({ sql, parameters: [APPLICATION_NAME, this.silence] }).catch(() => []);
    return ended.length > 0;
  }
}
