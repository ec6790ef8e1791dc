import { groupOf, joinKey, type Key, type KeyId, splitKey, placedUnder } from '#values';
import type { JobInput } from '../definitions/job-detail.js';
import { type KeyedTrigger, positionalName } from '../definitions/trigger-keys.js';
import { toDate } from '../reads/run-view.js';
import type { Procedure } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { requireJob } from './pausing.js';
import { removeTrigger } from './removing.js';
import { calendars, groupPauses, notFound } from './snapshot.js';
import { type IfExists, type Outcome, storeJob } from './storing-jobs.js';
import { createTrigger, storeOverTrigger, type StoringRules } from './storing-triggers.js';

export interface StoredTrigger {
  key: Key;
  outcome: Outcome;
  nextFireAt: Date | null;
}

/** What a call that adds did. */
export interface Stored {
  /** `created` when all of it is new; otherwise `replaced` if anything changed; otherwise `kept` or `unchanged`. */
  outcome: Outcome;
  job: Key;
  triggers: StoredTrigger[];
  /** The earliest among `triggers`. */
  nextFireAt: Date | null;
}

/** What a call is sure to lock. The calls in a batch load theirs together, in the order that avoids deadlocks. */
export interface Needs {
  /** Jobs that it may create or change. */
  jobs?: readonly KeyId[];
  /** Jobs that it adds triggers to. */
  parents?: readonly KeyId[];
  triggers?: readonly KeyedTrigger[];
}

/** Keys to lock. Every transaction takes them in this order. */
export interface Locks {
  entries: string[];
  jobs: KeyId[];
  parents: KeyId[];
  triggerKeys: KeyId[];
}

export function locksFor(needs: readonly Needs[]): Locks {
  const jobs = needs.flatMap((need) => need.jobs ?? []);
  const entries = jobs.map((job) => groupPauses.key(groupOf(job)));
  const triggerKeys: KeyId[] = [];
  for (const { triggers = [] } of needs) {
    for (const { key, fresh, input } of triggers) {
      if (!fresh) triggerKeys.push(key);
      if (input.spec.calendar !== undefined) entries.push(calendars.key(input.spec.calendar));
    }
  }
  return { entries, jobs, parents: needs.flatMap((need) => need.parents ?? []), triggerKeys };
}

export function* takeLocks(ledger: Ledger, { entries, jobs, parents, triggerKeys }: Locks): Procedure<void> {
  yield* ledger.entries.load(entries, 'shared');
  yield* ledger.loadJobsOfTriggers(parents, 'shared', jobs);
  yield* ledger.triggers.load(triggerKeys, 'exclusive');
}

export function loadNeeds(ledger: Ledger, needs: readonly Needs[]): Procedure<void> {
  return takeLocks(ledger, locksFor(needs));
}

function* storeTriggers(
  ledger: Ledger,
  rules: StoringRules,
  job: JobRecord,
  triggers: readonly KeyedTrigger[],
  ifExists: IfExists,
): Procedure<StoredTrigger[]> {
  const stored: StoredTrigger[] = [];
  try {
    for (const { key, fresh, input } of triggers) {
      if (fresh) ledger.triggers.hold(key, undefined);
      const existing = fresh
        ? undefined
        : (ledger.triggers.get(key) ?? (yield* ledger.triggers.read(key, 'exclusive')));
      if (!existing) createTrigger(ledger, rules, job, key, input);
      const outcome = existing ? yield* storeOverTrigger(ledger, rules, job, existing, input, ifExists) : 'created';
      const after = ledger.triggers.get(key);
      stored.push({
        key: splitKey(key),
        outcome,
        nextFireAt: after?.state === 'paused' ? null : toDate(after?.nextAt),
      });
    }
  } catch (error) {
    throw triggers.length > 1 ? placedUnder(`triggers[${stored.length}]`, error) : error;
  }
  return stored;
}

function summary(job: KeyId, outcomes: readonly Outcome[], triggers: StoredTrigger[]): Stored {
  const all = new Set([...outcomes, ...triggers.map(({ outcome }) => outcome)]);
  const [only = 'unchanged'] = all;
  let nextFireAt: Date | null = null;
  for (const trigger of triggers) {
    if (trigger.nextFireAt && (!nextFireAt || trigger.nextFireAt.getTime() < nextFireAt.getTime()))
      nextFireAt = trigger.nextFireAt;
  }
  return { outcome: all.size > 1 ? 'replaced' : only, job: splitKey(job), triggers, nextFireAt };
}

/** A list of unnamed triggers that has grown shorter must not leave its old tail firing. */
function* removeSurplus(ledger: Ledger, job: KeyId, triggers: readonly KeyedTrigger[]): Procedure<boolean> {
  const unnamed = triggers.filter(({ input }) => input.name === undefined).length;
  if (unnamed === 0) return false;
  for (let position = unnamed + 1; ; position++) {
    const key = joinKey(groupOf(job), positionalName(job, position));
    const named = triggers.some((trigger) => trigger.key === key);
    if (named || (yield* ledger.triggers.read(key, 'none'))?.job !== job) return position > unnamed + 1;
    yield* removeTrigger(ledger, key);
  }
}

/** Its needs must be loaded. A job that comes without triggers is durable. */
export function* scheduleJob(
  ledger: Ledger,
  rules: StoringRules,
  input: JobInput,
  triggers: readonly KeyedTrigger[],
  ifExists: IfExists,
): Procedure<Stored> {
  const outcomes = [yield* storeJob(ledger, rules.vetting, input, { ifExists, durable: triggers.length === 0 })];
  const job = yield* requireJob(ledger, input.key);
  if (triggers.length === 0 && outcomes[0] !== 'kept') rules.vetting.checkJobData(job);
  const stored = yield* storeTriggers(ledger, rules, job, triggers, ifExists);
  if (outcomes[0] === 'replaced') {
    for (const { input: trigger } of triggers) rules.vetting.checkRunData(job, trigger.data);
  }
  const replacing = ifExists === 'replace' && outcomes[0] !== 'created';
  if (replacing && (yield* removeSurplus(ledger, job.key, triggers))) outcomes.push('replaced');
  return summary(job.key, outcomes, stored);
}

/** Its needs must be loaded. */
export function* addTriggers(
  ledger: Ledger,
  rules: StoringRules,
  key: KeyId,
  triggers: readonly KeyedTrigger[],
  ifExists: IfExists,
): Procedure<Stored> {
  const job = ledger.jobs.get(key);
  if (!job) throw notFound('job', key);
  return summary(key, [], yield* storeTriggers(ledger, rules, job, triggers, ifExists));
}
