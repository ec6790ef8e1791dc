import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cancel, Clock, Timers } from '#engine';
import { type Duration, type Instant, parseInstant, parseMilliseconds, SECOND } from '#values';
import { Activity } from './activity.js';

/** A clock for tests. Schedulers that run on it claim fires only while it is being advanced. */
export interface ManualClock extends Clock {
  /** Moves the time on, stopping at each due time to run what is due and wait for it. */
  advance(duration?: Duration): Promise<void>;
  /** Sets the time, forward or back, and runs nothing: an outage, or a clock that was corrected. */
  jump(instant: Instant): void;
  /** For a job that should take simulated time. It rejects with the signal's reason if that is aborted first. */
  sleep(duration: Duration, signal?: AbortSignal): Promise<void>;
}

export interface ManualClockOptions {
  /** How long, in real time, `advance` waits for a job before it takes it to be blocked. A second by default. */
  patience?: Duration;
}

interface Timer {
  /** How long until it is due. */
  remaining: () => number;
  callback: () => void;
}

interface Routine extends Timer {
  everyTurnCounts: () => boolean;
  turnsInThisAdvance: number;
}

// Enough heartbeats for a node to see a peer stay silent for a lease. More would make a year's advance take hours.
const MOST_EXACT_TURNS = 15;

/** Text without an offset is read as UTC. */
export function manualClock(start: Instant = Date.now(), { patience = SECOND }: ManualClockOptions = {}): ManualClock {
  let now = parseInstant(start, 'UTC', 'instant');
  let elapsed = 0;
  let advancing: Promise<unknown> = Promise.resolve();
  const timers = new Set<Timer>();
  const routines = new Set<Routine>();
  const watchers = new Set<() => void>();
  const activity = new Activity(parseMilliseconds(patience, 'patience'));

  function add<T>(set: Set<T>, member: T): Cancel {
    set.add(member);
    return () => set.delete(member);
  }

  function after(delay: number, callback: () => void): Cancel {
    const deadline = elapsed + delay;
    return add(timers, { remaining: () => deadline - elapsed, callback });
  }

  function announceChange(): void {
    for (const watcher of watchers) watcher();
  }

  async function runAllDue(): Promise<void> {
    for (;;) {
      await activity.settled();
      const due = [...routines, ...timers].filter((timer) => timer.remaining() <= 0);
      if (due.length === 0) return;
      const first = due.reduce((best, timer) => (timer.remaining() < best.remaining() ? timer : best));
      timers.delete(first);
      first.callback();
      await nextTurn();
    }
  }

  async function advanceBy(duration: number): Promise<void> {
    const end = elapsed + duration;
    for (const routine of routines) routine.turnsInThisAdvance = 0;
    await nextTurn();
    announceChange(); // Another process may have written to the store.
    await runAllDue();
    while (elapsed < end) {
      const exact = [...routines].filter(
        ({ turnsInThisAdvance: turns, everyTurnCounts }) =>
          turns === 0 || (turns < MOST_EXACT_TURNS && everyTurnCounts()),
      );
      const step = [...timers, ...exact].reduce(
        (least, timer) => Math.min(least, Math.ceil(timer.remaining())),
        end - elapsed,
      );
      now += Math.max(0, step);
      elapsed += Math.max(0, step);
      await runAllDue();
    }
  }

  const simulatedTimers: Timers = {
    elapsed: () => elapsed,
    at: (time, callback) => add(timers, { remaining: () => time - now, callback }),
    after,
    every(period, callback, everyTurnCounts = () => false) {
      let deadline = elapsed + period;
      const routine: Routine = {
        everyTurnCounts,
        turnsInThisAdvance: 0,
        remaining: () => deadline - elapsed,
        callback() {
          deadline = elapsed + period;
          routine.turnsInThisAdvance += 1;
          callback();
        },
      };
      return add(routines, routine);
    },
    simulation: {
      trackWork: (work) => activity.trackWork(work),
      trackRun: (startRun) => activity.trackRun(startRun),
      watch: (onChange) => add(watchers, onChange),
      announceChange,
    },
  };

  return {
    now: () => now,
    timers: simulatedTimers,

    async advance(duration = 0) {
      const milliseconds = parseMilliseconds(duration, 'duration');
      const done = advancing.then(() => advanceBy(milliseconds));
      advancing = done.catch(() => undefined);
      await done;
    },

    jump(instant) {
      now = parseInstant(instant, 'UTC', 'instant');
    },

    sleep: (duration, signal) =>
      new Promise((resolve, reject: (reason: unknown) => void) => {
        signal?.throwIfAborted();
        const cancel = after(parseMilliseconds(duration, 'duration'), () => end(resolve));
        const wake = activity.trackSleep();
        const abort = (): void => end(() => reject(signal?.reason));
        function end(settle: () => void): void {
          cancel();
          wake();
          signal?.removeEventListener('abort', abort);
          settle();
        }
        signal?.addEventListener('abort', abort);
      }),
  };
}
