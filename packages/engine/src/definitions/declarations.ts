import * as v from 'valibot';
import type { Calendar } from '#schedule';
import {
  checkName,
  formatKey,
  type KeyId,
  type KeyInput,
  parseKey,
  placedUnder,
  quote,
  SchedulerError,
  underField,
} from '#values';
import { readCalendar } from './calendar.js';
import { type JobInput, readJob } from './job-detail.js';
import { fields, flag, formatPath, parseShape, text } from './shape.js';
import { type KeyedTrigger, keysByPosition } from './trigger-keys.js';
import { readTrigger } from './trigger.js';

const DEFAULT_OWNER = 'default';

export interface SyncOptions {
  /** Who declares. Each owner's declarations are compared with, and can remove, only its own. */
  owner?: string;
  /** Applies the valid jobs and calendars, and reports the others in `invalid`. By default one fault refuses all. */
  skipInvalid?: boolean;
  /** Entries that are left as they are, though they are not in this declaration. `all` removes nothing. */
  keep?: 'all' | { jobs?: readonly KeyInput[]; calendars?: readonly string[] };
}

export interface DeclaredJob {
  /** Where it is in the declaration, as in `jobs[3]`. */
  field: string;
  job: JobInput;
  triggers: KeyedTrigger[];
}

export interface DeclarationInput {
  owner: string;
  skipInvalid: boolean;
  jobs: DeclaredJob[];
  calendars: Map<string, Calendar>;
  invalid: SchedulerError[];
  keptJobs: Set<KeyId>;
  keptCalendars: Set<string>;
  /** An invalid job has no readable key, so it could be any of those that seem to be gone. */
  keepsAll: boolean;
}

const declarationSchema = fields({
  jobs: v.optional(v.array(v.unknown(), 'Use a list of jobs.'), []),
  calendars: v.optional(
    v.custom<object>(
      (input) => typeof input === 'object' && input !== null && !Array.isArray(input),
      'Use calendars by name.',
    ),
    {},
  ),
});

const optionsSchema = fields({
  owner: v.optional(text, DEFAULT_OWNER),
  skipInvalid: v.optional(flag, false),
  keep: v.optional(
    v.union(
      [
        v.literal('all'),
        fields({ jobs: v.optional(v.array(v.unknown()), []), calendars: v.optional(v.array(text), []) }),
      ],
      "Use 'all', or { jobs, calendars }.",
    ),
    {},
  ),
});

const entrySchema = v.looseObject(
  { triggers: v.optional(v.array(v.unknown(), 'Use a list of triggers.'), []) },
  'Use an object.',
);

function declaredTwice(what: string, key: KeyId, field: string): SchedulerError {
  return new SchedulerError(`The ${what} ${quote(formatKey(key))} is declared twice.`, {
    code: 'ALREADY_EXISTS',
    mend: 'Give each its own name.',
    field,
  });
}

function readEntry(entry: unknown, jobKeys: Set<KeyId>, triggerKeys: Set<KeyId>): Omit<DeclaredJob, 'field'> {
  const { triggers: list, ...detail } = parseShape(entrySchema, entry, 'job');
  const job = readJob(detail);
  const inputs = list.map((trigger, index) => underField(`triggers[${index}]`, () => readTrigger(trigger)));
  const triggers = keysByPosition(job.key, inputs);
  if (jobKeys.has(job.key)) throw declaredTwice('job', job.key, 'name');
  jobKeys.add(job.key);
  for (const [index, { key }] of triggers.entries()) {
    if (triggerKeys.has(key)) throw declaredTwice('trigger', key, `triggers[${index}].name`);
    triggerKeys.add(key);
  }
  return { job, triggers };
}

export function calendarField(name: string): string {
  return formatPath(['calendars', name]);
}

export function readDeclaration(declaration: unknown, options: unknown): DeclarationInput {
  const { jobs, calendars } = parseShape(declarationSchema, declaration, 'declaration');
  const { owner, skipInvalid, keep } = parseShape(optionsSchema, options ?? {}, 'options');
  const input: DeclarationInput = {
    owner: checkName(owner, 'owner'),
    skipInvalid,
    jobs: [],
    calendars: new Map(),
    invalid: [],
    keptJobs: new Set(keep === 'all' ? [] : keep.jobs.map((key) => parseKey(key as KeyInput))),
    keptCalendars: new Set(keep === 'all' ? [] : keep.calendars),
    keepsAll: keep === 'all',
  };
  const reject = (field: string, error: unknown): void => {
    const placed = placedUnder(field, error);
    if (!skipInvalid || !(placed instanceof SchedulerError)) throw placed;
    input.invalid.push(placed);
  };

  for (const [name, calendar] of Object.entries(calendars)) {
    try {
      input.calendars.set(checkName(name, 'name'), readCalendar(calendar));
    } catch (error) {
      reject(calendarField(name), error);
      input.keptCalendars.add(name);
    }
  }
  const [jobKeys, triggerKeys] = [new Set<KeyId>(), new Set<KeyId>()];
  for (const [index, entry] of jobs.entries()) {
    const field = `jobs[${index}]`;
    try {
      input.jobs.push({ field, ...readEntry(entry, jobKeys, triggerKeys) });
    } catch (error) {
      reject(field, error);
      const key = keyIfCertain(entry, error as SchedulerError);
      if (key === undefined) input.keepsAll = true;
      else input.keptJobs.add(key);
    }
  }
  return input;
}

function keyIfCertain(entry: unknown, { code, field = '' }: SchedulerError): KeyId | undefined {
  // An option of the job's that is not known may be its group, misspelt.
  if (code === 'UNKNOWN_OPTION' && !/[.[]/.test(field)) return undefined;
  try {
    return typeof entry === 'object' ? parseKey(entry as KeyInput) : undefined;
  } catch {
    return undefined;
  }
}
