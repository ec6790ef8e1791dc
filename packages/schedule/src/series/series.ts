/** The times of a schedule before any limit or calendar applies. Infinity stands for "never". */
export interface Series {
  next(after: number): number;
  /** How many times lie in (`after`, `until`]. */
  count(after: number, until: number): number;
  /** For schedules of wall times: the first at or after `wall`, as it was meant before any clock change shifted it. */
  firstWall?(wall: number): number;
}

/** A series that has a first time, so that `times` can limit it. */
export interface CountedSeries extends Series {
  /** Counts from 0. */
  nth(index: number): number;
}
