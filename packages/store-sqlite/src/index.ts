import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { JobStore } from '#engine';
import { checkOptions, SharedResource } from '#store-sql';
import { parseMilliseconds, quote, SchedulerError, type Duration } from '#values';
import { watchCommits } from './commit-watch.js';
import { Joiner } from './join.js';
import { SqliteFile } from './sqlite-file.js';

export interface SqliteStoreOptions {
  /** Fails with `STORE_NOT_FOUND` rather than create the file or the tables. */
  mustExist?: boolean | undefined;
  /** How long a call waits for another connection's write lock before it fails with `STORE_BUSY`. 30 s by default. */
  busyTimeout?: Duration | undefined;
}

function absolutePath(path: unknown): string {
  if (path instanceof URL && path.protocol === 'file:') return fileURLToPath(path);
  if (typeof path === 'string' && path.trim() !== '' && path !== ':memory:') return resolve(path);
  throw new SchedulerError(`The SQLite store needs the path of a file, but it was given ${quote(path)}.`, {
    code: 'INVALID_ARGUMENT',
    mend: "Use a path like 'jobs.db', or memoryStore() to keep nothing on disk.",
    field: 'path',
  });
}

/**
 * Keeps jobs in a SQLite file, which may also hold the application's own tables and be shared by processes on one
 * machine. The file is put in WAL mode, so it must not be on a network drive.
 */
export function sqliteStore(path: string | URL, options: SqliteStoreOptions = {}): JobStore {
  checkOptions(options, { mustExist: 'boolean', busyTimeout: 'duration' });
  const watchers = new Set<() => void>();
  const settings = {
    path: absolutePath(path),
    mustExist: options.mustExist ?? false,
    busyTimeout: parseMilliseconds(options.busyTimeout ?? '30s', 'busyTimeout'),
    onNews: () => watchers.forEach((watcher) => watcher()),
  };
  const file = new SharedResource(
    () => SqliteFile.open(settings),
    (open) => open.close(),
  );
  const joiner = new Joiner(settings.path);

  function dataVersion(): unknown {
    try {
      return file.ifOpen?.dataVersion();
    } catch {
      // This counts as a change, so the watcher looks for itself and meets the error where it can be reported.
      return undefined;
    }
  }

  return {
    writers: 1,
    open: () => file.open(),
    close: () => file.close(),
    transact: async (work) => file.current.transact(work),
    read: async (work) => file.current.read(work),
    join: (outer, work) => joiner.join(outer, work),
    watch(onChange) {
      const stopWatching = watchCommits(file.ifOpen?.realPath ?? settings.path, dataVersion, onChange);
      const watcher = (): void => onChange();
      watchers.add(watcher);
      return () => {
        stopWatching();
        watchers.delete(watcher);
      };
    },
  };
}
