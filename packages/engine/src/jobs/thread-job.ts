import { availableParallelism } from 'node:os';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ResourceLimits } from 'node:worker_threads';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import * as v from 'valibot';
import { quote, SchedulerError } from '#values';
import type { JobDataMap } from '../definitions/job-data.js';
import { fields, parseShape, wholeNumber } from '../definitions/shape.js';
import type { JobRunner } from './job.js';
import { ThreadPool } from './thread-pool.js';

export interface ThreadJobOptions {
  /** How many runs a node does at once. Other fires stay in the store meanwhile. One for each core by default. */
  threads?: number;
  /** Node's limits on each thread's memory. A run that goes over them fails alone. */
  resourceLimits?: ResourceLimits;
}

const optionsSchema = fields({
  schema: v.optional(v.custom<StandardSchemaV1>((input) => '~standard' in Object(input), 'Use a Standard Schema.')),
  threads: v.optional(wholeNumber(1, 1024)),
  resourceLimits: v.optional(v.record(v.string(), v.number('Use megabytes.'), 'Use { maxOldGenerationSizeMb: 512 }.')),
});

function readModuleUrl(module: unknown): string {
  const location = module instanceof URL ? module.href : module;
  if (typeof location === 'string' && location.startsWith('file:')) return location;
  if (typeof location === 'string' && isAbsolute(location)) return pathToFileURL(location).href;
  throw new SchedulerError(`threadJob needs a file URL or an absolute path, but it was given ${quote(location)}.`, {
    code: 'INVALID_ARGUMENT',
    mend: "Use new URL('./job.js', import.meta.url).",
    field: 'moduleUrl',
  });
}

/**
 * A job type that calls a module's default export in a worker thread, with a `ThreadJobContext`.
 * A timeout, an interrupt or the end of a shutdown's drain ends the thread, whatever its code is doing.
 */
export function threadJob<Schema extends StandardSchemaV1>(
  moduleUrl: URL | string,
  options: ThreadJobOptions & { schema: Schema },
): JobRunner<StandardSchemaV1.InferOutput<Schema>, undefined> & { schema: Schema };
export function threadJob<Data = JobDataMap>(
  moduleUrl: URL | string,
  options?: ThreadJobOptions,
): JobRunner<Data, undefined>;
export function threadJob(moduleUrl: URL | string, options: ThreadJobOptions = {}): JobRunner<unknown, undefined> {
  const { schema, threads = availableParallelism(), resourceLimits } = parseShape(optionsSchema, options, 'options');
  const pool = new ThreadPool({ moduleUrl: readModuleUrl(moduleUrl), threads, resourceLimits });
  return { schema, concurrency: threads, run: (context) => pool.run(context), close: () => pool.close() };
}
