import { timesBetween } from '#misfire';
import { originAfterRun } from '#schedule';
import { type KeyId, SECOND } from '#values';
import { retryDelay } from '../definitions/job-detail.js';
import { toRun } from '../reads/run-view.js';
import type { Procedure } from '../store/procedure.js';
import type { JobRecord, RunRecord, RunStatus, TriggerRecord } from '../store/records.js';
import type { Claim } from './claiming.js';
import { applyEffects, type Effects, needsOf } from './effects.js';
import { type Ledger, needsExclusiveLock } from './ledger.js';
import { type Fire, isCarrier, userKey } from './pending-fire.js';
import { describeError, readRunNotes, replayOf, type RunNotes } from './run-notes.js';
import { endedRun, recordDropped } from './run-records.js';
import { runSettingsOrDefaults } from './run-settings.js';
import { type Locks, locksFor, takeLocks } from './scheduling.js';
import type { StoringRules } from './storing-triggers.js';
import { TriggerDraft } from './trigger-draft.js';
import { dropTrigger, revise, saveOrComplete } from './trigger-keeping.js';
import { storeWaitingFire } from './waiting-fires.js';

/** `fatal` is a failure that is not retried. `released` is a run that its node gave up when it shut down. */
export type Ending = Exclude<RunStatus, 'running' | 'missed'> | 'fatal' | 'released';

export interface Finish {
  run: RunRecord;
  ending: Ending;
  finishedAt: number;
  /** Unknown when the run was another node's. */
  claim?: Claim | undefined;
  result?: unknown;
  error?: unknown;
  effects?: Effects | undefined;
}

const MOST_RECOVERIES = 3;
const LONGEST_SPREAD_SECONDS = 20;

/** Records how runs ended, and lets their fires go on to a retry or come to an end. */
export function* finishRuns(ledger: Ledger, rules: StoringRules, finishes: readonly Finish[]): Procedure<void> {
  yield* lockRecordsOf(ledger, finishes);
  const finisher = new Finisher(ledger);
  for (const finish of finishes) {
    const outcome =
      finish.effects && (yield* ledger.attempt(applyEffects(ledger, rules, finish.run.job, finish.effects)));
    finisher.finish(outcome && 'refusal' in outcome ? { ...finish, ending: 'fatal', error: outcome.refusal } : finish);
  }
}

/** A plain success of a durable job locks only its trigger, so that nodes do not queue up behind a busy job. */
function locksOf(finishes: readonly Finish[]): Locks {
  const locks = locksFor(finishes.filter(hasEffects).flatMap(({ effects }) => needsOf(effects)));
  const { jobs: exclusive, parents: shared, triggerKeys } = locks;
  for (const { run, claim, ending, effects } of finishes) {
    if (!claim || needsExclusiveLock(claim.job) || effects?.savedData) exclusive.push(run.job);
    else if (ending !== 'succeeded') shared.push(run.job);
    triggerKeys.push(run.trigger);
    if (isCarrier(run.trigger)) triggerKeys.push(userKey(run.trigger));
  }
  return locks;
}

/** The triggers whose fires the runs belong to, and the jobs of the runs that have lost theirs. */
function triggersOf(ledger: Ledger, finishes: readonly Finish[]): { triggers: TriggerRecord[]; bereft: KeyId[] } {
  const triggers: TriggerRecord[] = [];
  const bereft: KeyId[] = [];
  for (const { run } of finishes) {
    if (ledger.triggers.get(run.trigger)?.id !== run.triggerId) bereft.push(run.job);
    const trigger = ledger.triggers.get(userKey(run.trigger));
    if (trigger) triggers.push(trigger);
  }
  return { triggers, bereft };
}

function* lockRecordsOf(ledger: Ledger, finishes: readonly Finish[]): Procedure<void> {
  yield* takeLocks(ledger, locksOf(finishes));
  const { triggers, bereft } = triggersOf(ledger, finishes);
  // With its trigger gone, only a lock on the job orders a run's end against a change to the job's cap.
  yield* ledger.jobs.load(bereft, 'exclusive');
  yield* ledger.loadJobsOfTriggers(
    finishes.map(({ run }) => run.job),
    'none',
  );
  yield* ledger.loadCalendarsOf(triggers);
}

function hasEffects(finish: Finish): finish is Finish & { effects: Effects } {
  return finish.effects !== undefined;
}

export function statusOf(ending: Ending): RunStatus {
  if (ending === 'fatal') return 'failed';
  return ending === 'released' ? 'interrupted' : ending;
}

class Finisher {
  private repeatedCrashes = 0;

  constructor(private readonly ledger: Ledger) {}

  finish(finish: Finish): void {
    const { ledger } = this;
    const { run, ending } = finish;
    const job = ledger.jobs.get(run.job);
    if (job && job.concurrency !== null) ledger.stirredQueues.add(job.key);

    // A trigger that was removed, even if another has its key by now, takes the fire's retries with it.
    const source = this.triggerWithId(run.trigger, run.triggerId);
    const draft = source && new TriggerDraft(source);
    const notes: RunNotes = run.notes === null ? {} : readRunNotes(run);
    const data = (finish.claim ?? notes.replay ?? source)?.data;
    const retry =
      draft && job && ending !== 'succeeded' ? this.nextAttempt(finish, job, fireOf(run, draft, notes)) : undefined;

    if (draft && retry) storeWaitingFire(ledger, draft, { ...retry, data: data ?? null });
    else if (draft) this.endFire(finish, draft, job);

    notes.result = finish.result;
    if (ending === 'succeeded') notes.replay &&= undefined;
    else {
      notes.error = ending === 'skipped' ? undefined : describeError(finish.error);
      notes.retryAt = retry?.at;
      notes.replay = retry || data === undefined ? undefined : replayOf(job ?? finish.claim?.job, data);
    }
    this.record(endedRun(run, statusOf(ending), finish.finishedAt, notes), finish, retry !== undefined);
  }

  private triggerWithId(key: KeyId, id: number | null): TriggerRecord | undefined {
    const trigger = this.ledger.triggers.get(key);
    return trigger?.id === id ? trigger : undefined;
  }

  private nextAttempt(
    { ending, finishedAt }: Finish,
    job: JobRecord,
    fire: Fire,
  ): { fire: Fire; at: number } | undefined {
    const { retry, recover } = runSettingsOrDefaults(job.definition);
    const attempt = fire.attempt + 1;
    if (ending === 'released') return { fire, at: finishedAt };
    if (ending === 'crashed' && recover && fire.crashes < MOST_RECOVERIES) {
      // Runs that keep dying together are spread out, so that the one that kills its process takes no others with it.
      const delay = fire.crashes > 0 ? (this.repeatedCrashes++ % LONGEST_SPREAD_SECONDS) * SECOND : 0;
      return { fire: { ...fire, attempt, crashes: fire.crashes + 1 }, at: finishedAt + delay };
    }
    const failures = fire.failures + 1;
    if ((ending !== 'failed' && ending !== 'timed-out') || failures >= (retry.attempts ?? 1)) return undefined;
    return { fire: { ...fire, attempt, failures }, at: finishedAt + retryDelay(retry, failures) };
  }

  private endFire(finish: Finish, source: TriggerDraft, job: JobRecord | undefined): void {
    if (!isCarrier(source.key)) return this.release(source, finish, finish.run.startedAt, job);
    dropTrigger(this.ledger, source.record);
    const { fire } = source.notes;
    const parent = fire && this.triggerWithId(userKey(source.key), fire.parentId);
    if (parent) this.release(new TriggerDraft(parent), finish, fire.firedAt, job);
  }

  /** The trigger has one unfinished fire less. */
  private release(draft: TriggerDraft, { run, finishedAt }: Finish, firedAt: number, job: JobRecord | undefined): void {
    const { ledger } = this;
    draft.unfinished = Math.max(0, draft.unfinished - 1);
    revise(ledger, draft, () => {
      const { spec, nextAt } = draft;
      if (spec.fixedDelay !== undefined && draft.spent) {
        draft.origin = originAfterRun(spec, draft.origin, run.scheduledAt, finishedAt);
        draft.nextAt = draft.timetable(ledger).next(-1) ?? null;
      } else if (spec.overlap === 'skip' && spec.at === undefined && nextAt !== null && nextAt < finishedAt && job) {
        const timetable = draft.timetable(ledger);
        const first = timetable.next(Math.max(firedAt, nextAt - 1));
        if (first !== undefined && first < finishedAt) {
          recordDropped(ledger, run.node, job, draft, 'skipped', timesBetween(timetable, first, finishedAt - 1));
          draft.passOver([first, finishedAt], ledger);
        }
      }
      saveOrComplete(ledger, draft);
    });
  }

  private record(run: RunRecord, { error }: Finish, runsAgain: boolean): void {
    const { ledger } = this;
    ledger.changeRun(run);
    if (run.status !== 'succeeded') this.reportSetback(run, error, runsAgain);
    else ledger.notify('run:succeeded', () => ({ run: toRun(run) }));
  }

  private reportSetback(run: RunRecord, error: unknown, runsAgain: boolean): void {
    const { ledger } = this;
    if (run.status === 'skipped') return ledger.notify('run:skipped', () => ({ run: toRun(run) }));
    ledger.notify('run:failed', () => ({ run: toRun(run), error }));
    if (!runsAgain) ledger.notify('run:finally-failed', () => ({ run: toRun(run), error }));
  }
}

function fireOf(run: RunRecord, source: TriggerDraft, { missed = 0 }: RunNotes): Fire {
  const { fireId, attempt, scheduledAt, previousAt, startedAt: firedAt, triggerId: parentId } = run;
  return (
    source.notes.fire ?? {
      fireId,
      attempt,
      failures: 0,
      crashes: 0,
      scheduledAt,
      previousAt,
      missed,
      firedAt,
      parentId,
    }
  );
}
