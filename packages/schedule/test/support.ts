import { nextFireTimes, SchedulerError, type Calendar } from 'escapement';
import type { Timing } from '../src/index.js';

/** Fire times in UTC, to the minute unless they have seconds. The trigger's zone defaults to UTC. */
export function fires(timing: Timing, count: number, options: { after?: string; calendar?: Calendar } = {}): string[] {
  return nextFireTimes({ zone: 'UTC', ...timing }, { count, ...options }).map((time) =>
    time.toISOString().replace(/(:00)?\.000Z$/, 'Z'),
  );
}

export function refusalOf(action: () => unknown): SchedulerError {
  try {
    action();
  } catch (error) {
    if (error instanceof SchedulerError) return error;
    throw error;
  }
  throw new Error('Nothing was refused.');
}
