import type { Changes, TriggerRecord } from '#engine';
import type { KeyId } from '#values';

const LONGEST_KEPT_MS = 10_000;

/**
 * Finishing a run needs the trigger that its claim has just written, and reading it again is a fifth of a fire's
 * cost. This keeps such triggers between transactions. Its owner must know whether they are still true.
 * Their runs hold the same data, so it needs no limit but time, for runs whose end never comes this way.
 */
export class ClaimedTriggers<T> {
  private kept = new Map<KeyId, T>();
  private since = 0;
  private dropped = 0;

  get(key: KeyId): T | undefined {
    return this.kept.get(key);
  }

  /** Drops the triggers that change, and keeps what `memoOf` makes of those that are claimed. */
  follow(changes: Changes['triggers'], memoOf: (claimed: TriggerRecord) => T | undefined): void {
    if (performance.now() - this.since > LONGEST_KEPT_MS) this.clear();
    for (const { before, after } of changes) {
      if (!before) continue;
      const memo = after && after.unfinished > before.unfinished ? memoOf(after) : undefined;
      if (memo) this.kept.set(before.key, memo);
      else if (before.unfinished > 0 && this.kept.delete(before.key)) this.dropped += 1;
    }
    // V8 frees what an old map has dropped only in a full collection, so the map is kept young.
    if (this.dropped > 4 * this.kept.size) [this.kept, this.dropped] = [new Map(this.kept), 0];
  }

  clear(): void {
    this.kept = new Map();
    this.since = performance.now();
  }
}
