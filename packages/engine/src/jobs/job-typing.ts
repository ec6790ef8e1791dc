import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JobDetail } from '../definitions/job-detail.js';
import type { AnyClass, JobContext, JobFunction, JobRunner, JobType } from './job.js';

/*
 * What the compiler works out from a scheduler's `jobs`.
 */

/** `JobFunction` types the context of a function written in place; `CallableFunction` admits one typed by hand. */
export type JobTypes = Record<string, JobFunction | CallableFunction | AnyClass | JobRunner<never>>;

export type CheckedJobTypes<Jobs> = { [Name in keyof Jobs]: JobType<never> };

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

/** A job that holds all the data that its type needs. */
export type CompleteJob<Jobs, Type extends TypeName<Jobs>> = JobDetail<Type, DataOf<Jobs[Type]>> &
  (object extends DataOf<Jobs[Type]> ? unknown : { data: DataOf<Jobs[Type]> });

/** A job that may leave some of its data to its triggers. */
export type PartialJob<Jobs, Type extends TypeName<Jobs>> = JobDetail<Type, Partial<DataOf<Jobs[Type]>>>;

type ClassOf<Type> = Type extends AnyClass ? Type : Type extends { jobClass?: infer Class } ? Class : never;

type Needs<Class> = Class extends new (dependencies: infer Dependencies, ...others: never[]) => unknown
  ? (dependencies: Dependencies) => void
  : never;

/** Everything that the job classes ask for in their constructors. */
export type DependenciesOf<Jobs> = [Needs<ClassOf<Jobs[keyof Jobs]>>] extends [never]
  ? unknown
  : Needs<ClassOf<Jobs[keyof Jobs]>> extends (dependencies: infer All) => void
    ? All
    : unknown;
