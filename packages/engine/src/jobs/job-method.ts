import { quote, SchedulerError } from '#values';
import type { JobDataMap } from '../definitions/job-data.js';
import type { AnyClass, JobContext, JobRunner } from './job.js';

type Method<Data = never> = (data: Data, context: never) => unknown;

type MethodName<Instance> = {
  [Name in keyof Instance & string]: Instance[Name] extends Method ? Name : never;
}[keyof Instance & string];

type ParameterOf<Fn> = Fn extends Method<infer Data> ? (unknown extends Data ? JobDataMap : Data) : never;

/** A job type that calls one method of a class, as `method(data, context)`, on an instance from the JobFactory. */
export function jobMethod<Class extends AnyClass, Name extends MethodName<InstanceType<Class>>>(
  jobClass: Class,
  name: Name,
): JobRunner<ParameterOf<InstanceType<Class>[Name]>, Class> {
  return { jobClass, run: (context, withInstance) => withInstance(jobClass, callOf(name, [context.data, context])) };
}

/** Looks the method up on the instance, because one that is written as a field is not on the prototype. */
export function callOf(name: string, parameters: [JobContext<unknown>] | [unknown, JobContext<unknown>]) {
  return (instance: object): unknown => {
    const method: unknown = Reflect.get(instance, name);
    if (typeof method === 'function') return Reflect.apply(method, instance, parameters);
    throw new SchedulerError(`The job class ${instance.constructor.name} has no method ${quote(name)}.`, {
      code: 'INVALID_ARGUMENT',
      mend: 'Add it, or name another with jobMethod.',
    });
  };
}
