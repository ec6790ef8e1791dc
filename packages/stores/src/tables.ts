import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Awaitable,
  type Change,
  type Changes,
  type EntryRecord,
  type JobRecord,
  type JobStore,
  type RunRecord,
  type StoreReader,
  type TriggerRecord,
  UNFINISHED_COPY,
} from '#engine';

const PAGE = 500;

/** One kind of record, as the store contract lets it be read, added and removed a page at a time. */
export interface Table<T extends object = object> {
  readonly name: string;
  page(reader: StoreReader, after?: T): Awaitable<T[]>;
  add(records: T[]): Partial<Changes>;
  remove(records: T[]): Partial<Changes>;
}

const inserts = <T>(records: T[]): Change<T>[] => records.map((after) => ({ before: undefined, after }));
const deletes = <T>(records: T[]): Change<T>[] => records.map((before) => ({ before, after: undefined }));

/** A copy's own marks are no part of what a store holds. */
function withoutMarks(records: EntryRecord[]): EntryRecord[] {
  return records.filter(({ key }) => !key.startsWith(UNFINISHED_COPY));
}

export const entries: Table<EntryRecord> = {
  name: 'calendars, pauses and declarations',
  page(reader, after) {
    const found = reader.findEntries({ above: after?.key ?? '' }, PAGE);
    return found instanceof Promise ? found.then(withoutMarks) : withoutMarks(found);
  },
  add: (records) => ({ entries: inserts(records) }),
  remove: (records) => ({ entries: deletes(records) }),
};

export const jobs: Table<JobRecord> = {
  name: 'jobs',
  page: (reader, after) => reader.findJobs({ keys: { above: after?.key ?? '' }, limit: PAGE }, 'none'),
  add: (records) => ({ jobs: inserts(records) }),
  remove: (records) => ({ jobs: deletes(records) }),
};

export const triggers: Table<TriggerRecord> = {
  name: 'triggers',
  page: (reader, after) => reader.findTriggers({ keys: { above: after?.key ?? '' }, limit: PAGE }),
  add: (records) => ({ triggers: inserts(records) }),
  remove: (records) => ({ triggers: deletes(records) }),
};

export const runs: Table<RunRecord> = {
  name: 'runs',
  page: (reader, after) => reader.findRuns({ oldestFirst: true, after: after?.id, limit: PAGE }),
  add: (records) => ({ addedRuns: records }),
  remove: (records) => ({ removedRuns: records.map((run) => run.id) }),
};

/** Each comes after those that it refers to. */
export const TABLES: readonly Table[] = [entries, jobs, triggers, runs];

export async function* pagesOf<T extends object>(store: JobStore, table: Table<T>): AsyncGenerator<T[]> {
  for (let last: T | undefined; ;) {
    const page = await store.read((reader) => table.page(reader, last));
    if (page.length === 0) return;
    yield page;
    last = page.at(-1);
    // Between two synchronous stores, nothing else would let the event loop turn.
    await nextTurn();
  }
}
