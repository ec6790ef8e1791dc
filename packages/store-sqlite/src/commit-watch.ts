import { type FSWatcher, watch } from 'node:fs';

/** Waking up is most of what an idle scheduler costs, so this poll is only for when file events do not arrive. */
const POLL_MS = 500;
const FIRST_LOOK_MS = 2;

/**
 * Calls `onChange` when another connection has committed. Every commit first writes to the log file, which the system
 * reports, but shows only once it is synced. So each write is followed by looks at growing intervals.
 */
export function watchCommits(path: string, dataVersion: () => unknown, onChange: () => void): () => void {
  let seen = dataVersion();
  let delay = POLL_MS;
  let timer: NodeJS.Timeout | undefined;

  function lookAfter(milliseconds: number): void {
    clearTimeout(timer);
    delay = milliseconds;
    timer = setTimeout(look, delay).unref();
  }

  function look(): void {
    lookAfter(Math.min(2 * delay, POLL_MS));
    const version = dataVersion();
    if (version === seen) return;
    seen = version;
    onChange();
  }

  let events: FSWatcher | undefined;
  try {
    events = watch(`${path}-wal`, { persistent: false }, () => delay > FIRST_LOOK_MS && lookAfter(FIRST_LOOK_MS));
    events.on('error', () => events?.close());
  } catch {
    // The system has no watches to spare, which leaves the poll.
  }
  lookAfter(POLL_MS);

  return () => {
    clearTimeout(timer);
    events?.close();
  };
}
