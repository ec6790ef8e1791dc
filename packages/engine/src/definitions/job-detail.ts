import * as v from 'valibot';
import {
  checkName,
  type Duration,
  HOUR,
  type KeyId,
  parseKey,
  parseMilliseconds,
  SchedulerError,
  SECOND,
} from '#values';
import { encodeData, type Written } from './job-data.js';
import { description, duration, fields, flag, parseShape, text, wholeNumber } from './shape.js';

export interface RetryPolicy {
  /** How many attempts a fire gets, the first included. */
  attempts?: number;
  /** The wait before each retry. By default it starts at a second and doubles, up to an hour. */
  backoff?: Duration | { initial?: Duration; factor?: number; max?: Duration };
}

export interface JobSettings {
  description?: string;
  /** A durable job stays when it has no trigger left. */
  durable?: boolean;
  paused?: boolean;
  /** The most runs at once, across all its triggers and all nodes. */
  concurrency?: number;
  timeout?: Duration;
  retry?: RetryPolicy;
  /** Whether a run is repeated when its node dies. True by default. */
  recover?: boolean;
}

/** What to run. Triggers say when. */
export interface JobDetail<Type extends string = string, Data = object> extends JobSettings {
  name: string;
  group?: string;
  /** A key of the scheduler's `jobs`. */
  type: Type;
  data?: Data;
}

/** What is left out stays, and `null` puts a default back. `data` is replaced as a whole. */
export type JobChanges<Type extends string = string> = {
  [Field in keyof JobSettings]?: JobSettings[Field] | null;
} & { type?: Type; data?: object | null };

/** The part of a job that its record keeps as `definition`. */
export type JobSpec = JobSettings & { type: string };

const growingBackoff = fields({
  initial: v.optional(duration),
  factor: v.optional(v.pipe(v.number('Use a number.'), v.minValue(1, 'Use 1 or more.'), v.finite('Use a number.'))),
  max: v.optional(duration),
});

export const jobDetailSchema = fields({
  name: text,
  group: v.optional(text),
  type: text,
  description: v.optional(description),
  data: v.optional(v.unknown()),
  durable: v.optional(flag),
  paused: v.optional(flag),
  concurrency: v.optional(wholeNumber(1, 1_000_000)),
  timeout: v.optional(duration),
  retry: v.optional(
    fields({
      attempts: v.optional(wholeNumber(1, 1_000_000)),
      backoff: v.optional(v.union([duration, growingBackoff], 'Use a duration, or { initial, factor, max }.')),
    }),
  ),
  recover: v.optional(flag),
});

/** A checked job, detached from the caller's objects. */
export interface JobInput extends Written {
  key: KeyId;
  type: string;
  durable: boolean | undefined;
  paused: boolean | undefined;
  concurrency: number | null;
}

export function readJob(job: unknown): JobInput {
  const { name, group, data, ...spec } = parseShape(jobDetailSchema, job, 'job');
  timeoutOf(spec);
  if (spec.retry) retryDelay(spec.retry, 1);
  return {
    key: parseKey({ name, group }),
    type: checkName(spec.type, 'type'),
    definition: JSON.stringify(spec),
    data: encodeData(data),
    durable: spec.durable,
    paused: spec.paused,
    concurrency: spec.concurrency ?? null,
  };
}

export function timeoutOf({ timeout }: JobSettings): number | undefined {
  if (timeout === undefined) return undefined;
  const milliseconds = parseMilliseconds(timeout, 'timeout');
  if (milliseconds > 0) return milliseconds;
  throw new SchedulerError('A timeout of 0 would stop every run.', {
    code: 'INVALID_ARGUMENT',
    mend: 'Leave it out for no limit.',
    field: 'timeout',
  });
}

/** How long a fire waits after it has failed `failures` times. */
export function retryDelay({ backoff = {} }: RetryPolicy, failures: number): number {
  if (typeof backoff !== 'object') return parseMilliseconds(backoff, 'retry.backoff');
  const initial = parseMilliseconds(backoff.initial ?? SECOND, 'retry.backoff.initial');
  const max = parseMilliseconds(backoff.max ?? Math.max(initial, HOUR), 'retry.backoff.max');
  return initial === 0 ? 0 : Math.round(Math.min(max, initial * (backoff.factor ?? 2) ** (failures - 1)));
}
