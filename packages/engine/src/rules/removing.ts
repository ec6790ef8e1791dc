import type { KeyId } from '#values';
import type { Procedure } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { eachPageOfGroup } from './pausing.js';
import { carriersOf, isCarrier } from './pending-fire.js';
import { groupPauses } from './snapshot.js';
import { TriggerDraft } from './trigger-draft.js';
import { dropTrigger, eachTrigger, lockTrigger } from './trigger-keeping.js';

function remove(ledger: Ledger, trigger: TriggerRecord): void {
  dropTrigger(ledger, trigger);
  if (!isCarrier(trigger.key)) ledger.notifyOfTrigger('trigger:removed', trigger);
}

/** Its waiting retries go with it. An attempt that is running goes on, and so does one that `retryRun` asked for. */
export function* removeTrigger(ledger: Ledger, key: KeyId): Procedure<boolean> {
  const trigger = yield* lockTrigger(ledger, key);
  if (!trigger) return false;
  remove(ledger, trigger);
  if (trigger.unfinished === 0) return true;
  yield* eachTrigger(ledger, { keys: carriersOf(key) }, (carrier) => {
    if (new TriggerDraft(carrier).notes.fire?.parentId !== null) remove(ledger, carrier);
  });
  return true;
}

function* removeLockedJobs(ledger: Ledger, jobs: KeyId[]): Procedure<void> {
  yield* eachTrigger(ledger, { jobs }, (trigger) => remove(ledger, trigger));
  for (const key of jobs) {
    ledger.jobs.remove(key);
    ledger.notifyOfJob('job:removed', key);
  }
}

export function* removeJob(ledger: Ledger, key: KeyId): Procedure<boolean> {
  if (!(yield* ledger.jobs.read(key, 'exclusive'))) return false;
  yield* removeLockedJobs(ledger, [key]);
  return true;
}

export function* removeGroup(ledger: Ledger, group: string): Procedure<boolean> {
  let found = (yield* ledger.entries.read(groupPauses.key(group), 'exclusive')) !== undefined;
  ledger.entries.remove(groupPauses.key(group));
  yield* eachPageOfGroup(ledger, group, (jobs) => {
    found = true;
    const keys = jobs.map((job) => job.key);
    return removeLockedJobs(ledger, keys);
  });
  return found;
}
