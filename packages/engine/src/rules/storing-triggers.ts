import { isDeepStrictEqual } from 'node:util';
import { checkMisfirePolicy } from '#misfire';
import { checkZone, originOf } from '#schedule';
import { formatKey, type KeyId, quote, SchedulerError, SECOND } from '#values';
import { sameAsWritten, sameJson, tryDecode } from '../definitions/job-data.js';
import { DEFAULT_MISFIRE, DEFAULT_PRIORITY, type TriggerInput, type TriggerSpec } from '../definitions/trigger.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { JobRecord, TriggerRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { goneBy, owedAfter } from './owed-times.js';
import { applyPauses, setTriggerPaused } from './pausing.js';
import { readRunNotes } from './run-notes.js';
import { encodeNotes } from './stored-json.js';
import { alreadyExists, type IfExists, type Outcome, pauseToApply } from './storing-jobs.js';
import { blankTrigger, TriggerDraft } from './trigger-draft.js';
import { saveOrComplete, saveTrigger } from './trigger-keeping.js';
import type { Vetting } from './vetting.js';

/** What storing a definition depends on, besides the records. */
export interface StoringRules {
  vetting: Vetting;
  /** For triggers that name no zone. */
  zone: string;
  owner?: string | undefined;
  /** The span that the call was made in. */
  trace?: string | undefined;
}

export function neverFires(): SchedulerError {
  return new SchedulerError('The trigger would never fire.', {
    code: 'NEVER_FIRES',
    mend: 'Check that its schedule has a time between startAt and endAt that its calendar allows.',
  });
}

/** March 1973. A delay, or a time in seconds, is a smaller number than this, and would be overdue at once. */
const EARLIEST_BELIEVABLE = 1e11;

function checkBelievable(field: 'at' | 'startAt', instant: unknown, now: number): void {
  if (typeof instant !== 'number' || instant < SECOND || instant >= EARLIEST_BELIEVABLE || now < EARLIEST_BELIEVABLE)
    return;
  throw new SchedulerError(
    `The ${field} ${instant} is ${new Date(instant).toISOString()}, and looks like a delay or a time in seconds.`,
    {
      code: 'INVALID_ARGUMENT',
      mend: 'Use epoch milliseconds: Date.now() + delay, or seconds * 1000.',
      field,
    },
  );
}

function define(
  draft: TriggerDraft,
  { spec, definition, data }: TriggerInput,
  { owner, trace }: StoringRules,
  now: number,
): void {
  checkBelievable('at', spec.at, now);
  checkBelievable('startAt', spec.startAt, now);
  draft.redefine(definition, spec);
  draft.data = data;
  draft.calendar = spec.calendar ?? null;
  draft.priority = spec.priority ?? DEFAULT_PRIORITY;
  if (owner !== undefined) draft.notes.owner = owner;
  if (trace !== undefined) draft.notes.trace = trace;
}

/** The key must be free, and the job and the calendar loaded. */
export function createTrigger(
  ledger: Ledger,
  rules: StoringRules,
  job: JobRecord,
  key: KeyId,
  input: TriggerInput,
): void {
  const draft = new TriggerDraft(blankTrigger(key, job.key, ledger.now));
  define(draft, input, rules, ledger.now);
  draft.origin = originOf(input.spec, { zone: rules.zone, now: ledger.now });
  const timetable = draft.timetable(ledger);
  checkMisfirePolicy(input.spec.misfire ?? DEFAULT_MISFIRE, timetable);
  draft.nextAt = timetable.next(-1) ?? null;
  if (draft.nextAt === null) throw neverFires();
  rules.vetting.checkRunData(job, input.data);

  if (input.spec.paused) draft.notes.paused = true;
  applyPauses(ledger, draft);
  // Paused from birth, it owes none of its past times.
  if (draft.notes.heldSince !== undefined) draft.notes.heldSince = 0;
  saveTrigger(ledger, draft);
  ledger.notifyOfTrigger('trigger:added', draft.record);
}

const RHYTHM = [
  'at',
  'cron',
  'dialect',
  'every',
  'between',
  'on',
  'fixedDelay',
  'startAt',
  'startAfter',
  'zone',
] as const;
const BOUNDS = ['times', 'endAt', 'calendar', 'onExcluded'] as const;

function usableZone(stored: string, fallback: string): string {
  try {
    return checkZone(stored, 'zone');
  } catch {
    return fallback;
  }
}

/** Finds the next time under a new definition. No time that has fired fires again, and none is invented in the past. */
function retime(ledger: Ledger, rules: StoringRules, draft: TriggerDraft, before: Partial<TriggerSpec>): void {
  const { spec } = draft;
  const differs = (field: keyof TriggerSpec): boolean => !isDeepStrictEqual(before[field], spec[field]);
  const newRhythm = RHYTHM.some(differs);
  draft.zone = usableZone(draft.zone, spec.zone ?? rules.zone);
  if (newRhythm) {
    const origin = originOf(spec, { zone: before.zone === undefined ? draft.zone : rules.zone, now: ledger.now });
    // A trigger that is mended goes on from its old start, so that what came due meanwhile is still owed.
    const mended = draft.record.state === 'error' && !differs('startAt');
    // A new zone alone does not start an interval over, which would fire it at once.
    const onlyZone = spec.startAt === undefined && RHYTHM.every((field) => field === 'zone' || !differs(field));
    draft.origin = mended || onlyZone ? { ...draft.origin, zone: origin.zone } : origin;
    if (spec.at !== undefined) draft.notes.gaps = undefined;
  }
  const timetable = draft.timetable(ledger);
  checkMisfirePolicy(spec.misfire ?? DEFAULT_MISFIRE, timetable);
  if (!newRhythm && !BOUNDS.some(differs)) return;

  if (timetable.kind === 'at') {
    const at = timetable.next(-1) ?? null;
    draft.nextAt = at === draft.previousAt || at === draft.notes.passedAt ? null : at;
  } else if (timetable.kind === 'fixedDelay' && draft.unfinished > 0 && !differs('startAt')) {
    draft.nextAt = null;
  } else {
    const gone = goneBy(draft, ledger.now);
    // Its fires were moved back under the old definition, or would be moved forward under the new one.
    const moving = before.onExcluded === 'previous' ? (before as TriggerSpec) : spec.onExcluded === 'next' && spec;
    const owed = moving && !newRhythm ? owedAfter(draft, moving) : gone;
    // A later change to its calendar looks back to the last time that was dealt with.
    const owesNoMove = newRhythm || before.onExcluded === undefined || draft.nextAt === null;
    if (owesNoMove && spec.onExcluded !== undefined && gone > draft.doneUntil) draft.notes.passedAt = gone;
    draft.nextAt = timetable.next(Math.max(gone, owed)) ?? null;
  }
}

/** A run that is recovered after a crash reads its data from the trigger, unless it has a copy of its own. */
function* pinDataOfRunsInFlight(ledger: Ledger, trigger: TriggerRecord): Procedure<void> {
  yield* ledger.flush();
  const query = { job: trigger.job, status: 'running', limit: Number.MAX_SAFE_INTEGER } as const;
  for (const run of yield* wait(ledger.store.findRuns(query))) {
    const notes = readRunNotes(run);
    if (run.triggerId !== trigger.id || notes.replay) continue;
    ledger.changeRun({ ...run, notes: encodeNotes({ ...notes, replay: { data: trigger.data } }) });
  }
  yield* ledger.flush();
}

/**
 * The trigger keeps its pause and its place in time. If it has no time left under the new definition, it is finished.
 * It must be locked, and its job and new calendar loaded.
 */
export function* redefineTrigger(
  ledger: Ledger,
  rules: StoringRules,
  stored: TriggerRecord,
  input: TriggerInput,
): Procedure<Outcome> {
  const draft = new TriggerDraft(stored);
  if (sameAsWritten(stored, input) && stored.state !== 'error') {
    if (rules.owner !== undefined && rules.owner !== draft.notes.owner) {
      draft.notes.owner = rules.owner;
      saveTrigger(ledger, draft);
    }
    return 'unchanged';
  }

  define(draft, input, rules, ledger.now);
  draft.notes.fault = undefined;
  retime(ledger, rules, draft, tryDecode(stored.definition) ?? {});
  const job = ledger.jobs.get(stored.job);
  if (job) rules.vetting.checkRunData(job, input.data);
  applyPauses(ledger, draft);
  saveOrComplete(ledger, draft);
  if (!draft.spent) ledger.notifyOfTrigger('trigger:changed', stored);
  if (stored.unfinished > 0 && !sameJson(stored.data, input.data)) yield* pinDataOfRunsInFlight(ledger, stored);
  return 'replaced';
}

export function* applyDeclaredPause(ledger: Ledger, key: KeyId, paused: boolean | undefined): Procedure<void> {
  const trigger = ledger.triggers.get(key);
  if (trigger && paused !== undefined) yield* setTriggerPaused(ledger, trigger, paused);
}

export function belongsToAnotherJob({ key, job }: TriggerRecord): SchedulerError {
  return new SchedulerError(`The trigger ${quote(formatKey(key))} belongs to the job ${quote(formatKey(job))}.`, {
    code: 'ALREADY_EXISTS',
    mend: 'Give this one another name, or unschedule that one first.',
    field: 'name',
  });
}

export function* storeOverTrigger(
  ledger: Ledger,
  rules: StoringRules,
  job: JobRecord,
  stored: TriggerRecord,
  input: TriggerInput,
  ifExists: IfExists,
): Procedure<Outcome> {
  if (stored.job !== job.key) throw belongsToAnotherJob(stored);
  if (ifExists === 'error') throw alreadyExists('trigger', formatKey(stored.key));
  if (ifExists === 'keep') return 'kept';
  const outcome = yield* redefineTrigger(ledger, rules, stored, input);
  yield* applyDeclaredPause(ledger, stored.key, pauseToApply(stored.definition, input.spec.paused));
  return outcome;
}
