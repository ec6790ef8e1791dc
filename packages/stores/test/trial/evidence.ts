import type { Line } from '../programs/journal.js';

/** One process, from its start to its end. */
export interface Life {
  name: string;
  killed: boolean;
  lines: Line[];
}

export interface Evidence {
  lives: Life[];
  /** The store's own account, which is checked against the journals. */
  closing: Line[];
}

export type Noted<Kind extends Line['is']> = Extract<Line, { is: Kind }> & { life: Life };

export function noted<Kind extends Line['is']>(lives: readonly Life[], kind: Kind): Noted<Kind>[] {
  return lives.flatMap((life) =>
    life.lines.flatMap((line) => (line.is === kind ? [{ ...line, life } as Noted<Kind>] : [])),
  );
}

export function byRun<T extends { run: number }>(lines: readonly T[]): Map<number, T> {
  return new Map(lines.map((line) => [line.run, line]));
}

export function byTicket<T extends { ticket: string }>(lines: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const line of lines) groups.set(line.ticket, [...(groups.get(line.ticket) ?? []), line]);
  return groups;
}
