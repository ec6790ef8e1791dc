import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JobDetail } from '../definitions/job-detail.js';
import type { AnyClass, JobContext, JobFunction, JobRunner, JobType } from './job.js';

/*
 * What the compiler works out from a scheduler's `jobs`.
 */

/** `JobFunction` types the context of a function written in place; `CallableFunction` admits one typed by hand. */
export type JobTypes = Record<string, JobFunction | CallableFunction | AnyClass | JobRunner<never>>;

/** Adds nothing to a valid type, since a second signature would leave a function's parameter untyped. */
export type CheckedJobType<Type> = Type extends JobType<never> ? unknown : JobType<never>;

export type CheckedJobTypes<Jobs> = { [Name in keyof Jobs]: CheckedJobType<Jobs[Name]> };

type DataSeenBy<Type> = Type extends { schema: StandardSchemaV1<infer Input, unknown> }
  ? Input
  : Type extends AnyClass<{ execute(context: JobContext<infer Data>): unknown }>
    ? Data
    : Type extends JobFunction<infer Data> | { run: (context: JobContext<infer Data>, withInstance: never) => unknown }
      ? Data
      : object;

type AnyObjectIfOpen<Data> = unknown extends Data ? object : string extends keyof Data ? object : Data;

/** The data that a job type must be given. */
export type DataOf<Type> = AnyObjectIfOpen<DataSeenBy<Type>>;

export type TypeName<Jobs> = keyof Jobs & string;

/** Always `Expected`, but the compiler infers `Given` from the value on the way. */
export type Noting<Given, Expected> = [Given] extends [unknown] ? NoInfer<Expected> : Given;

type SureKeys<Given> = { [Key in keyof Given]-?: undefined extends Given[Key] ? never : Key }[keyof Given];

/** Of a union, the members that the strings in `Given` leave possible. */
type Matching<Data, Given> = Data extends unknown
  ? { [Key in keyof Data & keyof Given]: Extract<Given[Key], string> extends Data[Key] ? never : Key }[keyof Data &
      keyof Given] extends never
    ? Data
    : never
  : never;

type Lacking<Data, Given> = Data extends unknown
  ? { [Key in keyof Data as Exclude<Key, SureKeys<Given>>]: Data[Key] }
  : never;

type Possible<Data, Given> = [Matching<Data, Given>] extends [never] ? Data : Matching<Data, Given>;

/** What a trigger must add to the data that its job was given. */
export type RestOf<Data, Given> =
  object extends Lacking<Possible<Data, Given>, Given> ? unknown : { data: Lacking<Possible<Data, Given>, Given> };

/** A job that may leave some of its data to its triggers. */
export type PartialJob<Jobs, Type extends TypeName<Jobs>> = JobDetail<Type, Partial<DataOf<Jobs[Type]>>>;

type ClassOf<Type> = Type extends AnyClass ? Type : Type extends { jobClass?: infer Class } ? Class : never;

/** Nothing can be injected as this, so the compiler prints it. A container's own JobFactory is not held to it. */
interface OneParameter {
  'injectingJobFactory passes one object, so a job class must have one constructor parameter': never;
}

type Needs<Class> = Class extends new (dependencies: infer Dependencies) => unknown
  ? (dependencies: [Dependencies] extends [never] ? unknown : Dependencies) => void
  : Class extends AnyClass
    ? (dependencies: OneParameter) => void
    : never;

/** Everything that the job classes ask for in their constructors. */
export type DependenciesOf<Jobs> = [Needs<ClassOf<Jobs[keyof Jobs]>>] extends [never]
  ? unknown
  : Needs<ClassOf<Jobs[keyof Jobs]>> extends (dependencies: infer All) => void
    ? All
    : unknown;
