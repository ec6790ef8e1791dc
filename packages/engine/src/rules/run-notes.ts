import { inspect } from 'node:util';
import { type JobDataMap, tryDecode } from '../definitions/job-data.js';
import type { JobRecord, RunRecord } from '../store/records.js';

export interface RunError {
  name: string;
  message: string;
  code?: string;
  stack?: string;
  cause?: RunError;
}

/** What it takes to run a fire again once its trigger, and perhaps its job, have gone. */
export interface Replay {
  data: string | null;
  job?: JobRecord | undefined;
}

export interface RunNotes {
  result?: unknown;
  error?: RunError | undefined;
  retryAt?: number | undefined;
  /** The times that were dropped: in favour of this run or, on a `missed` or `skipped` run, in all. */
  missed?: number | undefined;
  missedUntil?: number | undefined;
  /** The count stopped short of `missedUntil`. */
  capped?: true | undefined;
  replay?: Replay | undefined;
}

export function readRunNotes({ notes }: RunRecord): RunNotes {
  return tryDecode(notes) ?? {};
}

export function replayOf(job: JobRecord | undefined, data: string | null): Replay {
  return { data, job: job?.durable ? undefined : job };
}

const LONGEST_RESULT = 64 * 1024;
const LONGEST_MESSAGE = 4 * 1024;
const LONGEST_STACK = 8 * 1024;
const MOST_CAUSES = 4;

/** The job's work is done, so a result that cannot be kept is noted rather than made a failure. */
export function describeResult(result: unknown): unknown {
  try {
    const json = JSON.stringify(result) as string | undefined;
    if (json === undefined) return undefined;
    return json.length > LONGEST_RESULT ? `[A result of ${json.length} characters was not kept.]` : JSON.parse(json);
  } catch {
    return '[A result that is not JSON was not kept.]';
  }
}

/** Anything can be thrown, even a value whose properties throw. */
export function describeError(error: unknown, depth = 0): RunError {
  try {
    const { name, message, code, stack, cause } = Object(error) as JobDataMap;
    const text = typeof message === 'string' ? message : typeof error === 'string' ? error : inspect(error);
    return {
      name: typeof name === 'string' ? name.slice(0, 200) : 'Error',
      message: text.slice(0, LONGEST_MESSAGE),
      ...(typeof code === 'string' && { code: code.slice(0, 200) }),
      ...(typeof stack === 'string' && { stack: stack.slice(0, LONGEST_STACK) }),
      ...(cause !== undefined && depth < MOST_CAUSES && { cause: describeError(cause, depth + 1) }),
    };
  } catch {
    return { name: 'Error', message: 'The job threw a value that cannot be read.' };
  }
}
