import { type KeyId, messageOf, splitKey } from '#values';
import type { TriggerQuery } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import { EntryKind } from './entries.js';
import type { Ledger } from './ledger.js';
import { isCarrier, userKey } from './pending-fire.js';
import { notFound } from './snapshot.js';
import type { TriggerDraft } from './trigger-draft.js';

const PAGE = 1000;

/** The last record of each declared trigger that has finished, so that declaring it again does not start it over. */
export const finishedTriggers = new EntryKind<TriggerRecord>('finished');

/** The trigger's job must be loaded. */
export function saveTrigger(ledger: Ledger, draft: TriggerDraft): void {
  const job = ledger.jobs.get(draft.record.job);
  ledger.triggers.put(draft.toRecord(job, ledger.now));
  if (job && job.concurrency !== null) ledger.stirredQueues.add(job.key);
}

export function dropTrigger(ledger: Ledger, { key, job: jobKey }: TriggerRecord): void {
  const job = ledger.jobs.get(jobKey);
  ledger.triggers.remove(key);
  if (job && job.concurrency !== null) ledger.stirredQueues.add(jobKey);
  if (job && !job.durable) ledger.endangeredJobs.add(jobKey);
}

/** A trigger goes when its last fire is finished. */
export function saveOrComplete(ledger: Ledger, draft: TriggerDraft): void {
  if (!draft.spent) return saveTrigger(ledger, draft);
  dropTrigger(ledger, draft.record);
  if (draft.notes.owner !== undefined)
    finishedTriggers.put(ledger.entries, draft.key, draft.toRecord(undefined, ledger.now));
  if (!isCarrier(draft.key)) ledger.notifyOfTrigger('trigger:completed', draft.record);
}

/** Takes a trigger that cannot be read out of the way of the others. Resuming or replacing it brings it back. */
export function setAside(ledger: Ledger, draft: TriggerDraft, error: unknown): void {
  draft.notes.fault = messageOf(error);
  saveTrigger(ledger, draft);
  ledger.notify('trigger:error', () => ({
    trigger: splitKey(userKey(draft.key)),
    job: splitKey(draft.record.job),
    error,
  }));
}

/** Runs `change`, which saves the draft. A damaged trigger is set aside instead of failing the transaction. */
export function revise(ledger: Ledger, draft: TriggerDraft, change: () => void): void {
  try {
    change();
  } catch (error) {
    setAside(ledger, draft, error);
  }
}

/**
 * Locks each trigger that the query finds, a page at a time, with its job and calendar loaded.
 * The caller's own locks must keep other triggers from joining them.
 */
export function* eachTrigger(
  ledger: Ledger,
  query: Omit<TriggerQuery, 'limit' | 'after'>,
  visit: (trigger: TriggerRecord) => void,
): Procedure<void> {
  let page: TriggerRecord[] = [];
  do {
    yield* ledger.flush();
    ledger.triggers.forget(page);
    page = yield* wait(ledger.store.findTriggers({ ...query, after: page.at(-1), limit: PAGE }));
    ledger.triggers.adoptAll(page, 'none');
    yield* ledger.loadJobsOfTriggers(
      page.map((trigger) => trigger.job),
      'none',
    );
    // Only now, and by key, since that is the order in which the end of a run locks them.
    yield* ledger.triggers.load(
      page.map((trigger) => trigger.key),
      'exclusive',
    );
    const locked = page.flatMap(({ key, id }) => {
      const trigger = ledger.triggers.get(key);
      return trigger?.id === id && (query.calendar ?? trigger.calendar) === trigger.calendar ? trigger : [];
    });
    yield* ledger.loadCalendarsOf(locked);
    locked.forEach(visit);
  } while (page.length === PAGE);
}

/** Locks a trigger after its job, which is the order that every transaction keeps. */
export function* lockTrigger(ledger: Ledger, key: KeyId): Procedure<TriggerRecord | undefined> {
  const seen = yield* ledger.triggers.read(key, 'none');
  if (!seen) return undefined;
  yield* ledger.loadJobsOfTriggers([seen.job], 'shared');
  const trigger = yield* ledger.triggers.read(key, 'exclusive');
  return trigger && trigger.job !== seen.job ? yield* lockTrigger(ledger, key) : trigger;
}

export function* requireTrigger(ledger: Ledger, key: KeyId): Procedure<TriggerRecord> {
  const trigger = yield* lockTrigger(ledger, key);
  if (!trigger) throw notFound('trigger', key);
  return trigger;
}
