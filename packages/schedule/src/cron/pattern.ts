import type { CronDays } from './day-fields.js';

/** What an expression means, with its dialect resolved. Every list is sorted and has no repeats. */
export interface CronPattern {
  /** False for five fields, where the expression names minutes. */
  hasSeconds: boolean;
  seconds: number[];
  minutes: number[];
  hours: number[];
  days: CronDays;
  months: number[];
  /** Undefined for every year. */
  years: number[] | undefined;
}
