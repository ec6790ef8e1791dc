import { formatKey, groupOf, type KeyId, quote, SchedulerError, uniqueId } from '#values';
import { type Procedure, wait } from '../store/procedure.js';
import { type JobRecord, MANUAL_PRIORITY, type RunRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { applyPauses } from './pausing.js';
import { carrierKey, type Fire, isCarrier, manualTriggerKey, userKey } from './pending-fire.js';
import { readRunNotes } from './run-notes.js';
import { groupPauses, notFound } from './snapshot.js';
import { encodeNotes } from './stored-json.js';
import type { StoringRules } from './storing-triggers.js';
import { blankTrigger, TriggerDraft } from './trigger-draft.js';
import { saveTrigger } from './trigger-keeping.js';

interface WaitingFire {
  fire: Fire;
  at: number;
  data: string | null;
}

function load(ledger: Ledger, carrier: TriggerDraft, { fire, at, data }: WaitingFire): void {
  carrier.notes.fire = fire;
  carrier.data = data;
  carrier.nextAt = at;
  carrier.unfinished = 0;
  applyPauses(ledger, carrier);
  saveTrigger(ledger, carrier);
}

/** Stores the next attempt at a fire whose last was claimed from `source`. */
export function storeWaitingFire(ledger: Ledger, source: TriggerDraft, waiting: WaitingFire): void {
  if (isCarrier(source.key)) return load(ledger, source, waiting);
  const carrier = new TriggerDraft(
    blankTrigger(carrierKey(source.key, waiting.fire.fireId), source.record.job, ledger.now),
  );
  carrier.priority = source.priority;
  carrier.notes.paused = source.notes.paused;
  carrier.notes.trace = source.notes.trace;
  load(ledger, carrier, waiting);
}

interface ManualFire extends Pick<Fire, 'fireId' | 'attempt' | 'scheduledAt' | 'previousAt'> {
  job: KeyId;
  trigger: KeyId;
  data: string | null;
}

function storeManualFire(ledger: Ledger, { trace }: StoringRules, { job, trigger, data, ...start }: ManualFire): void {
  const carrier = new TriggerDraft(blankTrigger(carrierKey(trigger, start.fireId), job, ledger.now));
  carrier.priority = MANUAL_PRIORITY;
  carrier.notes.trace = trace;
  const fire = { ...start, failures: 0, crashes: 0, missed: 0, firedAt: ledger.now, parentId: null };
  load(ledger, carrier, { fire, at: ledger.now, data });
}

export function* fireNow(ledger: Ledger, rules: StoringRules, key: KeyId, data: string | null): Procedure<string> {
  yield* ledger.loadJobsOfTriggers([key], 'shared');
  const job = ledger.jobs.get(key);
  if (!job) throw notFound('job', key);
  rules.vetting.checkRunData(job, data);
  const fireId = uniqueId();
  const start = { fireId, attempt: 1, scheduledAt: ledger.now, previousAt: null };
  storeManualFire(ledger, rules, { ...start, job: key, trigger: manualTriggerKey(fireId), data });
  return fireId;
}

function* requireRun(ledger: Ledger, id: number): Procedure<RunRecord> {
  yield* ledger.flush();
  const [run] = yield* wait(ledger.store.findRuns({ ids: [id], limit: 1 }));
  if (run) return run;
  throw new SchedulerError(`There is no run ${id}.`, {
    code: 'NOT_FOUND',
    mend: 'It may have been pruned from the history.',
  });
}

function notRetryable({ id, status }: RunRecord): SchedulerError {
  const settled = status === 'running' || status === 'succeeded';
  const problem = settled
    ? `The status of run ${id} is ${quote(status)}.`
    : `Run ${id} has had, or is about to have, another attempt.`;
  return new SchedulerError(problem, {
    code: 'NOT_RETRYABLE',
    mend: 'Retry the last attempt of a fire that did not succeed, or start a new fire with triggerJob.',
  });
}

/** A job that went with its last trigger comes back for as long as the retry takes. */
function* restoreJob(ledger: Ledger, run: RunRecord, job: JobRecord | undefined): Procedure<void> {
  if (!job) {
    throw new SchedulerError(`The job ${quote(formatKey(run.job))} of run ${run.id} has been deleted.`, {
      code: 'NOT_FOUND',
      mend: 'Add it again first.',
    });
  }
  const groupPause = yield* ledger.entries.read(groupPauses.key(groupOf(job.key)), 'shared');
  ledger.jobs.put({ ...job, groupPaused: groupPause !== undefined });
  ledger.notifyOfJob('job:added', job.key);
}

/** Runs a fire again that ended without success, under its own id and with the data that it had. */
export function* fireAgain(ledger: Ledger, rules: StoringRules, runId: number): Procedure<string> {
  const job = yield* ledger.jobs.read((yield* requireRun(ledger, runId)).job, 'exclusive');
  // Read again under the job's lock, so that two calls make one retry.
  const run = yield* requireRun(ledger, runId);
  const { replay, ...notes } = readRunNotes(run);
  if (!replay || run.status === 'running') throw notRetryable(run);
  if (!job) yield* restoreJob(ledger, run, replay.job);

  const { fireId, scheduledAt, previousAt } = run;
  const attempt = run.status === 'missed' || run.status === 'skipped' ? run.attempt : run.attempt + 1;
  const start = { fireId, attempt, scheduledAt, previousAt };
  storeManualFire(ledger, rules, { ...start, job: run.job, trigger: userKey(run.trigger), data: replay.data });
  ledger.changeRun({ ...run, notes: encodeNotes({ ...notes, retryAt: ledger.now }) });
  return fireId;
}
