import { isDeepStrictEqual } from 'node:util';
import type { JobDeclaration, JobRunner } from '#engine';
import { formatKey, parseKey, quote, SchedulerError } from '#values';
import type { ScheduledMethod } from './discovery.js';
import { readAsNest } from './nest-cron.js';
import { JOB_OPTIONS, type JobOptions } from './scheduled.js';

export interface MethodJob {
  method: ScheduledMethod;
  declaration: JobDeclaration;
}

/** The same error, saying which method it is about. */
export function aboutMethod({ label }: ScheduledMethod, error: unknown): unknown {
  if (!(error instanceof SchedulerError)) return error;
  const { problem, code, mend, field } = error;
  return new SchedulerError(`@Scheduled on ${label}: ${problem}`, { code, mend, field, cause: error });
}

function declare({ label, schedules }: ScheduledMethod): JobDeclaration {
  const job: Record<string, unknown> = {};
  const triggers = schedules.map((options) => {
    const trigger = { ...options };
    for (const option of JOB_OPTIONS) {
      const value = options[option];
      delete trigger[option];
      if (value === undefined) continue;
      if (option in job && !isDeepStrictEqual(job[option], value)) {
        throw new SchedulerError(`Two of them give the job a different ${option}.`, {
          code: 'INVALID_ARGUMENT',
          mend: 'Give it once.',
          field: option,
        });
      }
      job[option] = value;
    }
    return readAsNest(trigger);
  });
  const detail = { name: label, ...(job as JobOptions) };
  // Each job has a type of its own, named after it, so that `name` alone keeps it through a renaming of the method.
  return { ...detail, type: formatKey(parseKey(detail)), triggers };
}

export function toMethodJob(method: ScheduledMethod): MethodJob {
  try {
    return { method, declaration: declare(method) };
  } catch (error) {
    throw aboutMethod(method, error);
  }
}

/** The job types of the methods. `taken` are the names of the application's other types. */
export function typesOf(jobs: readonly MethodJob[], taken: readonly string[]): Record<string, JobRunner> {
  const holders = new Map(taken.map((type) => [type, "a job type in the module's jobs"]));
  for (const { method, declaration } of jobs) {
    const holder = `${method.label} (${method.place})`;
    const rival = holders.get(declaration.type);
    if (rival !== undefined) {
      throw new SchedulerError(`The name ${quote(declaration.type)} belongs to both ${rival} and ${holder}.`, {
        code: 'ALREADY_EXISTS',
        mend: 'Give one of them another, as in @Scheduled({ name, … }).',
        field: 'name',
      });
    }
    holders.set(declaration.type, holder);
  }
  return Object.fromEntries(jobs.map(({ method, declaration }) => [declaration.type, method.runner]));
}
