import { constants } from 'node:os';

/** Aborts at the first Ctrl-C or SIGTERM. The second ends the process at once. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => (stopping.signal.aborted ? process.exit(128 + constants.signals[name]) : stopping.abort()));
  }
  return stopping.signal;
}

/** Keeps the process alive meanwhile, which listening for a signal does not. */
export function untilAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const alive = setInterval(() => undefined, 2 ** 30);
    signal.addEventListener('abort', () => resolve(clearInterval(alive)));
  });
}
