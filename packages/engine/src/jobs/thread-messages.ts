import type { MessagePort } from 'node:worker_threads';
import type { JobDataMap } from '../definitions/job-data.js';
import { describeError, describeResult, type RunError } from '../rules/run-notes.js';
import { isNonRetryable, type JobContext, NonRetryableError } from './job.js';

/** What the module of a `threadJob` is given. It needs no signal, because its thread is ended from outside. */
export type ThreadJobContext<Data = JobDataMap> = Omit<JobContext<Data>, 'signal' | 'scheduler'>;

export interface ThreadTask {
  moduleUrl: string;
  facts: Omit<ThreadJobContext<unknown>, 'log' | 'saveData' | 'followUp'>;
  logLevel: string;
  /** Takes each log line as it is written, so that a thread that is ended loses none. */
  logPort: MessagePort;
}

export interface ThreadSuccess {
  result: unknown;
  saves: object[];
  followUps: Parameters<JobContext['followUp']>[];
}

export type ThreadOutcome = ThreadSuccess | { error: PackedError };

/** Node's own copying between threads keeps neither an error's name nor its fields. */
export interface PackedError extends RunError {
  nonRetryable?: boolean;
  fields?: unknown;
}

export function packError(error: unknown): PackedError {
  const fields = error instanceof Error ? describeResult(Object.fromEntries(Object.entries(error))) : undefined;
  return { ...describeError(error), nonRetryable: isNonRetryable(error), fields };
}

export function unpackError({ message, nonRetryable, fields, cause, ...described }: PackedError): Error {
  const error = new (nonRetryable ? NonRetryableError : Error)(message);
  Object.assign(error, typeof fields === 'object' && fields, described, cause && { cause: unpackError(cause) });
  return error;
}
