import type { JobContext, JobDetail, Trigger } from '#engine';
import { SchedulerError } from '#values';

/** The options of `@Scheduled` that describe the job. The others describe its trigger. */
export const JOB_OPTIONS = [
  'name',
  'group',
  'description',
  'paused',
  'concurrency',
  'timeout',
  'retry',
  'recover',
] as const;

export type JobOptions = Partial<Pick<JobDetail, (typeof JOB_OPTIONS)[number]>>;

export type ScheduledOptions = Trigger & JobOptions;

type ScheduledDecorator = <Method extends (context: JobContext<never>) => unknown>(
  prototype: object,
  method: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

// Kept by prototype and name, not on the function, which another decorator may replace.
const schedules = new WeakMap<object, Map<string, ScheduledOptions[]>>();

/**
 * Makes a provider's method a stored job, named `Class.method` unless `name` is given. The method is passed the
 * JobContext. Each further `@Scheduled` on it adds a trigger.
 */
export function Scheduled(options: ScheduledOptions): ScheduledDecorator {
  return (prototype, method) => {
    if (typeof prototype !== 'object' || typeof method !== 'string') {
      throw new SchedulerError('@Scheduled is on something other than a named instance method.', {
        code: 'INVALID_ARGUMENT',
        mend: 'Put it on a method that is not static, and compile with experimentalDecorators.',
      });
    }
    if (typeof options !== 'object' || options === null) {
      throw new SchedulerError(`@Scheduled on ${prototype.constructor.name}.${method} was given no object.`, {
        code: 'INVALID_ARGUMENT',
        mend: "Write it like @Scheduled({ cron: '0 9 * * *' }).",
      });
    }
    const methods = schedules.get(prototype) ?? new Map<string, ScheduledOptions[]>();
    // Decorators are applied from the bottom up.
    schedules.set(prototype, methods.set(method, [options, ...(methods.get(method) ?? [])]));
  };
}

/** The scheduled methods of an instance or a prototype. An override takes over, whether or not it is decorated. */
export function schedulesOf(target: unknown): Map<string, ScheduledOptions[]> {
  if (typeof target !== 'object' || target === null) return new Map();
  const inherited = [...schedulesOf(Object.getPrototypeOf(target))];
  // An instance's own property is the same method, bound or spied on.
  const isPrototype = Object.hasOwn(target, 'constructor');
  const kept = inherited.filter(([method]) => !(isPrototype && Object.hasOwn(target, method)));
  return new Map([...kept, ...(schedules.get(target) ?? [])]);
}
