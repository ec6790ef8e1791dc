import { formatKey, groupOf, type KeyId, quote, SchedulerError, splitKey } from '#values';
import { type Amendment, overlay } from '../definitions/amendment.js';
import { sameAsWritten, tryDecode } from '../definitions/job-data.js';
import { type JobInput, type JobSpec, readJob } from '../definitions/job-detail.js';
import type { Procedure } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { refreshTriggersOf, requireJob, setJobPaused } from './pausing.js';
import { groupPauses } from './snapshot.js';
import { parseStored } from './stored-json.js';
import type { Vetting } from './vetting.js';

export type IfExists = 'error' | 'keep' | 'replace';
export type Outcome = 'created' | 'replaced' | 'unchanged' | 'kept';

export function alreadyExists(what: 'job' | 'trigger' | 'calendar', name: string): SchedulerError {
  return new SchedulerError(`The ${what} ${quote(name)} already exists.`, {
    code: 'ALREADY_EXISTS',
    mend: "Pass { ifExists: 'replace' } or { ifExists: 'keep' }, or use another name.",
    field: 'name',
  });
}

/** A pause belongs to the operator. A definition moves it only by saying something new about it. */
export function pauseToApply(storedDefinition: string, paused: boolean | undefined): boolean | undefined {
  return paused === (tryDecode(storedDefinition)?.paused === true) ? undefined : paused;
}

interface Placement {
  /** Whether the job is durable if it does not say. */
  durable: boolean;
  owner?: string | undefined;
}

/** The key must have been found free. */
export function* createJob(ledger: Ledger, vetting: Vetting, input: JobInput, placement: Placement): Procedure<void> {
  yield* vetting.checkType(ledger, input.type);
  const groupPause = yield* ledger.entries.read(groupPauses.key(groupOf(input.key)), 'shared');
  const job: JobRecord = {
    key: input.key,
    type: input.type,
    definition: input.definition,
    data: input.data,
    savedData: null,
    durable: input.durable ?? placement.durable,
    concurrency: input.concurrency,
    paused: input.paused ?? false,
    groupPaused: groupPause !== undefined,
    owner: placement.owner ?? null,
  };
  ledger.jobs.put(job);
  ledger.notifyOfJob('job:added', job.key);
}

/** The job keeps its pause and its saved data. It must be locked exclusively. */
export function* redefineJob(
  ledger: Ledger,
  vetting: Vetting,
  stored: JobRecord,
  input: JobInput,
  placement: Placement,
): Procedure<Outcome> {
  const durable = input.durable ?? (stored.durable || placement.durable);
  const owner = placement.owner ?? stored.owner;
  if (sameAsWritten(stored, input) && durable === stored.durable) {
    if (owner !== stored.owner) ledger.jobs.put({ ...stored, owner });
    return 'unchanged';
  }

  const { key, type, definition, data, concurrency } = input;
  if (type !== stored.type) yield* vetting.checkType(ledger, type);
  const savedData = tryDecode(stored.savedData) ? stored.savedData : null;
  ledger.jobs.put({ ...stored, type, definition, data, savedData, concurrency, durable, owner });
  ledger.notifyOfJob('job:changed', key);
  const mends = tryDecode(stored.definition) === undefined;
  const movesTriggers = type !== stored.type || (concurrency === null) !== (stored.concurrency === null);
  if (movesTriggers || mends || durable !== stored.durable) yield* refreshTriggersOf(ledger, [key], { mend: mends });
  if (concurrency !== null) ledger.stirredQueues.add(key);
  if (!durable) ledger.endangeredJobs.add(key);
  return 'replaced';
}

export function* storeJob(
  ledger: Ledger,
  vetting: Vetting,
  input: JobInput,
  { ifExists, durable }: { ifExists: IfExists; durable: boolean },
): Procedure<Outcome> {
  const stored = yield* ledger.jobs.read(input.key, 'exclusive');
  if (!stored) {
    yield* createJob(ledger, vetting, input, { durable });
    return 'created';
  }
  if (ifExists === 'error') throw alreadyExists('job', formatKey(input.key));
  if (ifExists === 'keep') return 'kept';
  const outcome = yield* redefineJob(ledger, vetting, stored, input, { durable });
  const paused = pauseToApply(stored.definition, input.paused);
  if (paused !== undefined) yield* setJobPaused(ledger, input.key, paused);
  return outcome;
}

export function* changeJob(ledger: Ledger, vetting: Vetting, key: KeyId, changes: Amendment): Procedure<void> {
  const stored = yield* requireJob(ledger, key);
  const spec = parseStored<JobSpec>(stored.definition, "job's definition");
  const input = readJob(overlay({ ...spec, ...splitKey(key), data: tryDecode(stored.data) }, changes));
  yield* redefineJob(ledger, vetting, stored, input, { durable: false });
  if (changes.paused !== undefined) yield* setJobPaused(ledger, key, changes.paused);
  vetting.checkJobData(yield* requireJob(ledger, key));
}
