import type { KeyId } from '#values';
import type { EntryRecord, JobRecord, TriggerRecord } from '../records.js';
import { RunLog } from './run-log.js';
import { compareText, Index, type Keyed, RowsByKey, Table } from './table.js';
import { TriggerRows } from './trigger-rows.js';

/** An index of the records that have a value in `field`, by that and then by key. */
function indexBy<T extends Keyed & Record<Field, string | null>, Field extends string>(
  field: Field,
  includes: (record: T) => boolean = (record) => record[field] !== null,
): Index<T, Keyed & Record<Field, string | null>> {
  return new Index((a, b) => compareText(a[field] ?? '', b[field] ?? '') || compareText(a.key, b.key), includes);
}

const byKey = (a: Keyed, b: Keyed): number => compareText(a.key, b.key);

type OfJob = Keyed & { job: KeyId };

const byJob = (a: OfJob, b: OfJob): number => compareText(a.job, b.job) || byKey(a, b);

type Turn = Pick<TriggerRecord, 'priority' | 'dueAt' | 'id'>;

function byTurn(a: Turn, b: Turn): number {
  return a.priority - b.priority || (a.dueAt ?? 0) - (b.dueAt ?? 0) || a.id - b.id;
}

/** The records of one memory store, with the indexes that its queries read. */
export class Tables {
  readonly jobsByKey = new Index<JobRecord, Keyed>(byKey);
  readonly jobsByType = indexBy<JobRecord, 'type'>('type');
  readonly pausedJobs = new Index<JobRecord, Keyed>(byKey, (job) => job.paused || job.groupPaused);
  readonly jobs = new Table<JobRecord>(new RowsByKey(), [this.jobsByKey, this.jobsByType, this.pausedJobs]);

  readonly triggersByKey = new Index<TriggerRecord, Keyed>(byKey);
  readonly triggersByJob = new Index<TriggerRecord, OfJob>(byJob);
  readonly heldTriggersByJob = new Index<TriggerRecord, OfJob & { state: string }>(
    (a, b) => compareText(a.state, b.state) || byJob(a, b),
    ({ state }) => state !== 'scheduled',
  );
  readonly triggersByState = indexBy<TriggerRecord, 'state'>('state', ({ state }) => state !== 'scheduled');
  readonly triggersByCalendar = indexBy<TriggerRecord, 'calendar'>('calendar', ({ calendar }) => calendar !== null);
  readonly lanes = new Index<TriggerRecord, Turn & { lane: string | null }>(
    (a, b) => compareText(a.lane ?? '', b.lane ?? '') || byTurn(a, b),
    ({ lane }) => lane !== null,
  );
  readonly queues = new Index<TriggerRecord, Turn & { queue: KeyId | null }>(
    (a, b) => compareText(a.queue ?? '', b.queue ?? '') || byTurn(a, b),
    ({ queue }) => queue !== null,
  );
  readonly triggers = new Table<TriggerRecord>(new TriggerRows(this.triggersByKey), [
    this.triggersByKey,
    this.triggersByJob,
    this.heldTriggersByJob,
    this.triggersByState,
    this.triggersByCalendar,
    this.lanes,
    this.queues,
  ]);

  readonly entriesByKey = new Index<EntryRecord, Keyed>(byKey);
  readonly entries = new Table<EntryRecord>(new RowsByKey(), [this.entriesByKey]);

  readonly runs = new RunLog();
  lastTriggerId = 0;
  lastRunId = 0;
}
