import { STATUS_CODES } from 'node:http';
import { type ErrorCode, SchedulerError } from '#values';

/** An error as RFC 9457 has it, with the parts of a `SchedulerError`. */
export interface Problem {
  title: string;
  status: number;
  detail: string;
  code: ErrorCode | 'INTERNAL';
  field?: string | undefined;
}

/** An error that only HTTP has a word for. */
export class HttpError extends SchedulerError {
  constructor(
    readonly status: number,
    problem: string,
    details: ConstructorParameters<typeof SchedulerError>[1],
    readonly headers: Record<string, string> = {},
  ) {
    super(problem, details);
  }
}

/** Every other code is a fault in the request. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  CALENDAR_IN_USE: 409,
  NOT_RETRYABLE: 409,
  UNREADABLE_RECORD: 500,
  STORE_CORRUPT: 500,
  STORE_TOO_NEW: 500,
  STORE_BUSY: 503,
  STORE_FAILED: 503,
  STORE_NOT_FOUND: 503,
  SHUT_DOWN: 503,
};

function statusOf(error: SchedulerError): number {
  if (error instanceof HttpError) return error.status;
  // What is missing is named in the body, as a trigger's calendar is. The address itself is right.
  if (error.code === 'NOT_FOUND' && error.field !== undefined) return 400;
  return STATUSES[error.code] ?? 400;
}

/** Other errors may hold anything, so their text stays on the server. */
export function problemResponse(error: unknown): Response {
  const facts: Omit<Problem, 'title'> =
    error instanceof SchedulerError
      ? { status: statusOf(error), detail: error.message, code: error.code, field: error.field }
      : { status: 500, detail: 'The request failed. The cause is in the log of the server.', code: 'INTERNAL' };
  return Response.json({ title: STATUS_CODES[facts.status] ?? 'Error', ...facts } satisfies Problem, {
    status: facts.status,
    headers: { 'content-type': 'application/problem+json', ...(error instanceof HttpError && error.headers) },
  });
}

export function missing(what: string): never {
  throw new SchedulerError(`There is no ${what}.`, { code: 'NOT_FOUND' });
}
