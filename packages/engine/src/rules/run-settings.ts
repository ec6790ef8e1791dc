import { memoize } from '#values';
import { type JobSpec, retryDelay, type RetryPolicy, timeoutOf } from '../definitions/job-detail.js';
import { parseStored } from './stored-json.js';

/** What a job's definition says about each of its runs. */
export interface RunSettings {
  timeout: number | undefined;
  retry: RetryPolicy;
  recover: boolean;
}

/** Throws if the definition is damaged. Jobs of one kind share a definition, so it is read once for all of them. */
export const runSettingsOf = memoize(1000, (definition: string): RunSettings => {
  const spec = parseStored<JobSpec>(definition, "job's definition");
  const { retry = {}, recover = true } = spec;
  retryDelay(retry, 1);
  return { timeout: timeoutOf(spec), retry, recover };
});

/** The end of a run has to be recorded even if its job was damaged in the meantime. */
export function runSettingsOrDefaults(definition: string): RunSettings {
  try {
    return runSettingsOf(definition);
  } catch {
    return runSettingsOf('{}');
  }
}
