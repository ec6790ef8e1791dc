import { DAY, LAST_INSTANT, type Span } from '#values';
import { addMonths, AVERAGE_MONTH } from '../days.js';
import type { Zone } from '../zone.js';
import type { CountedSeries } from './series.js';

/** Steps of elapsed time, which no clock change affects. */
export class ElapsedSeries implements CountedSeries {
  readonly #start: number;
  readonly #step: number;

  constructor(start: number, step: number) {
    this.#start = start;
    this.#step = step;
  }

  nth(index: number): number {
    return this.#start + index * this.#step;
  }

  next(after: number): number {
    return this.nth(this.#countUpTo(after));
  }

  count(after: number, until: number): number {
    return this.#countUpTo(until) - this.#countUpTo(after);
  }

  #countUpTo(time: number): number {
    return time < this.#start ? 0 : Math.floor((time - this.#start) / this.#step) + 1;
  }
}

/** Steps of days and months. Each is measured from the start, so a short month or a gap shifts only its own fire. */
export class CalendarSeries implements CountedSeries {
  readonly #start: number;
  readonly #startWall: number;
  readonly #span: Span;
  readonly #zone: Zone;
  readonly #averageStep: number;

  constructor(start: number, startWall: number, span: Span, zone: Zone) {
    this.#start = start;
    this.#startWall = startWall;
    this.#span = span;
    this.#zone = zone;
    this.#averageStep = span.months * AVERAGE_MONTH + span.days * DAY + span.milliseconds;
  }

  nth(index: number): number {
    if (index === 0) return this.#start;
    if (index * this.#averageStep > LAST_INSTANT) return Infinity;
    return this.#zone.instantOf(this.#nthDate(index)) + index * this.#span.milliseconds;
  }

  next(after: number): number {
    return this.nth(this.#countUpTo(after));
  }

  count(after: number, until: number): number {
    return this.#countUpTo(until) - this.#countUpTo(after);
  }

  firstWall(wall: number): number {
    for (let index = this.#countUpTo(wall - 2 * DAY); ; index++) {
      const time = this.nth(index);
      if (time === Infinity) return time;
      const meant = this.#span.milliseconds === 0 ? this.#nthDate(index) : this.#zone.wallAt(time);
      if (meant >= wall) return meant;
    }
  }

  #nthDate(index: number): number {
    const { months, days } = this.#span;
    return (months === 0 ? this.#startWall : addMonths(this.#startWall, index * months)) + index * days * DAY;
  }

  #countUpTo(time: number): number {
    if (time < this.#start) return 0;
    let index = Math.floor((time - this.#start) / this.#averageStep);
    while (this.nth(index) > time) index--;
    while (this.nth(index + 1) <= time) index++;
    return index + 1;
  }
}
