import { DAY, memoize } from '#values';

// A "wall" is what a zone's clocks read, as milliseconds since they read 1970-01-01 00:00. A "day" is whole days of it.

export interface Month {
  /** Months since January 1970. */
  index: number;
  year: number;
  /** From 1 for January. */
  number: number;
  firstDay: number;
  length: number;
}

export const AVERAGE_MONTH = (365.2425 / 12) * DAY;

export function dayOf(wall: number): number {
  return Math.floor(wall / DAY);
}

export function timeOfDay(wall: number): number {
  return wall - dayOf(wall) * DAY;
}

/** From 0 for Sunday. */
export function weekdayOf(day: number): number {
  return ((day % 7) + 11) % 7;
}

export const monthAt = memoize(5000, (index: number): Month => {
  const first = new Date(Date.UTC(1970, index));
  const firstDay = dayOf(first.getTime());
  const length = dayOf(Date.UTC(1970, index + 1)) - firstDay;
  return { index, year: first.getUTCFullYear(), number: first.getUTCMonth() + 1, firstDay, length };
});

export function monthOf(day: number): Month {
  const guess = monthAt(Math.floor((day * DAY) / AVERAGE_MONTH));
  if (day < guess.firstDay) return monthAt(guess.index - 1);
  return day < guess.firstDay + guess.length ? guess : monthAt(guess.index + 1);
}

/** A day that the new month lacks becomes its last. */
export function addMonths(wall: number, months: number): number {
  const day = dayOf(wall);
  const from = monthOf(day);
  const to = monthAt(from.index + months);
  return (to.firstDay + Math.min(day - from.firstDay, to.length - 1)) * DAY + timeOfDay(wall);
}
