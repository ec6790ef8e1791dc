import { type Key, splitKey } from '#values';
import { nodeName } from '../rules/node-records.js';
import { userKey } from '../rules/pending-fire.js';
import { readRunNotes, type RunError } from '../rules/run-notes.js';
import type { RunRecord, RunStatus } from '../store/records.js';

/** One attempt at a fire, or a stretch of times that were missed or skipped. */
export interface Run {
  id: number;
  fireId: string;
  job: Key;
  type: string;
  trigger: Key;
  node: string;
  attempt: number;
  status: RunStatus;
  scheduledAt: Date;
  startedAt: Date;
  finishedAt: Date | null;
  /** What the job returned. */
  result: unknown;
  error: RunError | undefined;
  /** When the next attempt at this fire was set for. */
  retryAt: Date | null;
  /** Whether `retryRun` would run it again. */
  retryable: boolean;
  /** On a `missed` or `skipped` run, how many times it stands for. On others, how many were dropped just before it. */
  missed: number;
  /** The last of the times that a `missed` or `skipped` run stands for. */
  missedUntil: Date | null;
  /** Whether there were more of them than `missed`. */
  missedCapped: boolean;
}

export function toDate(time: number | null | undefined): Date | null {
  return time === null || time === undefined ? null : new Date(time);
}

export function toRun(record: RunRecord): Run {
  const notes = readRunNotes(record);
  return {
    id: record.id,
    fireId: record.fireId,
    job: splitKey(record.job),
    type: record.type,
    trigger: splitKey(userKey(record.trigger)),
    node: nodeName(record.node),
    attempt: record.attempt,
    status: record.status,
    scheduledAt: new Date(record.scheduledAt),
    startedAt: new Date(record.startedAt),
    finishedAt: toDate(record.finishedAt),
    result: notes.result,
    error: notes.error,
    retryAt: toDate(notes.retryAt),
    retryable: record.status !== 'running' && notes.replay !== undefined,
    missed: notes.missed ?? 0,
    missedUntil: toDate(notes.missedUntil),
    missedCapped: notes.capped ?? false,
  };
}
