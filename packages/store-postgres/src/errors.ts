import { codeOf, messageOf, SchedulerError, type ErrorCode } from '#values';

export const UNIQUE_VIOLATION = '23505';
export const DEADLOCK = '40P01';
export const NOT_IN_TRANSACTION = '25P01';

const FAULTS: readonly (readonly [codes: RegExp, code: ErrorCode, mend: string])[] = [
  [/^(55P03|40P01|40001)$/, 'STORE_BUSY', 'Another transaction was in the way. Try again.'],
  [/^3D000$/, 'STORE_NOT_FOUND', 'Check the name of the database, or create it.'],
  [/^28/, 'STORE_FAILED', 'Check the user and the password.'],
  [/^42501$/, 'STORE_FAILED', 'Grant the user that right, or make it the owner of the schema.'],
  [/^25006$/, 'STORE_FAILED', 'Connect to the primary server, as a user who may write.'],
  [/^53100$/, 'STORE_FAILED', 'Free some space on the server. What was committed is safe.'],
  [/^XX00[12]$/, 'STORE_CORRUPT', 'Restore a backup.'],
  [/^(E[A-Z_]+|57P0.)$/, 'STORE_FAILED', 'Check that the server is running and can be reached.'],
];

/** A trigger was not as this node remembered it. The transaction starts over, without its locks and that memory. */
export class OutdatedMemory extends SchedulerError {
  constructor() {
    super('Another transaction has changed or locked the same triggers.', { code: 'STORE_BUSY', mend: 'Try again.' });
  }
}

/** `place` names the server and database, and never the password. */
export function storeError(error: unknown, place: string): SchedulerError {
  if (error instanceof SchedulerError) return error;
  const [, code = 'STORE_FAILED', mend] = FAULTS.find(([codes]) => codes.test(codeOf(error))) ?? [];
  // When every address of a host refuses, Node gives a code and no message.
  const problem = messageOf(error) || codeOf(error);
  return new SchedulerError(`The store at ${place} failed: ${problem}.`, { code, mend, cause: error });
}

/** PostgreSQL's code for an error that `storeError` made. */
export function sqlStateOf(error: unknown): string {
  return error instanceof SchedulerError ? codeOf(error.cause) : '';
}

/** The application has discarded a prepared statement, or a migration has changed what it gives. */
export const isStaleStatement = (state: unknown): boolean => state === '26000' || state === '0A000';
