import { codeOf, messageOf, SchedulerError, type ErrorCode } from '#values';

const FAULTS: readonly (readonly [sqliteCode: string, code: ErrorCode, problem: string, mend: string])[] = [
  ['SQLITE_BUSY', 'STORE_BUSY', 'is locked by another connection', 'End the transaction that holds it, or try again.'],
  ['SQLITE_NOTADB', 'STORE_CORRUPT', 'is not a SQLite database', 'Check the path. The file was left as it is.'],
  [
    'SQLITE_CORRUPT',
    'STORE_CORRUPT',
    'is damaged',
    "Restore a backup, or salvage it with the sqlite3 shell's .recover.",
  ],
  ['SQLITE_FULL', 'STORE_FAILED', 'cannot grow: the disk is full', 'Free some space. What was committed is safe.'],
  ['SQLITE_READONLY', 'STORE_FAILED', 'is read-only', 'Let this user write to the file and its folder.'],
  ['SQLITE_CANTOPEN', 'STORE_FAILED', 'cannot be opened', 'Let this user read and write the file and its folder.'],
  ['SQLITE_IOERR', 'STORE_FAILED', 'could not be read or written', 'Check the disk, its free space and any quota.'],
];

export function storeError(error: unknown, path: string): SchedulerError {
  if (error instanceof SchedulerError) return error;
  const sqliteCode = codeOf(error);
  const [, code = 'STORE_FAILED', problem = `failed: ${messageOf(error)}`, mend] =
    FAULTS.find(([prefix]) => sqliteCode.startsWith(prefix)) ?? [];
  return new SchedulerError(`The store at ${path} ${problem}.`, { code, mend, cause: error });
}

export function isBusy(error: unknown): error is SchedulerError {
  return error instanceof SchedulerError && codeOf(error.cause).startsWith('SQLITE_BUSY');
}
