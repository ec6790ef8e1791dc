import { hostname } from 'node:os';
import { type Logger, pino } from 'pino';
import * as v from 'valibot';
import { checkZone, hostZone } from '#schedule';
import { checkName, DAY, type Duration, parseMilliseconds, SchedulerError } from '#values';
import { type Clock, realTimers, systemClock, type Timers } from './clock.js';
import { duration, fields, parseShape, text, wholeNumber } from './definitions/shape.js';
import { injectingJobFactory, type JobFactory } from './jobs/job-factory.js';
import { type JobRegistry, toRegistry } from './jobs/job-registry.js';
import type { CheckedJobTypes, DependenciesOf } from './jobs/job-typing.js';
import type { HistoryOptions, Retention } from './rules/retention.js';
import type { JobStore } from './store/job-store.js';

export interface SchedulerSettings {
  store: JobStore;
  /** The most runs at once on this node. 100 by default. */
  concurrency?: number;
  /** For triggers that name no zone. The host's by default. */
  zone?: string;
  /** How long a node may be silent before another takes over its runs. 15 seconds by default. */
  lease?: Duration;
  history?: HistoryOptions;
  /** By default, warnings and errors go to standard output. */
  logger?: Logger;
  clock?: Clock;
  /** The node's name in runs and in `listNodes`. The host name and process id by default. */
  nodeId?: string;
}

/** Required once a job class asks for something. */
export type FactoryOption<Jobs> =
  object extends DependenciesOf<Jobs>
    ? { jobFactory?: JobFactory<unknown> }
    : { jobFactory: JobFactory<DependenciesOf<Jobs>> };

type JobOptions<Jobs> = { jobs: Jobs & NoInfer<CheckedJobTypes<Jobs>> } & NoInfer<FactoryOption<Jobs>>;

/** A client, which only manages the store, needs neither `jobs` nor `jobFactory`. */
export type SchedulerOptions<Jobs> = SchedulerSettings &
  (JobOptions<Jobs> | { jobs?: undefined; jobFactory?: JobFactory<unknown> });

export interface Config {
  store: JobStore;
  registry: JobRegistry;
  jobFactory: JobFactory<unknown>;
  concurrency: number;
  zone: string;
  lease: number;
  retention: Retention;
  log: Logger;
  clock: Clock;
  timers: Timers;
  nodeId: string;
}

function withMethod<T>(method: string, mend: string): v.GenericSchema<T> {
  return v.custom<T>((input) => typeof (Object(input) as Record<string, unknown>)[method] === 'function', mend);
}

const count = wholeNumber(0, Number.MAX_SAFE_INTEGER);

const optionsSchema = fields({
  store: withMethod<JobStore>('transact', "Use memoryStore(), sqliteStore('jobs.db') or postgresStore(url)."),
  jobs: v.optional(
    v.custom<object>(
      (input) => typeof input === 'object' && input !== null && !Array.isArray(input),
      'Use job types by name.',
    ),
    {},
  ),
  jobFactory: v.optional(withMethod<JobFactory<unknown>>('create', 'Use injectingJobFactory(dependencies).')),
  concurrency: v.optional(wholeNumber(1, 1_000_000), 100),
  zone: v.optional(text),
  lease: v.optional(duration, '15s'),
  history: v.optional(
    fields({
      maxAge: v.optional(duration, '7 days'),
      maxCount: v.optional(count, 1_000_000),
      failureMaxAge: v.optional(duration),
      failureMaxCount: v.optional(count, 100_000),
      keepPerJob: v.optional(wholeNumber(0, 10_000), 10),
    }),
    {},
  ),
  logger: v.optional(withMethod<Logger>('isLevelEnabled', 'Use a pino logger.')),
  clock: v.optional(withMethod<Clock>('now', 'Use manualClock(…), or an object with now().')),
  nodeId: v.optional(text),
});

const SHORTEST_LEASE = 100;

function readLease(lease: Duration): number {
  const milliseconds = parseMilliseconds(lease, 'lease');
  if (milliseconds >= SHORTEST_LEASE && milliseconds <= DAY) return milliseconds;
  throw new SchedulerError(`A lease of ${milliseconds} ms is out of range.`, {
    code: 'INVALID_ARGUMENT',
    mend: `Use from ${SHORTEST_LEASE} ms to a day, such as '15s'.`,
    field: 'lease',
  });
}

export function readOptions(input: unknown): Config {
  const { history, clock = systemClock, ...options } = parseShape(optionsSchema, input, 'scheduler');
  const maxAge = parseMilliseconds(history.maxAge, 'history.maxAge');
  const failureMaxAge = parseMilliseconds(history.failureMaxAge ?? Math.max(maxAge, 90 * DAY), 'history.failureMaxAge');
  return {
    store: options.store,
    registry: toRegistry(options.jobs),
    jobFactory: options.jobFactory ?? injectingJobFactory({}),
    concurrency: options.concurrency,
    zone: options.zone === undefined ? hostZone() : checkZone(options.zone, 'zone'),
    lease: readLease(options.lease),
    retention: { ...history, maxAge, failureMaxAge },
    log: options.logger ?? pino({ name: 'escapement', level: 'warn' }),
    clock,
    timers: clock.timers ?? realTimers(clock),
    nodeId: checkName(options.nodeId ?? `${hostname()}-${process.pid}`, 'nodeId'),
  };
}
