import type { Change, JobRecord, TriggerRecord } from '#engine';
import type { KeyId } from '#values';

const MOST_CHARACTERS = 8_000_000;
const CHARACTERS_PER_RECORD = 300;

type Remembered = JobRecord | TriggerRecord;

export interface Recollection<T> {
  record: T;
  /** Whatever helps the owner to tell that the record has not changed. */
  version: string | undefined;
}

const sizeOf = (record: Remembered): number =>
  CHARACTERS_PER_RECORD + (record.data?.length ?? 0) + ('savedData' in record ? (record.savedData?.length ?? 0) : 0);

/**
 * Finishing a run needs the records that its claim has just had in hand, and reading them again is a fifth of a
 * fire's cost. This keeps a bounded number between transactions. Its owner must know whether they are still true.
 */
export class RecordMemory<T extends Remembered> {
  private readonly records = new Map<KeyId, Recollection<T>>();
  private size = 0;

  get(key: KeyId): Recollection<T> | undefined {
    return this.records.get(key);
  }

  keep(record: T, version?: string): void {
    if (this.size > MOST_CHARACTERS) this.clear();
    this.records.set(record.key, { record, version });
    this.size += sizeOf(record);
  }

  /** Drops the records that change, and keeps what they become if it is `wanted`. */
  follow(changes: readonly Change<T>[], wanted: (record: T) => boolean, version?: string): void {
    for (const { before, after } of changes) {
      const record = before && this.records.get(before.key)?.record;
      if (record) {
        this.records.delete(record.key);
        this.size -= sizeOf(record);
      }
      if (after && wanted(after)) this.keep(after, version);
    }
  }

  clear(): void {
    this.records.clear();
    this.size = 0;
  }
}

export const isInFlight = (trigger: TriggerRecord): boolean => trigger.unfinished > 0;
