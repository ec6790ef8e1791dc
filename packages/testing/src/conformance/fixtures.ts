import assert from 'node:assert/strict';
import {
  NO_CHANGES,
  perform,
  wait,
  type Change,
  type Changes,
  type JobRecord,
  type JobStore,
  type Procedure,
  type RunRecord,
  type StoreTransaction,
  type TriggerRecord,
} from '#engine';

/** An open store on an empty database. */
export interface Subject {
  store: JobStore;
  /** Opens a second store object on the same database. It is closed when the case ends. */
  another: () => Promise<JobStore>;
}

/** Cases by name. */
export type Cases = Record<string, (subject: Subject) => Promise<void>>;

export const T0 = 1_900_000_000_000;
export const EVERY_KEY = { above: '' };

export const key = (name: string | number, group = 'g'): string => `${group}\t${name}`;
export const keysOf = (records: readonly { key: string }[]): string[] => records.map((record) => record.key);
export const idsOf = (records: readonly { id: number }[]): number[] => records.map((record) => record.id);
export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));
export const byteOrder = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));
export const inKeyOrder = <T extends { key: string }>(records: readonly T[]): T[] =>
  records.toSorted((a, b) => byteOrder(a.key, b.key));

export const inserts = <T>(records: readonly T[]): Change<T>[] =>
  records.map((after) => ({ before: undefined, after }));
export const deletes = <T>(records: readonly T[]): Change<T>[] =>
  records.map((before) => ({ before, after: undefined }));

export function job(name: string | number, fields: Partial<JobRecord> = {}): JobRecord {
  return {
    key: key(name),
    type: 'mail',
    definition: '{}',
    data: null,
    savedData: null,
    durable: false,
    concurrency: null,
    paused: false,
    groupPaused: false,
    owner: null,
    ...fields,
  };
}

export function trigger(name: string | number, fields: Partial<TriggerRecord> = {}): TriggerRecord {
  return {
    id: 0,
    key: key(name),
    job: key('job'),
    definition: '{}',
    data: null,
    calendar: null,
    priority: 5,
    zone: 'UTC',
    startAt: T0,
    createdAt: T0,
    state: 'scheduled',
    nextAt: T0,
    dueAt: T0,
    previousAt: null,
    unfinished: 0,
    lane: 'mail',
    queue: null,
    notes: null,
    ...fields,
  };
}

/** What the claim of a one-off changes. */
export const CLAIMED = { nextAt: null, dueAt: null, lane: null, previousAt: T0, unfinished: 1 } as const;

export function run(fields: Partial<RunRecord> = {}): RunRecord {
  return {
    id: 0,
    fireId: 'fire',
    job: key('job'),
    type: 'mail',
    trigger: key('trigger'),
    triggerId: 1,
    node: 'node',
    attempt: 1,
    scheduledAt: T0,
    previousAt: null,
    startedAt: T0,
    status: 'running',
    finishedAt: null,
    notes: null,
    ...fields,
  };
}

/** A store whose methods are synchronous may count on the work being so too, which rules out `await`. */
export function atomically<T>(store: JobStore, steps: (transaction: StoreTransaction) => Procedure<T>): Promise<T> {
  return store.transact((transaction) => perform(steps(transaction)));
}

export function write(transaction: StoreTransaction, changes: Partial<Changes>): Procedure<void> {
  return wait(transaction.write({ ...NO_CHANGES, ...changes }));
}

export function commit(store: JobStore, changes: Partial<Changes>): Promise<void> {
  return atomically(store, (transaction) => write(transaction, changes));
}

/** Locks and reads a trigger, and then changes it, or deletes it when given no fields. */
export function changeTrigger(store: JobStore, name: string | number, fields?: Partial<TriggerRecord>): Promise<void> {
  return atomically(store, function* (transaction) {
    const [before] = yield* wait(transaction.triggers([key(name)], 'exclusive'));
    assert.ok(before);
    yield* write(transaction, { triggers: [{ before, after: fields && { ...before, ...fields } }] });
  });
}

/** A repeatable source of choices. */
export function chooser(seed: number): <T>(choices: readonly T[]) => T {
  let state = seed;
  return <T>(choices: readonly T[]): T => {
    state = (state * 48_271) % 2_147_483_647;
    return choices[state % choices.length] as T;
  };
}

/** Every way of taking one value for each field. */
export function combinations<T extends object>(choices: { [F in keyof T]: readonly T[F][] }): T[] {
  let all: object[] = [{}];
  for (const [field, values] of Object.entries<readonly unknown[]>(choices)) {
    all = all.flatMap((some) => values.map((value) => ({ ...some, [field]: value })));
  }
  return all as T[];
}

export function signal(): { raised: Promise<void>; raise: () => void } {
  let raise = (): void => {};
  const raised = new Promise<void>((resolve) => (raise = resolve));
  return { raised, raise };
}
