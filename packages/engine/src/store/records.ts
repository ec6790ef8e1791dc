import type { KeyId } from '#values';

/*
 * What a store keeps. A store gives every field back exactly as it was written and needs to understand only those
 * that a query names. Times are epoch milliseconds. Records are never changed in place, apart from being given an id.
 */

export interface JobRecord {
  readonly key: KeyId;
  readonly type: string;
  /** The job as it was written, without its key and data, as JSON. */
  readonly definition: string;
  readonly data: string | null;
  readonly savedData: string | null;
  readonly durable: boolean;
  readonly concurrency: number | null;
  readonly paused: boolean;
  readonly groupPaused: boolean;
  /** The `sync` owner that declared it. */
  readonly owner: string | null;
}

/**
 * A fire leaves the state alone, so that it does not move the trigger in an index by state.
 * The SQL stores keep a state as its place in this list.
 */
export const STORED_STATES = ['scheduled', 'paused', 'error'] as const;
export type StoredState = (typeof STORED_STATES)[number];

/** Users' priorities end at 10. Fires that were asked for by hand come above them. */
export const MANUAL_PRIORITY = 11;
export const PRIORITIES = Array.from({ length: MANUAL_PRIORITY }, (_, index) => index + 1);

export interface TriggerRecord {
  /** Tells this trigger from an earlier one with the same key. 0 until the store assigns one that it never used. */
  id: number;
  readonly key: KeyId;
  readonly job: KeyId;
  /** The trigger as it was written, without its key and data, as JSON. */
  readonly definition: string;
  readonly data: string | null;
  readonly calendar: string | null;
  /** From 1 to `MANUAL_PRIORITY`. */
  readonly priority: number;
  readonly zone: string;
  readonly startAt: number;
  readonly createdAt: number;

  readonly state: StoredState;
  /** While it is null, so are `dueAt`, `lane` and `queue`. */
  readonly nextAt: number | null;
  /** `nextAt` plus jitter. Never null while `lane` or `queue` is set. */
  readonly dueAt: number | null;
  readonly previousAt: number | null;
  /** Fires that are running or waiting for a retry. */
  readonly unfinished: number;
  /** The job's type while nothing is known to hold the trigger back. Claims look nowhere else. */
  readonly lane: string | null;
  /** The job's key while the trigger waits its turn under the job's `concurrency`. */
  readonly queue: KeyId | null;

  /** `TriggerNotes` as JSON. Most triggers have none. */
  readonly notes: string | null;
}

export const RUN_STATUSES = [
  'running',
  'succeeded',
  'failed',
  'timed-out',
  'interrupted',
  'crashed',
  'missed',
  'skipped',
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface RunRecord {
  /** 0 until the store assigns one. Ids rise with time and are never used twice. */
  id: number;
  readonly fireId: string;
  readonly job: KeyId;
  readonly type: string;
  /** The trigger record that the run was claimed from. */
  readonly trigger: KeyId;
  readonly triggerId: number;
  readonly node: string;
  readonly attempt: number;
  readonly scheduledAt: number;
  readonly previousAt: number | null;
  readonly startedAt: number;

  /** This and the fields below it are the only ones that change. */
  readonly status: RunStatus;
  readonly finishedAt: number | null;
  /** `RunNotes` as JSON. A run that succeeds on time without a result has none. */
  readonly notes: string | null;
}

/** Calendars, pauses, nodes and declarations: small JSON documents that are only found by key. */
export interface EntryRecord {
  /** The kind of entry, a tab, and its name. */
  readonly key: string;
  readonly value: string;
}
