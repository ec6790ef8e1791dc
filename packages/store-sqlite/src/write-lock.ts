import { setTimeout as sleep } from 'node:timers/promises';
import type { Awaitable } from '#engine';
import { SchedulerError } from '#values';
import { isBusy } from './errors.js';

/*
 * SQLite keeps no queue for its write lock: a waiter gets it only by asking while it is free. So waiters ask every
 * millisecond, and a writer that has been busy for a stretch leaves a gap that they cannot miss.
 */
const RETRY_MS = 1;
const GAP_MS = 2;
const STRETCH_MS = 100;

/** Calls `attempt` until it finds the file unlocked, leaving the event loop free in between. */
export async function whenUnlocked<T>(
  attempt: () => Awaitable<T>,
  since: number,
  timeout: number,
  path: string,
): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (performance.now() - since >= timeout) {
        throw new SchedulerError(`The store at ${path} stayed locked by another connection for ${timeout} ms.`, {
          code: 'STORE_BUSY',
          mend: "End the transaction that holds the lock, or raise the store's busyTimeout.",
          cause: error.cause,
        });
      }
      await sleep(RETRY_MS);
    }
  }
}

/** Keeps a writer that always has more to do from starving other processes. */
export class Courtesy {
  private stretchBegan = 0;
  private lastReleased = -Infinity;

  async beforeLocking(): Promise<void> {
    const rested = (): boolean => performance.now() - this.lastReleased >= GAP_MS;
    if (!rested() && performance.now() - this.stretchBegan < STRETCH_MS) return;
    while (!rested()) await sleep(RETRY_MS);
    this.stretchBegan = performance.now();
  }

  released(): void {
    this.lastReleased = performance.now();
  }
}
