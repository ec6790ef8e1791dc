import { randomUUID } from 'node:crypto';
import {
  blankTrigger,
  type Changes,
  type EntryRecord,
  type JobStore,
  NO_CHANGES,
  perform,
  type Procedure,
  type StoreTransaction,
  UNFINISHED_COPY,
  wait,
} from '#engine';
import { SchedulerError } from '#values';
import { entries, type Table, TABLES, triggers } from './tables.js';

function* write(transaction: StoreTransaction, changes: Partial<Changes>): Procedure<void> {
  yield* wait(transaction.write({ ...NO_CHANGES, ...changes }));
}

function* lockMark(transaction: StoreTransaction): Procedure<EntryRecord | undefined> {
  return (yield* wait(transaction.entries([UNFINISHED_COPY], 'exclusive')))[0];
}

/**
 * The store that a copy writes to. From `claim` until `release` it bears a mark, for which schedulers refuse to open
 * it and the next copy starts over.
 */
export class CopyTarget {
  private readonly mark: EntryRecord = { key: UNFINISHED_COPY, value: JSON.stringify({ copy: randomUUID() }) };

  constructor(private readonly store: JobStore) {}

  /** Two paths or URLs can lead to one database, and only a write that shows up in both proves it. */
  async isAlso(other: JobStore): Promise<boolean> {
    const probe = { key: `${UNFINISHED_COPY}\t${randomUUID()}`, value: '{}' };
    await this.store.transact((transaction) => perform(write(transaction, entries.add([probe]))));
    try {
      return (await other.read((reader) => reader.entries([probe.key], 'none'))).length > 0;
    } finally {
      await this.store.transact((transaction) => perform(removeEntry(transaction, probe.key)));
    }
  }

  /** Leaves the store marked and otherwise empty. */
  async claim(): Promise<void> {
    await this.store.transact((transaction) => perform(this.putMark(transaction)));
    for (const table of TABLES.toReversed()) {
      while (await this.whileMarked((transaction) => removePage(transaction, table)));
    }
  }

  add(table: Table, records: object[]): Promise<void> {
    return this.whileMarked((transaction) => write(transaction, table.add(records)));
  }

  /** Runs know their trigger by id, so a new trigger must not get the id of one that was removed before the copy. */
  useUpTriggerIds(last: number): Promise<void> {
    const placeholder = { ...blankTrigger(UNFINISHED_COPY, UNFINISHED_COPY, 0), id: last };
    return this.whileMarked(function* (transaction) {
      yield* write(transaction, triggers.add([placeholder]));
      yield* write(transaction, triggers.remove([placeholder]));
    });
  }

  release(): Promise<void> {
    return this.whileMarked((transaction) => removeEntry(transaction, UNFINISHED_COPY));
  }

  private *putMark(transaction: StoreTransaction): Procedure<void> {
    const before = yield* lockMark(transaction);
    for (const table of before ? [] : TABLES) {
      if ((yield* wait(table.page(transaction))).length === 0) continue;
      throw new SchedulerError('The target of the copy is not empty, or a scheduler is running on it.', {
        code: 'ALREADY_EXISTS',
        mend: 'Copy into a new file or schema, before any scheduler uses it.',
        field: 'to',
      });
    }
    yield* write(transaction, { entries: [{ before, after: this.mark }] });
  }

  private whileMarked<T>(steps: (transaction: StoreTransaction) => Procedure<T>): Promise<T> {
    const { mark } = this;
    function* guarded(transaction: StoreTransaction): Procedure<T> {
      if ((yield* lockMark(transaction))?.value === mark.value) return yield* steps(transaction);
      throw new SchedulerError('Another copy has started on the same target.', {
        code: 'ALREADY_EXISTS',
        mend: 'Let that one finish.',
      });
    }
    return this.store.transact((transaction) => perform(guarded(transaction)));
  }
}

function* removeEntry(transaction: StoreTransaction, key: string): Procedure<void> {
  yield* write(transaction, entries.remove(yield* wait(transaction.entries([key], 'exclusive'))));
}

/** Tells whether there was anything to remove. */
function* removePage(transaction: StoreTransaction, table: Table): Procedure<boolean> {
  const page = yield* wait(table.page(transaction));
  yield* write(transaction, table.remove(page));
  return page.length > 0;
}
