import { createHash } from 'node:crypto';
import type { ClientBase } from 'pg';
import { memoize } from '#values';

/** Each takes some of the server's memory for as long as its connection lasts. */
const MOST_ON_A_CONNECTION = 100;

/** The same in every store and copy of this package that shares a pool. */
const nameOf = memoize(1000, (sql: string) => `escapement_${createHash('sha256').update(sql).digest('base64url')}`);

/** The statements that one connection keeps prepared. Parsing and planning most of ours costs more than running them. */
export class StatementNames {
  private readonly names = new Set<string>();

  /** Undefined once the connection has no room for another. */
  of(sql: string): string | undefined {
    const name = nameOf(sql);
    if (this.names.size < MOST_ON_A_CONNECTION) this.names.add(name);
    return this.names.has(name) ? name : undefined;
  }
}

/**
 * A pooler may run the next transaction on another connection, so nothing can stay prepared behind one. It gives itself
 * away at the handshake, where it makes up a process id.
 */
export function isDirect(client: ClientBase, serversProcessId: unknown): boolean {
  return (client as { processID?: unknown }).processID === serversProcessId;
}
