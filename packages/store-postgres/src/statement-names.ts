import { createHash } from 'node:crypto';
import type { ClientBase } from 'pg';
import { memoize } from '#values';

/** Each takes some of the server's memory for as long as its connection lasts. */
const MOST_ON_A_CONNECTION = 100;
const USES_UNTIL_PREPARED = 3;
const MOST_COUNTED = 1000;

/** The same in every store and copy of this package that shares a pool. */
const nameOf = memoize(
  MOST_COUNTED,
  (sql: string) => `escapement_${createHash('sha256').update(sql).digest('base64url')}`,
);

/** The statements that one connection keeps prepared. Parsing and planning most of ours costs more than running them. */
export class StatementNames {
  private readonly uses = new Map<string, number>();
  private readonly prepared = new Set<string>();

  /** Undefined for a statement that is rare so far, and once the connection has no room for another. */
  of(sql: string): string | undefined {
    const name = nameOf(sql);
    if (this.prepared.has(name)) return name;
    if (this.uses.size >= MOST_COUNTED) this.uses.clear();
    const uses = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, uses);
    if (uses < USES_UNTIL_PREPARED || this.prepared.size >= MOST_ON_A_CONNECTION) return undefined;
    this.prepared.add(name);
    return name;
  }
}

/**
 * A pooler may run the next transaction on another connection, so nothing can stay prepared behind one. It gives itself
 * away at the handshake, where it makes up a process id.
 */
export function isDirect(client: ClientBase, serversProcessId: unknown): boolean {
  return (client as { processID?: unknown }).processID === serversProcessId;
}
