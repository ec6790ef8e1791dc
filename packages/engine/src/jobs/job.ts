import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Logger } from 'pino';
import type { Key, KeyInput } from '#values';
import type { JobDataMap } from '../definitions/job-data.js';
import type { Trigger } from '../definitions/trigger.js';
import type { Scheduler } from '../scheduler.js';

/** What a job is told about the run that it is doing. */
export interface JobContext<Data = JobDataMap> {
  /** A private copy: the job's data, then its saved data, then the trigger's. */
  readonly data: Data;
  readonly job: Key;
  /** A fire from `triggerJob` has a trigger in the group `MANUAL`. */
  readonly trigger: Key;
  /** The same for every attempt at one fire, which makes it the key for idempotent work. */
  readonly fireId: string;
  readonly runId: number;
  /** 1, and one more after each failure or crash. */
  readonly attempt: number;
  readonly scheduledAt: Date;
  /** The scheduled time of the trigger's last fire that ran. */
  readonly previousScheduledAt: Date | null;
  /** How many times the misfire policy dropped just before this one. */
  readonly missed: number;
  /** Aborted by a timeout, `interrupt`, the end of a shutdown's drain, or the loss of the node's lease. */
  readonly signal: AbortSignal;
  readonly log: Logger;
  readonly scheduler: Scheduler;
  /** Keeps data for the job's later runs, if this one succeeds. Merged by top-level key; `undefined` removes one. */
  readonly saveData: (changes: object) => void;
  /** Gives a job a trigger, due at once by default, in the commit that records this run's success. */
  readonly followUp: (job: KeyInput, trigger?: Partial<Trigger>) => void;
}

/** A job as a class. The JobFactory makes an instance for each run. */
export interface Job<Data = JobDataMap> {
  execute(context: JobContext<Data>): unknown;
}

export type JobFunction<Data = JobDataMap> = (context: JobContext<Data>) => unknown;

export type AnyClass<Instance = object> = new (...dependencies: never[]) => Instance;

/** Makes an instance through the scheduler's JobFactory, lends it to `use`, and disposes of it afterwards. */
export type WithInstance = <Instance extends object>(
  jobClass: AnyClass<Instance>,
  use: (instance: Instance) => unknown,
) => Promise<unknown>;

/** A job type in the form that the engine runs, as made by `jobMethod` and `threadJob`. */
export interface JobRunner<Data = JobDataMap, Class extends AnyClass | undefined = AnyClass | undefined> {
  readonly jobClass?: Class;
  readonly schema?: StandardSchemaV1 | undefined;
  /** The most runs of the type that one node starts at once. */
  readonly concurrency?: number | undefined;
  readonly run: (context: JobContext<Data>, withInstance: WithInstance) => unknown;
  /** Called when a scheduler that has the type shuts down. */
  readonly close?: () => Promise<void>;
}

/** Any of these may have a Standard Schema for its data, as `schema`. */
export type JobType<Data = JobDataMap> = JobFunction<Data> | AnyClass<Job<Data>> | JobRunner<Data>;

/** Fails a fire for good, however many attempts it has left. */
export class NonRetryableError extends Error {
  override readonly name = 'NonRetryableError';
}

/** The name counts too, since the error may come from another copy of this package. */
export function isNonRetryable(error: unknown): boolean {
  try {
    return error instanceof NonRetryableError || (error instanceof Error && error.name === 'NonRetryableError');
  } catch {
    return false; // Anything can be thrown, even a value whose properties throw.
  }
}

/** Wraps every run. A run whose middleware does not call `next` is recorded as skipped. */
export type Middleware = (context: JobContext, next: () => Promise<unknown>) => unknown;
