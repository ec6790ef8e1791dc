import {
  STORED_STATES,
  type EntryRecord,
  type JobRecord,
  type LaneHead,
  type StoredState,
  type TriggerRecord,
} from '#engine';
import { MOVED_ON } from './edits.js';
import type { Row, Value } from './schema.js';

// A connection of the caller's may give numbers as text or BigInt, and flags as booleans.
const numberOrNull = (value: Value | undefined): number | null => (value === null ? null : Number(value));
const flag = (value: Value | undefined): boolean => Number(value) === 1;

/** A number is quicker to compare than a word, and every fire passes through the index by state. */
export const stateCode = (state: StoredState): number => STORED_STATES.indexOf(state);

export function jobFromRow(row: Row): JobRecord {
  return {
    key: row[0] as string,
    type: row[1] as string,
    definition: row[2] as string,
    data: row[3] as string | null,
    savedData: row[4] as string | null,
    durable: flag(row[5]),
    concurrency: numberOrNull(row[6]),
    paused: flag(row[7]),
    groupPaused: flag(row[8]),
    owner: row[9] as string | null,
  };
}

export function jobToRow(job: JobRecord): Row {
  return [
    job.key,
    job.type,
    job.definition,
    job.data,
    job.savedData,
    Number(job.durable),
    job.concurrency,
    Number(job.paused),
    Number(job.groupPaused),
    job.owner,
  ];
}

/** A driver makes a new string for every row. One that is shared takes less memory, and is quicker to look up. */
const reused = <T>(text: Value | undefined, earlier: T | undefined): T => (text === earlier ? earlier : text) as T;

function triggerFromRow(row: Row, earlier: TriggerRecord | undefined): TriggerRecord {
  // A store may leave a trigger that has no time left in its lane for a while.
  const hasTime = row[11] !== null;
  return {
    id: Number(row[0]),
    key: row[1] as string,
    job: reused(row[2], earlier?.job),
    definition: reused(row[3], earlier?.definition),
    data: row[4] as string | null,
    calendar: row[5] as string | null,
    priority: Number(row[6]),
    zone: reused(row[7], earlier?.zone),
    startAt: Number(row[8]),
    createdAt: Number(row[9]),
    state: STORED_STATES[Number(row[10])] ?? 'error',
    nextAt: numberOrNull(row[11]),
    dueAt: hasTime ? numberOrNull(row[12]) : null,
    previousAt: numberOrNull(row[13]),
    unfinished: Number(row[14]),
    lane: hasTime ? reused(row[15], earlier?.lane) : null,
    queue: row[16] as string | null,
    notes: row[17] as string | null,
  };
}

export function triggersFromRows(rows: readonly Row[]): TriggerRecord[] {
  let earlier: TriggerRecord | undefined;
  return rows.map((row) => (earlier = triggerFromRow(row, earlier)));
}

export function triggerToRow(trigger: TriggerRecord, data: string | null): Row {
  return [
    trigger.id,
    trigger.key,
    trigger.job,
    trigger.definition,
    data,
    trigger.calendar,
    trigger.priority,
    trigger.zone,
    trigger.startAt,
    trigger.createdAt,
    stateCode(trigger.state),
    trigger.nextAt,
    trigger.dueAt,
    trigger.previousAt,
    trigger.unfinished,
    trigger.lane,
    trigger.queue,
    trigger.notes,
  ];
}

/** A bit for each column that changes from `a` to `b`. It spares every fire the building of a second row. */
export function triggerDifferences(a: TriggerRecord, b: TriggerRecord): number {
  return (
    (+(a.id !== b.id) << 0) |
    (+(a.key !== b.key) << 1) |
    (+(a.job !== b.job) << 2) |
    (+(a.definition !== b.definition) << 3) |
    (+(a.data !== b.data) << 4) |
    (+(a.calendar !== b.calendar) << 5) |
    (+(a.priority !== b.priority) << 6) |
    (+(a.zone !== b.zone) << 7) |
    (+(a.startAt !== b.startAt) << 8) |
    (+(a.createdAt !== b.createdAt) << 9) |
    (+(a.state !== b.state) << 10) |
    (+(a.nextAt !== b.nextAt) << 11) |
    (+(a.dueAt !== b.dueAt) << 12) |
    (a.previousAt === b.previousAt ? 0 : a.nextAt === b.previousAt ? MOVED_ON : 1 << 13) |
    (+(a.unfinished !== b.unfinished) << 14) |
    (+(a.lane !== b.lane) << 15) |
    (+(a.queue !== b.queue) << 16) |
    (+(a.notes !== b.notes) << 17)
  );
}

export function entryFromRow(row: Row): EntryRecord {
  return { key: row[0] as string, value: row[1] as string };
}

export function entryToRow(entry: EntryRecord): Row {
  return [entry.key, entry.value];
}

/** A priority that has no trigger has no time in its row. */
export function laneHeadsFromRows(rows: readonly Row[]): LaneHead[] {
  return rows
    .filter((row) => row[2] !== null)
    .map(([lane, priority, dueAt]) => ({ lane: lane as string, priority: Number(priority), dueAt: Number(dueAt) }));
}
