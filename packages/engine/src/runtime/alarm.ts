import type { Cancel, Clock, Timers } from '../clock.js';

const LONGEST_LEAD = 25;
const SAFETY_MARGIN = 5;

/**
 * Rings for the next due time. It rings early by about as long as a claim takes, so that the claim is committed
 * when the time comes and the job can start on it.
 */
export class Alarm {
  private pending: { dueAt: number; cancel: Cancel } | undefined;
  /** The slowest of the recent claims. The first is slow, since its code is still cold. */
  private claimTime = LONGEST_LEAD;

  constructor(
    private readonly clock: Clock,
    private readonly timers: Timers,
    private readonly ring: (dueAt: number) => void,
  ) {}

  /** Cycles can come in out of order, so it only ever moves earlier. Ringing needlessly costs an empty cycle. */
  set(dueAt: number): void {
    if (this.pending && this.pending.dueAt <= dueAt) return;
    this.cancel();
    const lead = this.timers.simulation ? 0 : Math.min(LONGEST_LEAD, Math.ceil(this.claimTime) + SAFETY_MARGIN);
    const cancel = this.timers.at(dueAt - lead, () => {
      this.pending = undefined;
      this.ring(dueAt);
    });
    this.pending = { dueAt, cancel };
  }

  cancel(): void {
    this.pending?.cancel();
    this.pending = undefined;
  }

  noteClaimTime(milliseconds: number): void {
    this.claimTime = Math.max(Math.min(milliseconds, LONGEST_LEAD), this.claimTime * 0.9);
  }

  /** The time as of which to claim, unless the clock has been set back since the alarm rang. */
  ifImminent(dueAt: number | undefined): number | undefined {
    return dueAt !== undefined && dueAt - this.clock.now() <= LONGEST_LEAD ? dueAt : undefined;
  }

  /** Waits out what is left of the lead. */
  async untilDue(dueAt: number): Promise<void> {
    const left = Math.min(dueAt - this.clock.now(), LONGEST_LEAD);
    if (left > 0) await new Promise<void>((resolve) => this.timers.after(left, resolve));
  }
}
