import { groupRange, type KeyId } from '#values';
import { type Procedure, wait } from '../store/procedure.js';
import type { JobRecord, TriggerRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { carriersOf } from './pending-fire.js';
import { EVERYTHING, globalPauses, groupPauses, notFound } from './snapshot.js';
import { TriggerDraft } from './trigger-draft.js';
import { eachTrigger, revise, saveOrComplete, saveTrigger } from './trigger-keeping.js';

export interface ResumeOptions {
  /** Hands the times that passed to the misfire policy, instead of skipping them. */
  catchUp?: boolean;
}

interface RefreshOptions extends ResumeOptions {
  /** Gives triggers that were set aside another try. */
  mend?: boolean;
}

const JOB_PAGE = 500;
// A trigger that no node has looked at for this many pauses of everything treats the oldest as an outage.
const MOST_PAST_PAUSES = 100;

/** Brings a trigger in line with the pauses that now apply to it. Its job and calendar must be loaded. */
export function applyPauses(ledger: Ledger, draft: TriggerDraft, { catchUp }: ResumeOptions = {}): void {
  const { notes } = draft;
  const job = ledger.jobs.get(draft.record.job);
  const askedForByHand = notes.fire?.parentId === null;
  const since = notes.heldSince;
  if (!askedForByHand && (notes.paused || job?.paused || job?.groupPaused)) {
    notes.heldSince ??= ledger.now;
  } else if (since !== undefined) {
    notes.heldSince = undefined;
    if (!catchUp && !notes.fire) draft.passOver([since, ledger.now], ledger);
  }
}

function refresh(ledger: Ledger, draft: TriggerDraft, options?: RefreshOptions): void {
  if (options?.mend) draft.notes.fault = undefined;
  revise(ledger, draft, () => {
    const wasDormant = draft.spent;
    applyPauses(ledger, draft, options);
    (wasDormant ? saveTrigger : saveOrComplete)(ledger, draft);
  });
}

/** Places the jobs' triggers anew, after a change to the jobs. The jobs must be locked exclusively. */
export function* refreshTriggersOf(ledger: Ledger, jobs: KeyId[], options?: RefreshOptions): Procedure<void> {
  yield* eachTrigger(ledger, { jobs }, (trigger) => refresh(ledger, new TriggerDraft(trigger), options));
}

/** A trigger's own pause holds its waiting retries too. Resuming also gives one that was set aside another try. */
export function* setTriggerPaused(
  ledger: Ledger,
  trigger: TriggerRecord,
  paused: boolean,
  options?: ResumeOptions,
): Procedure<void> {
  const mark = (record: TriggerRecord): void => {
    const draft = new TriggerDraft(record);
    if (record === trigger && (draft.notes.paused ?? false) !== paused) {
      ledger.notifyOfTrigger(paused ? 'trigger:paused' : 'trigger:resumed', trigger);
    }
    draft.notes.paused = paused || undefined;
    refresh(ledger, draft, { ...options, mend: !paused });
  };
  yield* ledger.loadCalendarsOf([trigger]);
  mark(trigger);
  if (trigger.unfinished > 0) yield* eachTrigger(ledger, { keys: carriersOf(trigger.key) }, mark);
}

export function* requireJob(ledger: Ledger, key: KeyId): Procedure<JobRecord> {
  const job = yield* ledger.jobs.read(key, 'exclusive');
  if (!job) throw notFound('job', key);
  return job;
}

export function* setJobPaused(ledger: Ledger, key: KeyId, paused: boolean, options?: ResumeOptions): Procedure<void> {
  const job = yield* requireJob(ledger, key);
  if (job.paused === paused) return;
  ledger.jobs.put({ ...job, paused });
  ledger.notifyOfJob(paused ? 'job:paused' : 'job:resumed', key);
  yield* refreshTriggersOf(ledger, [key], options);
}

/** Locks the group's jobs a page at a time. */
export function* eachPageOfGroup(
  ledger: Ledger,
  group: string,
  visit: (jobs: JobRecord[]) => Procedure<void>,
): Procedure<void> {
  const range = groupRange(group);
  let page: JobRecord[] = [];
  do {
    yield* ledger.flush();
    const keys = { ...range, above: page.at(-1)?.key ?? range.above };
    page = yield* wait(ledger.store.findJobs({ keys, limit: JOB_PAGE }, 'exclusive'));
    ledger.jobs.adoptAll(page, 'exclusive');
    if (page.length > 0) yield* visit(page);
  } while (page.length === JOB_PAGE);
}

/** The pause is a record of its own, so it also holds jobs that join the group later. */
export function* setGroupPaused(
  ledger: Ledger,
  group: string,
  paused: boolean,
  options?: ResumeOptions,
): Procedure<void> {
  const key = groupPauses.key(group);
  const wasPaused = (yield* ledger.entries.read(key, 'exclusive')) !== undefined;
  if (wasPaused === paused) return;
  if (paused) groupPauses.put(ledger.entries, group, { since: ledger.now });
  else ledger.entries.remove(key);

  yield* eachPageOfGroup(ledger, group, function* (jobs) {
    for (const job of jobs) ledger.jobs.put({ ...job, groupPaused: paused });
    const keys = jobs.map((job) => job.key);
    yield* refreshTriggersOf(ledger, keys, options);
  });
}

export function* setEverythingPaused(ledger: Ledger, paused: boolean, options?: ResumeOptions): Procedure<void> {
  yield* ledger.entries.load([globalPauses.key(EVERYTHING)], 'exclusive');
  const { since, past } = ledger.globalPause();
  if ((since !== null) === paused) return;
  if (since !== null && !options?.catchUp) past.push([since, ledger.now]);
  globalPauses.put(ledger.entries, EVERYTHING, {
    since: paused ? ledger.now : null,
    past: past.slice(-MOST_PAST_PAUSES),
  });
}
