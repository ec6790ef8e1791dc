import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { fields, parseShape } from '#engine';
import { type Duration, messageOf, parseMilliseconds, SchedulerError, SECOND } from '#values';
import { type Applied, applyOptions, type ApplyOptions, applyRead, defaultLogger } from './apply.js';
import { readFor, type SyncTarget } from './apply.js';
import { judgeSave } from './cut-short.js';
import { Fault, inFile } from './problems.js';
import { type ScheduleFile, toPath } from './schedule-file.js';

export interface WatchOptions extends ApplyOptions {
  /** How often the file is looked at. A save is read once it has stayed the same for that long. 200 ms by default. */
  interval?: Duration | undefined;
  /** How long a YAML file that has lost its last entries must stay the same before it is believed. 3 seconds by default. */
  settle?: Duration | undefined;
  /** Called for each later save that was applied. */
  onApplied?: ((applied: Applied) => void) | undefined;
  /** Called for each save that was not applied. */
  onError?: ((error: Error) => void) | undefined;
}

export interface ScheduleWatcher extends AsyncDisposable {
  /** What applying the file did the first time. */
  readonly initial: Applied;
  /** The watcher also closes when its scheduler shuts down. */
  close(): Promise<void>;
}

const watchOptions = fields({
  ...applyOptions.entries,
  interval: v.optional(v.unknown()),
  settle: v.optional(v.unknown()),
  onApplied: v.optional(v.function('Use a function.')),
  onError: v.optional(v.function('Use a function.')),
});

const RETRY_AFTER = 2 * SECOND;

/** Looking at the path, unlike listening to the file, follows renames and swapped links, and works on any mount. */
async function versionOf(path: string): Promise<string> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats ? [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : 'missing';
}

function cutShort(path: string): unknown {
  const mend = 'Save all of it. If it is whole, end it with a line of three dots.';
  return inFile(path, new Fault(undefined, 'The file seems to be cut short.', mend));
}

/** Applies a file now, and again whenever it is saved. A save that cannot be used changes nothing. */
export async function watchScheduleFile(
  scheduler: SyncTarget,
  file: string | URL,
  given: WatchOptions = {},
): Promise<ScheduleWatcher> {
  parseShape(watchOptions, given, 'options');
  const path = toPath(file);
  const options = { ...given, logger: given.logger ?? defaultLogger() };
  const interval = parseMilliseconds(options.interval ?? 200, 'interval');
  const settle = parseMilliseconds(options.settle ?? '3s', 'settle');
  const closing = new AbortController();

  let handled: string | undefined = await versionOf(path);
  let current = await readFor(scheduler, path, options);
  const initial = await applyRead(scheduler, current, options);

  const pause = (milliseconds: number): Promise<void> => sleep(milliseconds, undefined, { signal: closing.signal });

  async function staysFor(milliseconds: number, version: string): Promise<boolean> {
    const until = performance.now() + milliseconds;
    do {
      await pause(interval);
      if ((await versionOf(path)) !== version) return false;
    } while (performance.now() < until);
    return true;
  }

  /** Undefined if the file changed again meanwhile. */
  async function readSave(version: string): Promise<ScheduleFile | undefined> {
    if (!(await staysFor(0, version))) return undefined;
    const saved = await readFor(scheduler, path, options);
    const verdict = judgeSave(current, saved);
    if (verdict === 'cut') throw cutShort(path);
    if (verdict === 'doubtful' && !(await staysFor(settle, version))) return undefined;
    return (await versionOf(path)) === version ? saved : undefined;
  }

  async function applySave(): Promise<Applied | undefined> {
    const version = await versionOf(path);
    if (version === handled) return undefined;
    handled = version;
    const saved = await readSave(version);
    if (!saved) return undefined;
    const applied = await applyRead(scheduler, saved, options);
    current = saved;
    return applied;
  }

  /** A listener's fault must not end the watch. */
  function tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
    Promise.resolve(value)
      .then(listener)
      .catch((error: unknown) => options.logger.error({ err: error }, 'A listener of the schedule file failed.'));
  }

  async function watch(): Promise<void> {
    for (let wait = interval; ;) {
      try {
        await pause(wait);
        wait = interval;
        const applied = await applySave();
        if (applied) tell(options.onApplied, applied);
      } catch (error) {
        const code = error instanceof SchedulerError ? error.code : undefined;
        if (closing.signal.aborted || code === 'SHUT_DOWN') return;
        // The file is not at fault, so nobody will save it again.
        if (code?.startsWith('STORE_')) [handled, wait] = [undefined, RETRY_AFTER];
        options.logger.error({ file: path, code }, `${messageOf(error)} The stored schedule stays as it is.`);
        tell(options.onError, error as Error);
      }
    }
  }

  const stopListening = scheduler.on('scheduler:shutdown', () => closing.abort());
  const watching = watch().finally(stopListening);
  function close(): Promise<void> {
    closing.abort();
    return watching;
  }
  return { initial, close, [Symbol.asyncDispose]: close };
}
