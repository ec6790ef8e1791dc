import type { EntryRecord, JobRecord, TriggerRecord, StoredState } from '#engine';
import type { Row, Value } from './schema.js';

// A connection of the caller's may give numbers as text or BigInt, and flags as booleans.
const numberOrNull = (value: Value | undefined): number | null => (value === null ? null : Number(value));
const flag = (value: Value | undefined): boolean => Number(value) === 1;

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

export function triggerFromRow(row: Row): TriggerRecord {
  return {
    id: Number(row[0]),
    key: row[1] as string,
    job: row[2] as string,
    definition: row[3] as string,
    data: row[4] as string | null,
    calendar: row[5] as string | null,
    priority: Number(row[6]),
    zone: row[7] as string,
    startAt: Number(row[8]),
    createdAt: Number(row[9]),
    state: row[10] as StoredState,
    nextAt: numberOrNull(row[11]),
    dueAt: numberOrNull(row[12]),
    previousAt: numberOrNull(row[13]),
    unfinished: Number(row[14]),
    lane: row[15] as string | null,
    queue: row[16] as string | null,
    notes: row[17] as string | null,
  };
}

export function triggerToRow(trigger: TriggerRecord): Row {
  return [
    trigger.id,
    trigger.key,
    trigger.job,
    trigger.definition,
    trigger.data,
    trigger.calendar,
    trigger.priority,
    trigger.zone,
    trigger.startAt,
    trigger.createdAt,
    trigger.state,
    trigger.nextAt,
    trigger.dueAt,
    trigger.previousAt,
    trigger.unfinished,
    trigger.lane,
    trigger.queue,
    trigger.notes,
  ];
}

export function entryFromRow(row: Row): EntryRecord {
  return { key: row[0] as string, value: row[1] as string };
}

export function entryToRow(entry: EntryRecord): Row {
  return [entry.key, entry.value];
}
