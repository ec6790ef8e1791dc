import { SECOND } from '#values';

export type Cancel = () => void;

/** The time that triggers fire by. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Left out, the scheduler waits in real time. */
  readonly timers?: Timers;
}

export interface Timers {
  /** Milliseconds that have passed. Setting the clock does not move it. */
  elapsed(): number;
  /** Calls back once `now()` has reached `time`. */
  at(time: number, callback: () => void): Cancel;
  after(delay: number, callback: () => void): Cancel;
  /** Housekeeping. Simulated time may merge its turns, except while `everyTurnCounts`. */
  every(period: number, callback: () => void, everyTurnCounts?: () => boolean): Cancel;
  readonly simulation?: Simulation;
}

/** How a clock that is moved by hand learns when the schedulers on it have nothing left to do. */
export interface Simulation {
  /** The engine's own work, which always ends. */
  trackWork(work: Promise<unknown>): void;
  /** Starts a job's run, which may go on to wait for anything. */
  trackRun<T>(start: () => Promise<T>): Promise<T>;
  /** Stands in for the store's `watch`, which works in real time. */
  watch(onChange: () => void): Cancel;
  announceChange(): void;
}

export const systemClock: Clock = { now: () => Date.now() };

// The wall clock is read again this often, because it can be set, or run on while the machine sleeps.
const LONGEST_SLEEP = SECOND;
const LONGEST_TIMEOUT = 2 ** 31 - 1;

function waitUntil(remaining: () => number, longestStep: number, callback: () => void): Cancel {
  let timer: NodeJS.Timeout;
  const sleep = (): void => {
    timer = setTimeout(() => (remaining() > 0 ? sleep() : callback()), Math.max(1, Math.min(remaining(), longestStep)));
  };
  sleep();
  return () => clearTimeout(timer);
}

function soon(callback: () => void): Cancel {
  const immediate = setImmediate(callback);
  return () => clearImmediate(immediate);
}

export function realTimers(clock: Clock): Timers {
  return {
    elapsed: () => performance.now(),
    at: (time, callback) =>
      time <= clock.now() ? soon(callback) : waitUntil(() => time - clock.now(), LONGEST_SLEEP, callback),
    after(delay, callback) {
      const deadline = performance.now() + delay;
      return delay <= 0 ? soon(callback) : waitUntil(() => deadline - performance.now(), LONGEST_TIMEOUT, callback);
    },
    every(period, callback) {
      const interval = setInterval(callback, period);
      return () => clearInterval(interval);
    },
  };
}
