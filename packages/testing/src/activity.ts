import { setImmediate as nextTurn } from 'node:timers/promises';

/** Tells when the schedulers on a manual clock have done all that they can without the time moving. */
export class Activity {
  private work = 0;
  private sleepers = 0;
  private readonly runs = new Set<Promise<unknown>>();
  /** How many runs have outlasted the patience without sleeping, and are taken to be waiting for the test. */
  private blocked = 0;
  private readonly suspects = new Set<Promise<unknown>>();
  private onChange: (() => void) | undefined;

  constructor(private readonly patience: number) {}

  trackWork(work: Promise<unknown>): void {
    this.work += 1;
    this.whenSettled(work, () => (this.work -= 1));
  }

  trackRun(run: Promise<unknown>): void {
    this.runs.add(run);
    this.whenSettled(run, () => {
      this.runs.delete(run);
      if (this.suspects.delete(run)) this.blocked = Math.max(0, this.blocked - 1);
    });
  }

  /** Returns the function to call when the sleep ends. */
  trackSleep(): () => void {
    this.sleepers += 1;
    this.onChange?.();
    return () => (this.sleepers -= 1);
  }

  async settled(): Promise<void> {
    while (this.work > 0 || this.hasBusyRuns) {
      const changed = await this.nextChange(this.work > 0 ? Infinity : this.patience);
      if (!changed) this.giveUpOnRuns();
      // What has just ended may set off more, a few promise callbacks later.
      await nextTurn();
    }
  }

  private get hasBusyRuns(): boolean {
    return this.runs.size > this.sleepers + this.blocked;
  }

  /** Only the number of sleepers is known, not which runs they are, so any of the runs may be a blocked one. */
  private giveUpOnRuns(): void {
    this.blocked = Math.max(0, this.runs.size - this.sleepers);
    for (const run of this.runs) this.suspects.add(run);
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
