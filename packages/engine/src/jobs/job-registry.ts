import type { StandardSchemaV1 } from '@standard-schema/spec';
import { checkName, quote, SchedulerError } from '#values';
import type { AnyClass, JobFunction, JobRunner } from './job.js';
import type { JobClass } from './job-factory.js';
import { callOf } from './job-method.js';

/** The job types that a scheduler can run, by name. Nothing else is ever run. */
export type JobRegistry = ReadonlyMap<string, JobRunner>;

function isClass(type: CallableFunction): type is AnyClass & CallableFunction {
  const prototype = (type as { prototype?: object }).prototype;
  return (prototype !== undefined && 'execute' in prototype) || /^class\b/.test(Function.prototype.toString.call(type));
}

function toRunner(name: string, type: unknown): JobRunner {
  if (typeof type === 'function') {
    const { schema } = type as { schema?: StandardSchemaV1 };
    if (!isClass(type)) return { schema, run: (context) => (type as JobFunction)(context) };
    return { schema, jobClass: type, run: (context, withInstance) => withInstance(type, callOf('execute', [context])) };
  }
  if (typeof (type as Partial<JobRunner> | undefined)?.run === 'function') return type as JobRunner;
  throw new SchedulerError(`The job type ${quote(name)} is ${quote(type)}.`, {
    code: 'INVALID_ARGUMENT',
    mend: 'Use a function, a class with an execute method, jobMethod(…) or threadJob(…).',
    field: `jobs.${name}`,
  });
}

export function toRegistry(jobs: object): JobRegistry {
  return new Map(Object.entries(jobs).map(([name, type]) => [checkName(name, 'job type'), toRunner(name, type)]));
}

export function jobClassesOf(registry: JobRegistry): JobClass[] {
  return [...registry.values()].flatMap(({ jobClass }) => jobClass ?? []) as JobClass[];
}
