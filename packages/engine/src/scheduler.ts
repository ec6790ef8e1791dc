import type { Calendar } from '#schedule';
import type { Duration, KeyInput } from '#values';
import type { SyncOptions } from './definitions/declarations.js';
import type { JobChanges, JobDetail } from './definitions/job-detail.js';
import type { Trigger, TriggerChanges } from './definitions/trigger.js';
import type { EventName, Listener } from './events/event-types.js';
import type { Middleware } from './jobs/job.js';
import type { DataOf, JobTypes, Noting, PartialJob, RestOf, TypeName } from './jobs/job-typing.js';
import type { JobActivity } from './reads/activity.js';
import type { Explanation } from './reads/explain.js';
import type { GroupInfo } from './reads/groups.js';
import type { JobInfo } from './reads/job-view.js';
import type { CalendarInfo, JobFilter, NodeFilter, NodeInfo, RunFilter, TriggerFilter } from './reads/lists.js';
import type { Page, PageQuery } from './reads/paging.js';
import type { RunCount, RunCountQuery } from './reads/run-counts.js';
import type { Run } from './reads/run-view.js';
import type { Status } from './reads/status.js';
import type { TriggerInfo } from './reads/trigger-view.js';
import type { UpcomingFire, UpcomingQuery } from './reads/upcoming.js';
import type { ResumeOptions } from './rules/pausing.js';
import type { Stored } from './rules/scheduling.js';
import type { IfExists, Outcome } from './rules/storing-jobs.js';
import type { SyncResult } from './rules/syncing.js';
import type { Health } from './runtime/node.js';

/**
 * The job types of a scheduler that was not told them: any name, with any data. It must admit every job type,
 * because the compiler first tries `jobs` against it when one is a function whose parameter is still to be typed.
 */
export type AnyJobs = JobTypes;

export interface AddOptions {
  /** `error` by default. Replacing with what is already stored changes nothing. */
  ifExists?: IfExists;
}

type OneOrMore<T> = T | readonly T[];
type TriggerFor<Jobs, Type extends keyof Jobs> = Trigger<Partial<DataOf<Jobs[Type]>>>;
type Result<T, Synchronous> = Synchronous extends true ? T : Promise<T>;

/** Nothing is inferred for an entry in a list, so this asks only that a job with data missing has triggers with some. */
type DataSomewhere<Data> = object extends Data ? unknown : { data: Data } | { triggers?: readonly { data: object }[] };

export type JobDeclaration<Jobs = AnyJobs> = {
  [Type in TypeName<Jobs>]: PartialJob<Jobs, Type> & {
    triggers?: readonly TriggerFor<Jobs, Type>[];
  } & DataSomewhere<DataOf<Jobs[Type]>>;
}[TypeName<Jobs>];

export interface Declaration<Jobs = AnyJobs> {
  jobs?: readonly JobDeclaration<Jobs>[];
  calendars?: Record<string, Calendar>;
}

/** The calls that can also be made inside a transaction of the caller's. Each stores all of its input or none. */
export interface Transactional<Jobs = AnyJobs, Synchronous extends boolean = false> {
  /** Adds a durable job, with no trigger yet. */
  addJob<Type extends TypeName<Jobs>>(job: PartialJob<Jobs, Type>, options?: AddOptions): Result<Stored, Synchronous>;

  /** Adds a job with its triggers, which give the data that it leaves out. The first unnamed one takes its key. */
  scheduleJob<Type extends TypeName<Jobs>, const Given = object>(
    job: JobDetail<Type, Noting<Given, Partial<DataOf<Jobs[Type]>>>>,
    triggers: NoInfer<OneOrMore<TriggerFor<Jobs, Type> & RestOf<DataOf<Jobs[Type]>, Given>>>,
    options?: AddOptions,
  ): Result<Stored, Synchronous>;

  /** Gives a stored job more triggers. An unnamed one gets a made-up name. */
  addTrigger(job: KeyInput, triggers: OneOrMore<Trigger>, options?: AddOptions): Result<Stored, Synchronous>;
  /** Replacing a calendar moves the next fire of every trigger that uses it. */
  addCalendar(name: string, calendar: Calendar, options?: AddOptions): Result<{ outcome: Outcome }, Synchronous>;

  /** Removes a job with its triggers and waiting retries. False if there was none. */
  deleteJob(job: KeyInput): Result<boolean, Synchronous>;
  unscheduleJob(trigger: KeyInput): Result<boolean, Synchronous>;
  deleteGroup(group: string): Result<boolean, Synchronous>;
  deleteCalendar(name: string): Result<boolean, Synchronous>;

  /** Runs a job once, ahead of other due fires, even if it is paused. */
  triggerJob(job: KeyInput, data?: object): Result<{ fireId: string }, Synchronous>;
}

export interface Changing<Jobs = AnyJobs> {
  updateJob(job: KeyInput, changes: JobChanges<TypeName<Jobs>>): Promise<JobInfo>;
  /** A new schedule replaces the old one whole. Other fields that are not given stay. */
  rescheduleJob(trigger: KeyInput, changes: TriggerChanges): Promise<TriggerInfo>;
  /** Runs a fire again whose last attempt did not succeed, with the same `fireId` and data. */
  retryRun(runId: number): Promise<{ fireId: string }>;

  pauseJob(job: KeyInput): Promise<void>;
  pauseTrigger(trigger: KeyInput): Promise<void>;
  /** Pauses a group of jobs, those that are added to it later included. */
  pauseGroup(group: string): Promise<void>;
  pauseAll(): Promise<void>;
  /** Each resume lifts only the pause of its own kind. */
  resumeJob(job: KeyInput, options?: ResumeOptions): Promise<void>;
  resumeTrigger(trigger: KeyInput, options?: ResumeOptions): Promise<void>;
  resumeGroup(group: string, options?: ResumeOptions): Promise<void>;
  resumeAll(options?: ResumeOptions): Promise<void>;
}

export interface Reading {
  getJob(job: KeyInput): Promise<JobInfo | undefined>;
  getTrigger(trigger: KeyInput): Promise<TriggerInfo | undefined>;
  getCalendar(name: string): Promise<Calendar | undefined>;
  getRun(runId: number): Promise<Run | undefined>;
  listJobs(filter?: JobFilter): Promise<Page<JobInfo>>;
  listTriggers(filter?: TriggerFilter): Promise<Page<TriggerInfo>>;
  listCalendars(query?: PageQuery): Promise<Page<CalendarInfo>>;
  /** Newest first. */
  listRuns(filter?: RunFilter): Promise<Page<Run>>;
  listNodes(filter?: NodeFilter): Promise<Page<NodeInfo>>;
  /** The groups that have a job or a pause. */
  listGroups(query?: PageQuery): Promise<Page<GroupInfo>>;
  /** What fires next, or with `late` what should have started by now. Soonest first. */
  listUpcoming(query?: UpcomingQuery): Promise<UpcomingFire[]>;
  /** Runs by status in each of the last periods, oldest first. */
  countRuns(query?: RunCountQuery): Promise<RunCount[]>;
  /** The first triggers and the latest runs of each job, in one read. */
  getActivity(jobs: readonly KeyInput[]): Promise<JobActivity[]>;
  getStatus(): Promise<Status>;
  explain(job: KeyInput): Promise<Explanation>;
}

/** The part of a better-sqlite3 `Database` that tells it from other transactions. */
export interface SynchronousTransaction {
  readonly inTransaction: boolean;
  prepare(sql: string): unknown;
}

export interface Scheduler<Jobs = AnyJobs> extends Transactional<Jobs>, Changing<Jobs>, Reading, AsyncDisposable {
  /** Nothing runs before this. A scheduler that is never started is a client of the store. */
  start(): Promise<void>;
  /** Starts no more runs until `start` is called again. */
  standby(): Promise<void>;
  /** Waits for runs to end, aborts those that outlast `timeout` (30 seconds), and closes the store. */
  shutdown(options?: { timeout?: Duration }): Promise<void>;
  health(): Health;

  /** Declares jobs and calendars at start-up, without resetting their schedules or undoing an operator's changes. */
  sync(declaration: Declaration<Jobs>, options?: SyncOptions): Promise<SyncResult>;
  /** Aborts the signal of a job's runs, or of one run, on whichever node. False if nothing was running. */
  interrupt(target: KeyInput | { runId: number }): Promise<boolean>;

  /** Returns a function that removes the listener. */
  on<Name extends EventName>(event: Name, listener: Listener<Name>): () => void;
  /** The first middleware added is the outermost. Returns a function that removes it. */
  use(middleware: Middleware): () => void;

  /** The calls commit or roll back with the caller's transaction: better-sqlite3's, a `pg` client's or Kysely's. */
  within(transaction: SynchronousTransaction): Transactional<Jobs, true>;
  within(transaction: object): Transactional<Jobs>;
}
