import type { KeyId } from '#values';
import { encodeData, type JobDataMap, tryDecode } from '../definitions/job-data.js';
import type { KeyedTrigger } from '../definitions/trigger-keys.js';
import type { Procedure } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { addTriggers, type Needs } from './scheduling.js';
import type { StoringRules } from './storing-triggers.js';

/** What a run asks to be done in the commit that records its success. */
export interface Effects {
  /** A key that is undefined is removed. */
  savedData: JobDataMap | undefined;
  followUps: { job: KeyId; triggers: KeyedTrigger[] }[];
  /** The run's span, for its follow-ups to link to. */
  trace?: string | undefined;
}

export function withSavedData(job: JobRecord, changes: JobDataMap): JobRecord {
  return { ...job, savedData: encodeData({ ...tryDecode(job.savedData), ...changes }) };
}

export function needsOf({ followUps }: Effects): Needs[] {
  return followUps.map(({ job, triggers }) => ({ parents: [job], triggers }));
}

/** Its needs must be loaded, and the job locked if there is data to save. */
export function* applyEffects(ledger: Ledger, rules: StoringRules, key: KeyId, effects: Effects): Procedure<void> {
  const job = ledger.jobs.get(key);
  if (job && effects.savedData) ledger.jobs.put(withSavedData(job, effects.savedData));
  for (const { job: parent, triggers } of effects.followUps) {
    yield* addTriggers(ledger, { ...rules, trace: effects.trace }, parent, triggers, 'replace');
  }
}
