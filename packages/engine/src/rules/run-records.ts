import type { DroppedTimes } from '#misfire';
import { uniqueId } from '#values';
import { toRun } from '../reads/run-view.js';
import type { JobRecord, RunRecord, RunStatus, TriggerRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import type { Fire } from './pending-fire.js';
import { replayOf, type RunNotes } from './run-notes.js';
import { encodeNotes } from './stored-json.js';
import type { TriggerDraft } from './trigger-draft.js';

type RunStart = Pick<Fire, 'fireId' | 'attempt' | 'scheduledAt' | 'previousAt' | 'missed'>;

export function startedRun(
  ledger: Ledger,
  node: string,
  job: JobRecord,
  trigger: TriggerRecord,
  fire: RunStart,
): RunRecord {
  return {
    id: 0,
    fireId: fire.fireId,
    job: job.key,
    type: job.type,
    trigger: trigger.key,
    triggerId: trigger.id,
    node,
    attempt: fire.attempt,
    scheduledAt: fire.scheduledAt,
    previousAt: fire.previousAt,
    startedAt: ledger.now,
    status: 'running',
    finishedAt: null,
    notes: fire.missed > 0 ? encodeNotes({ missed: fire.missed } satisfies RunNotes) : null,
  };
}

/** Written out, since a spread costs several times as much. */
export function endedRun(run: RunRecord, status: RunStatus, finishedAt: number, notes: RunNotes): RunRecord {
  return {
    id: run.id,
    fireId: run.fireId,
    job: run.job,
    type: run.type,
    trigger: run.trigger,
    triggerId: run.triggerId,
    node: run.node,
    attempt: run.attempt,
    scheduledAt: run.scheduledAt,
    previousAt: run.previousAt,
    startedAt: run.startedAt,
    status,
    finishedAt,
    notes: encodeNotes(notes),
  };
}

export function firstAttempt(draft: TriggerDraft, scheduledAt: number, missed: number): RunStart {
  return { fireId: uniqueId(), attempt: 1, scheduledAt, previousAt: draft.previousAt, missed };
}

/** However many times are dropped at once, they make one run in the history. */
export function recordDropped(
  ledger: Ledger,
  node: string,
  job: JobRecord,
  draft: TriggerDraft,
  status: 'missed' | 'skipped',
  { first, last, count, capped }: DroppedTimes,
): void {
  const notes: RunNotes = {
    missed: count,
    missedUntil: last,
    capped: capped || undefined,
    replay: replayOf(job, draft.data),
  };
  const started = startedRun(ledger, node, job, draft.record, firstAttempt(draft, first, 0));
  const run = endedRun(started, status, ledger.now, notes);
  ledger.addRun(run);
  ledger.notify(`run:${status}`, () => ({ run: toRun(run) }));
}
