import { type Calendar, compileCalendar, compileTimetable } from '#schedule';
import { formatKey, LAST_INSTANT, quote, SchedulerError } from '#values';
import { sameJson, tryDecode } from '../definitions/job-data.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { calendars } from './snapshot.js';
import { alreadyExists, type IfExists, type Outcome } from './storing-jobs.js';
import { TriggerDraft } from './trigger-draft.js';
import { eachTrigger, revise, saveTrigger } from './trigger-keeping.js';

/** The time after which the trigger's fires are still to come, whatever its calendar now says. */
function owedAfter(draft: TriggerDraft, now: number, before: Calendar | undefined): number {
  const { spec, nextAt, doneUntil } = draft;
  // A dropped time that has passed is gone, but one that is only ever moved is owed until it fires.
  if (spec.onExcluded === undefined && spec.at === undefined)
    return Math.max(doneUntil, Math.min(nextAt ?? now, now) - 1);
  if (spec.onExcluded === 'next') {
    // Closing a day that has fired already must not move that fire forward, to run again.
    const unfired = compileTimetable(spec, draft.origin).next(doneUntil) ?? LAST_INSTANT;
    return Math.max(doneUntil, Math.min(unfired, nextAt ?? LAST_INSTANT) - 1);
  }
  if (spec.onExcluded !== 'previous' || !before || draft.previousAt === null) return doneUntil;

  // The closed times just ahead were moved back and have fired already. Opening them must not fire them again.
  const closed = compileCalendar(before, draft.zone);
  const unmoved = compileTimetable({ ...spec, onExcluded: undefined }, draft.origin);
  let after = doneUntil;
  for (
    let steps = 0, time = unmoved.next(after);
    steps < 1000 && time !== undefined;
    steps++, time = unmoved.next(after)
  ) {
    if (time >= (nextAt ?? Infinity) || !closed.excludes(time)) break;
    after = time;
  }
  return after;
}

/** A trigger that is left with no time stays, because the calendar may change again. */
function recompute(ledger: Ledger, trigger: TriggerRecord, before: Calendar | undefined): void {
  const draft = new TriggerDraft(trigger);
  draft.notes.fault = undefined;
  revise(ledger, draft, () => {
    const awaitsItsRun = draft.spec.fixedDelay !== undefined && draft.unfinished > 0;
    if (!awaitsItsRun) draft.nextAt = draft.timetable(ledger).next(owedAfter(draft, ledger.now, before)) ?? null;
    saveTrigger(ledger, draft);
  });
}

export function* storeCalendar(
  ledger: Ledger,
  name: string,
  calendar: Calendar,
  ifExists: IfExists,
): Procedure<Outcome> {
  const stored = yield* ledger.entries.read(calendars.key(name), 'exclusive');
  if (stored && ifExists === 'error') throw alreadyExists('calendar', name);
  if (stored && ifExists === 'keep') return 'kept';
  if (stored && sameJson(stored.value, JSON.stringify(calendar))) return 'unchanged';

  calendars.put(ledger.entries, name, calendar);
  const before = stored && (tryDecode(stored.value) as Calendar | undefined);
  yield* eachTrigger(ledger, { calendar: name }, (trigger) => recompute(ledger, trigger, before));
  return stored ? 'replaced' : 'created';
}

export function* removeCalendar(ledger: Ledger, name: string): Procedure<boolean> {
  if (!(yield* ledger.entries.read(calendars.key(name), 'exclusive'))) return false;
  yield* ledger.flush();
  const [user] = yield* wait(ledger.store.findTriggers({ calendar: name, limit: 1 }, 'none'));
  if (user) {
    throw new SchedulerError(`The calendar ${quote(name)} is used by the trigger ${quote(formatKey(user.key))}.`, {
      code: 'CALENDAR_IN_USE',
      mend: 'Reschedule or remove its triggers first.',
    });
  }
  ledger.entries.remove(calendars.key(name));
  return true;
}
