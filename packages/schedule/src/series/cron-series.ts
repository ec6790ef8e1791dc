import { DAY } from '#values';
import type { Cron } from '../cron/cron.js';
import type { Zone } from '../zone.js';
import type { Series } from './series.js';

/**
 * A cron in a zone. One that names its hours fires once for each wall time: when a gap ends, and on the first pass of
 * a repeated hour. One that covers every hour keeps its pace instead, and fires whenever the clocks show a match.
 */
export class CronSeries implements Series {
  readonly #cron: Cron;
  readonly #zone: Zone;
  readonly #keepsPace: boolean;

  constructor(cron: Cron, zone: Zone) {
    this.#cron = cron;
    this.#zone = zone;
    this.#keepsPace = cron.pattern.hours.length === 24;
  }

  next(after: number): number {
    if (this.#keepsPace) return this.#firstShownFrom(after + 1);
    const wall = this.#cron.firstFrom(this.#zone.wallReachedBy(after) + 1);
    return wall === Infinity ? wall : this.#zone.instantOf(wall);
  }

  count(after: number, until: number): number {
    let count = 0;
    for (let from = after + 1; from <= until;) {
      const to = Math.min(this.#zone.changeWithin(from, until), until + 1);
      count += this.#countAtOneOffset(from, to);
      from = to;
    }
    return count;
  }

  firstWall(wall: number): number {
    return this.#cron.firstFrom(wall);
  }

  #firstShownFrom(start: number): number {
    for (let from = start; ;) {
      const offset = this.#zone.offsetAt(from);
      const time = this.#cron.firstFrom(from + offset) - offset;
      const change = this.#zone.changeWithin(from, Math.min(time, from + DAY));
      if (change !== Infinity) from = change;
      else if (time <= from + DAY || time === Infinity) return time;
      else from = this.#zone.instantOf(time + offset);
    }
  }

  #countAtOneOffset(from: number, to: number): number {
    const wall = this.#zone.wallAt(from);
    const end = wall + to - from;
    const unreached = this.#keepsPace ? wall : this.#zone.wallReachedBy(from - 1) + 1;
    if (unreached >= wall) return this.#cron.count(unreached, end);
    // Whatever a gap skipped fires as one, with the first wall time after it.
    return Math.min(1, this.#cron.count(unreached, wall + 1)) + this.#cron.count(wall + 1, end);
  }
}
