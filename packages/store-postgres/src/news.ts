import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from 'pg';
import type { Query } from '#store-sql';
import { withDeadline } from './client.js';
import type { Server } from './server.js';

const ANNOUNCE_AT_MOST_EVERY_MS = 10;
const TICK_MS = 500;
const TICKS_BETWEEN_PROBES = 10;

const ignore = (): void => {};

export const notification = (channel: string, payload: string): Query => ({
  sql: 'select pg_notify($1, $2)',
  parameters: [channel, payload],
});

/**
 * Tells other nodes of this one's commits, and this one of theirs. Notifications only make that prompt: they are lost
 * with a connection and behind a transaction-mode pooler. So it also reports a change on a timer, seldom while a
 * probe that it sends itself comes back, and often otherwise.
 */
export class News {
  private readonly id = randomUUID();
  private announcing: Promise<void> | undefined;
  private unannounced = false;

  private listener: Client | undefined;
  private timer: NodeJS.Timeout | undefined;
  private probeCameBack = false;

  constructor(
    private readonly server: Server,
    private readonly channel: string,
    private readonly onChange: () => void,
  ) {}

  /** Call it after the commit. Inside the transaction, NOTIFY would make every commit on the server wait its turn. */
  announce(): void {
    this.unannounced = true;
    this.announcing ??= this.announceAll();
    this.onChange();
  }

  listen(): void {
    if (this.timer) return;
    let ticks = 0;
    this.timer = setInterval(() => {
      const probing = ++ticks % TICKS_BETWEEN_PROBES === 0;
      if (probing || !this.probeCameBack) this.onChange();
      if (!this.listener || (probing && !this.probeCameBack)) void this.connect();
      else if (probing) void this.probe();
    }, TICK_MS).unref();
    void this.connect();
  }

  stopListening(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.drop(this.listener);
  }

  async close(): Promise<void> {
    this.stopListening();
    await this.announcing;
  }

  private async announceAll(): Promise<void> {
    while (this.unannounced) {
      this.unannounced = false;
      await Promise.all([this.send(this.id), sleep(ANNOUNCE_AT_MOST_EVERY_MS)]);
    }
    this.announcing = undefined;
  }

  private async connect(): Promise<void> {
    this.drop(this.listener);
    const client = (this.listener = this.server.separateClient());
    client.on('error', () => this.drop(client));
    client.on('notification', ({ payload = '' }) => {
      if (payload === `probe ${this.id}`) this.probeCameBack = true;
      else if (payload !== this.id && !payload.startsWith('probe ')) this.onChange();
    });
    try {
      await withDeadline(client.connect(), this.server.timeout);
      await withDeadline(client.query(`listen ${this.channel}`), this.server.timeout);
    } catch {
      this.drop(client);
    }
    if (this.listener !== client) return;
    // Whatever was committed before now was announced to nobody.
    this.onChange();
    await this.probe();
  }

  private probe(): Promise<void> {
    this.probeCameBack = false;
    return this.send(`probe ${this.id}`);
  }

  private send(payload: string): Promise<void> {
    return this.server.withClient((client) => client.rows(notification(this.channel, payload))).then(ignore, ignore);
  }

  private drop(client: Client | undefined): void {
    if (!client || client !== this.listener) return;
    this.listener = undefined;
    this.probeCameBack = false;
    // A polite goodbye would wait for ever on a dead connection.
    client.connection.stream.destroy();
  }
}
