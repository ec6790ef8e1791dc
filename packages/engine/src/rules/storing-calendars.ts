import type { Calendar } from '#schedule';
import { formatKey, quote, SchedulerError } from '#values';
import { sameJson } from '../definitions/job-data.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { goneBy, owedAfter } from './owed-times.js';
import { calendars } from './snapshot.js';
import { alreadyExists, type IfExists, type Outcome } from './storing-jobs.js';
import { TriggerDraft } from './trigger-draft.js';
import { eachTrigger, revise, saveTrigger } from './trigger-keeping.js';

/** A trigger that is left with no time stays, because the calendar may change again. */
function recompute(ledger: Ledger, trigger: TriggerRecord): void {
  const draft = new TriggerDraft(trigger);
  draft.notes.fault = undefined;
  revise(ledger, draft, () => {
    const { spec } = draft;
    // A dropped time that has passed is gone, but one that is only ever moved is owed until it fires.
    const drops = spec.onExcluded === undefined && spec.at === undefined;
    const after = drops ? goneBy(draft, ledger.now) : owedAfter(draft, spec);
    const awaitsItsRun = spec.fixedDelay !== undefined && draft.unfinished > 0;
    if (!awaitsItsRun) draft.nextAt = draft.timetable(ledger).next(after) ?? null;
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
  yield* eachTrigger(ledger, { calendar: name }, (trigger) => recompute(ledger, trigger));
  return stored ? 'replaced' : 'created';
}

export function* removeCalendar(ledger: Ledger, name: string): Procedure<boolean> {
  if (!(yield* ledger.entries.read(calendars.key(name), 'exclusive'))) return false;
  yield* ledger.flush();
  const [user] = yield* wait(ledger.store.findTriggers({ calendar: name, limit: 1 }));
  if (user) {
    throw new SchedulerError(`The calendar ${quote(name)} is used by the trigger ${quote(formatKey(user.key))}.`, {
      code: 'CALENDAR_IN_USE',
      mend: 'Reschedule or remove its triggers first.',
    });
  }
  ledger.entries.remove(calendars.key(name));
  return true;
}
