import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { messageOf, SchedulerError } from '#values';
import { Connection } from './connection.js';
import { storeError } from './errors.js';

export function notFound(path: string, reason: string): SchedulerError {
  return new SchedulerError(`There is no store at ${path}: ${reason}.`, {
    code: 'STORE_NOT_FOUND',
    mend: 'Check the path, or start the scheduler that creates the store.',
  });
}

/** SQLite says only "unable to open database file", or fails at the first write. */
function checkPath(path: string, mustExist: boolean): void {
  const refuse = (problem: string, mend: string, cause?: unknown): SchedulerError =>
    new SchedulerError(`The store at ${path} ${problem}.`, { code: 'STORE_FAILED', mend, cause });
  const folder = dirname(path);
  const exists = existsSync(path);
  if (!exists && mustExist) throw notFound(path, 'the file does not exist');
  if (!existsSync(folder)) throw refuse(`cannot be created: the folder ${folder} does not exist`, 'Create it first.');
  if (exists && statSync(path).isDirectory()) throw refuse('is a directory', "Name a file in it, such as 'jobs.db'.");
  try {
    accessSync(exists ? path : folder, constants.W_OK);
  } catch (error) {
    throw refuse(`is read-only (${messageOf(error)})`, 'Let this user write to the file and its folder.', error);
  }
}

/** Opens the file without reading or changing it. */
export function connect(path: string, mustExist: boolean): Connection {
  checkPath(path, mustExist);
  try {
    // With a timeout, SQLite would wait for locks by blocking the event loop.
    return new Connection(new Database(path, { timeout: 0, fileMustExist: mustExist }), path);
  } catch (error) {
    throw storeError(error, path);
  }
}

export function configure(connection: Connection): void {
  for (const setting of [
    'journal_mode = wal',
    'synchronous = full',
    // Without it, macOS acknowledges writes that are still in the drive's cache.
    'fullfsync = on',
    // The log is cut back to this after a long reader has made it grow.
    `journal_size_limit = ${32 * 1024 * 1024}`,
    'temp_store = memory',
    // Most commits walk the whole cache, so it is small. A large batch may still outgrow it without writing twice.
    'cache_size = -2000',
    'cache_spill = -32000',
  ]) {
    connection.run(`pragma ${setting}`);
  }
}
