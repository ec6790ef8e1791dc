import { DAY, memoize, SECOND } from '#values';
import { dayOf, monthAt, monthOf, timeOfDay, weekdayOf, type Month } from '../days.js';
import type { CronDialect } from '../types.js';
import { matchingDates } from './day-fields.js';
import { checkDialect, parseCron } from './parse.js';
import type { CronPattern } from './pattern.js';

/** The rarest day, such as a fifth Monday in February, comes round within 40 years. */
const LONGEST_WAIT_IN_YEARS = 40;

/** For each number from 0 to `size`, how many of the sorted values are below it. */
const ranksOf = memoize(5000, (values: readonly number[], size: number): Uint8Array => {
  const ranks = new Uint8Array(size + 1);
  values.forEach((value, index) => ranks.fill(index + 1, value + 1));
  return ranks;
});

/** Finds and counts the wall times that match a pattern. It knows nothing of zones. */
export class Cron {
  readonly pattern: CronPattern;
  readonly #hourRanks: Uint8Array;
  readonly #minuteRanks: Uint8Array;
  readonly #secondRanks: Uint8Array;
  readonly #perHour: number;
  readonly #perDay: number;
  readonly #months: number;

  constructor(pattern: CronPattern) {
    this.pattern = pattern;
    this.#hourRanks = ranksOf(pattern.hours, 24);
    this.#minuteRanks = ranksOf(pattern.minutes, 60);
    this.#secondRanks = ranksOf(pattern.seconds, 60);
    this.#perHour = pattern.minutes.length * pattern.seconds.length;
    this.#perDay = pattern.hours.length * this.#perHour;
    this.#months = pattern.months.reduce((bits, month) => bits | (1 << month), 0);
  }

  /** The first match at or after `wall`, or Infinity. */
  firstFrom(wall: number): number {
    const today = dayOf(wall);
    const passed = this.#countEarlierInDay(wall);
    const day = this.#firstDayFrom(passed < this.#perDay ? today : today + 1);
    return day * DAY + this.#nthInDay(day === today ? passed : 0);
  }

  /** How many matches lie in [`from`, `to`). */
  count(from: number, to: number): number {
    let count = 0;
    const [firstDay, lastDay] = [dayOf(from), dayOf(to)];
    for (let day = this.#firstDayFrom(firstDay); from < to && day <= lastDay; day = this.#firstDayFrom(day + 1)) {
      count += day === lastDay ? this.#countEarlierInDay(to) : this.#perDay;
      if (day === firstDay) count -= this.#countEarlierInDay(from);
    }
    return count;
  }

  #countEarlierInDay(wall: number): number {
    const seconds = Math.ceil(timeOfDay(wall) / SECOND) | 0;
    const hour = (seconds / 3600) | 0;
    const minute = ((seconds / 60) | 0) % 60;
    const hours = this.#hourRanks[hour]!;
    if (hour === 24 || this.#hourRanks[hour + 1] === hours) return hours * this.#perHour;
    const minutes = this.#minuteRanks[minute]!;
    const inMinute = this.#minuteRanks[minute + 1] === minutes ? 0 : this.#secondRanks[seconds % 60]!;
    return hours * this.#perHour + minutes * this.pattern.seconds.length + inMinute;
  }

  #nthInDay(index: number): number {
    const { hours, minutes, seconds } = this.pattern;
    const hour = hours[(index / this.#perHour) | 0]!;
    const minute = minutes[((index % this.#perHour) / seconds.length) | 0]!;
    return (hour * 3600 + minute * 60 + seconds[index % seconds.length]!) * SECOND;
  }

  #firstDayFrom(day: number): number {
    const { years } = this.pattern;
    let month = monthOf(day);
    const lastYear = years?.at(-1) ?? month.year + LONGEST_WAIT_IN_YEARS;
    let wanted = -1 << (day - month.firstDay);
    while (month.year <= lastYear) {
      const isInYear = years === undefined || years.includes(month.year);
      const dates = isInYear ? this.#datesIn(month) & wanted : 0;
      if (dates !== 0) return month.firstDay + 31 - Math.clz32(dates & -dates);
      month = monthAt(month.index + (isInYear ? 1 : 13 - month.number));
      wanted = -1;
    }
    return Infinity;
  }

  #datesIn({ number, length, firstDay }: Month): number {
    if ((this.#months & (1 << number)) === 0) return 0;
    return matchingDates(this.pattern.days, length, weekdayOf(firstDay));
  }
}

const compilerFor = memoize(4, (dialect: CronDialect | undefined) => {
  if (dialect !== undefined) checkDialect(dialect);
  return memoize(100_000, (expression: string) => new Cron(parseCron(expression, dialect)));
});

/** Equal expressions share one compiled form. */
export function compileCron(expression: string, dialect: CronDialect | undefined): Cron {
  return compilerFor(dialect)(expression);
}
