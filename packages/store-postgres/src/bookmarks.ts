import type { Changes, DueRequest, TriggerRecord } from '#engine';

const SMALLEST_CLAIM = 50;
const LONGEST_TRUSTED_MS = 250;

/** How far claims have got in one priority of one lane. */
export interface Bookmark {
  readonly lane: string;
  readonly priority: number;
  dueAt: number;
  id: number;
  /** The time as of which the last claim was made. */
  dueBy: number;
  /** When the lane was last read from its start. */
  readonly since: number;
}

const nameOf = (lane: string | null, priority: number): string => `${priority} ${lane}`;

/**
 * A claimed trigger stays in the index until the next vacuum, and a claim that began at the start of a lane would step
 * over all of them. So for as long as claims come back full, each goes on from where the last one ended. A trigger that
 * another node puts before that place waits until the backlog ends, or a quarter of a second at most.
 */
export class Bookmarks {
  private readonly marks = new Map<string, Bookmark>();

  current(): Bookmark[] {
    for (const [name, { since }] of this.marks) {
      if (performance.now() - since > LONGEST_TRUSTED_MS) this.marks.delete(name);
    }
    return [...this.marks.values()];
  }

  /** Notes the `last` trigger of a claim that was full. It began at `mark`, or without one at the start. */
  advance(request: DueRequest, mark: Bookmark | undefined, last: TriggerRecord | undefined, dueBy: number): void {
    const { lane, priority, limit } = request;
    if (!last) return;
    const place = { dueAt: last.dueAt ?? 0, id: last.id, dueBy };
    if (mark) Object.assign(mark, place);
    else if (limit >= SMALLEST_CLAIM)
      this.marks.set(nameOf(lane, priority), { lane, priority, since: performance.now(), ...place });
  }

  /** Drops the bookmarks that these changes put a trigger before. */
  heed(changes: Changes['triggers']): void {
    if (this.marks.size === 0) return;
    const latest = Math.max(...Array.from(this.marks.values(), (mark) => mark.dueAt));
    for (const { after } of changes) {
      if (!after?.lane || (after.dueAt ?? 0) > latest) continue;
      const name = nameOf(after.lane, after.priority);
      if ((after.dueAt ?? 0) <= (this.marks.get(name)?.dueAt ?? -Infinity)) this.marks.delete(name);
    }
  }

  clear(): void {
    this.marks.clear();
  }
}
