import { DAY, SchedulerError } from '#values';
import { dayOf, weekdayOf } from '../days.js';
import type { Zone } from '../zone.js';
import type { CountedSeries } from './series.js';

export interface DailyWindow {
  step: number;
  /** Milliseconds from the opening day's midnight. */
  from: number;
  to: number;
  /** The days on which it opens, from bit 0 for Sunday. At least one is set. */
  weekdays: number;
}

const MOST_YEARS_COUNTED = 100;

/** Steps of elapsed time from each day's opening. */
export class WindowSeries implements CountedSeries {
  readonly #start: number;
  readonly #window: DailyWindow;
  readonly #zone: Zone;

  constructor(start: number, window: DailyWindow, zone: Zone) {
    this.#start = start;
    this.#window = window;
    this.#zone = zone;
  }

  next(after: number): number {
    for (let day = this.#earliestDayOpenAt(after); ; day++) {
      const passed = this.#countInDay(day, after);
      if (passed < this.#countInDay(day, Infinity)) return this.#opening(day) + passed * this.#window.step;
    }
  }

  count(after: number, until: number): number {
    let count = 0;
    const lastDay = dayOf(this.#zone.wallReachedBy(until));
    for (let day = this.#earliestDayOpenAt(after); day <= lastDay; day++) {
      count += this.#countInDay(day, until) - this.#countInDay(day, after);
    }
    return count;
  }

  /** Walks day by day, because a clock change alters how many times a window holds. */
  nth(index: number): number {
    const firstDay = this.#earliestDayOpenAt(this.#start - 1);
    let left = index;
    for (let day = firstDay; day < firstDay + MOST_YEARS_COUNTED * 366; day++) {
      if (this.#opening(day) < this.#start) left += this.#countInDay(day, this.#start - 1);
      const inDay = this.#countInDay(day, Infinity);
      if (left < inDay) return this.#opening(day) + left * this.#window.step;
      left -= inDay;
    }
    throw new SchedulerError(`This daily window would take over ${MOST_YEARS_COUNTED} years to use up its times.`, {
      code: 'LIMIT_EXCEEDED',
      mend: 'Leave times out, or use endAt.',
      field: 'times',
    });
  }

  #earliestDayOpenAt(time: number): number {
    return dayOf(this.#zone.wallAt(time) - this.#window.to) + 1;
  }

  #opensOn(day: number): boolean {
    return (this.#window.weekdays & (1 << weekdayOf(day))) !== 0;
  }

  #opening(day: number): number {
    return this.#zone.instantOf(day * DAY + this.#window.from);
  }

  #countInDay(day: number, until: number): number {
    if (!this.#opensOn(day)) return 0;
    const opening = this.#opening(day);
    if (until < opening) return 0;
    const closing = this.#zone.instantOf(day * DAY + this.#window.to);
    // An instant that closes one window and opens the next is counted in the next.
    const beforeNext = this.#opensOn(day + 1) ? this.#opening(day + 1) - 1 : Infinity;
    return Math.floor((Math.min(until, closing, beforeNext) - opening) / this.#window.step) + 1;
  }
}
