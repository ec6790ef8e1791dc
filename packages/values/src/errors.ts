export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_CRON'
  | 'INVALID_DATA'
  | 'INVALID_FILE'
  | 'INVALID_SCHEDULE'
  | 'INVALID_ZONE'
  | 'LIMIT_EXCEEDED'
  | 'NEVER_FIRES'
  | 'UNKNOWN_JOB_TYPE'
  | 'UNKNOWN_OPTION'
  | 'ALREADY_EXISTS'
  | 'NOT_FOUND'
  | 'UNAUTHORIZED'
  | 'FORBIDDEN'
  | 'CALENDAR_IN_USE'
  | 'NOT_RETRYABLE'
  | 'UNREADABLE_RECORD'
  | 'CRASHED'
  | 'SHUT_DOWN'
  | 'RUN_FINISHED'
  | 'TIMED_OUT'
  | 'INTERRUPTED'
  | 'LEASE_LOST'
  | 'STORE_BUSY'
  | 'STORE_CORRUPT'
  | 'STORE_FAILED'
  | 'STORE_NOT_FOUND'
  | 'STORE_TOO_NEW';

export interface ErrorDetails {
  code: ErrorCode;
  /** What the caller can do about it, as a sentence. */
  mend?: string | undefined;
  /** Where in the input the fault is, such as `triggers[0].cron`. */
  field?: string | undefined;
  cause?: unknown;
}

/** Every error that the scheduler raises. `message` is the problem followed by the mend. */
export class SchedulerError extends Error {
  override readonly name = 'SchedulerError';
  readonly code: ErrorCode;
  readonly problem: string;
  readonly mend: string | undefined;
  readonly field: string | undefined;

  constructor(problem: string, { code, mend, field, cause }: ErrorDetails) {
    super(mend === undefined ? problem : `${problem} ${mend}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.problem = problem;
    this.mend = mend;
    this.field = field;
  }
}

/** The same error, placed under `parent` in the input. */
export function placedUnder(parent: string, error: unknown): unknown {
  if (!(error instanceof SchedulerError) || error.code.startsWith('STORE_')) return error;
  const { problem, code, mend, cause } = error;
  const field = error.field === undefined ? parent : `${parent}.${error.field}`;
  return new SchedulerError(problem, { code, mend, cause, field });
}

/** Runs `read`, and places any fault that it finds under `parent` in the input. */
export function underField<T>(parent: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw placedUnder(parent, error);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code that Node or a database driver gave an error, or nothing. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}
