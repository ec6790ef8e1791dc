import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';

interface TrackedRun {
  sleeps: number;
  ended: boolean;
}

const currentRun = new AsyncLocalStorage<TrackedRun>();

/** Tells when the schedulers on a manual clock have done all that they can without the time moving. */
export class Activity {
  private work = 0;
  /** Leaves out runs that sleep, and those that have outlasted the patience and are taken to wait for the test. */
  private readonly busyRuns = new Set<TrackedRun>();
  private onChange: (() => void) | undefined;

  constructor(private readonly patience: number) {}

  trackWork(work: Promise<unknown>): void {
    this.work += 1;
    this.whenSettled(work, () => (this.work -= 1));
  }

  trackRun<T>(start: () => Promise<T>): Promise<T> {
    const run = { sleeps: 0, ended: false };
    this.busyRuns.add(run);
    const done = currentRun.run(run, start);
    this.whenSettled(done, () => {
      run.ended = true;
      this.busyRuns.delete(run);
    });
    return done;
  }

  /** Returns the function to call when the sleep ends. */
  trackSleep(): () => void {
    const run = currentRun.getStore();
    if (!run) return () => undefined;
    run.sleeps += 1;
    this.busyRuns.delete(run);
    this.onChange?.();
    return () => {
      if (--run.sleeps === 0 && !run.ended) this.busyRuns.add(run);
    };
  }

  async settled(): Promise<void> {
    while (this.work > 0 || this.busyRuns.size > 0) {
      const changed = await this.nextChange(this.work > 0 ? Infinity : this.patience);
      if (!changed) this.busyRuns.clear();
      // What has just ended may set off more, a few promise callbacks later.
      await nextTurn();
    }
  }

  private whenSettled(promise: Promise<unknown>, forget: () => void): void {
    const settle = (): void => {
      forget();
      this.onChange?.();
    };
    promise.then(settle, settle);
  }

  private nextChange(timeout: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = timeout === Infinity ? undefined : setTimeout(() => resolve(false), timeout);
      this.onChange = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
  }
}
