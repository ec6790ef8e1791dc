import { DAY, HOUR, MINUTE, quote, SECOND } from '#values';
import { Cron, compileCron } from '../cron/cron.js';
import { dayOf, monthOf, timeOfDay, weekdayOf } from '../days.js';
import { readList, readTimeRange, readWeekdays, refuse } from '../read.js';
import type { CalendarRule, CronDialect, TimeRange } from '../types.js';
import { clockTime, isoDate, listOf, MONTH_NAMES, ordinal, WEEKDAY_NAMES } from '../words.js';

/** A rule over wall times. */
export interface WallRule {
  excludes(wall: number): boolean;
  /** A later wall time, before which `excludes` keeps its answer. */
  steadyUntil(wall: number): number;
  /** What it excludes at `wall`, to follow "excludes". */
  describe(wall: number): string;
}

const KINDS = ['dates', 'daysOfWeek', 'daysOfMonth', 'daysOfYear', 'between', 'outside', 'cron'] as const;
const MAX_DAYS = 10_000;
const A_LEAP_YEAR = 2000;

const nextMidnight = (wall: number): number => (dayOf(wall) + 1) * DAY;
const dateInMonth = (day: number): number => day - monthOf(day).firstDay + 1;
const dateInYear = (day: number): number => monthOf(day).number * 100 + dateInMonth(day);

function dayRule(excludes: (day: number) => boolean, describe: (day: number) => string): WallRule {
  return {
    excludes: (wall) => excludes(dayOf(wall)),
    steadyUntil: nextMidnight,
    describe: (wall) => describe(dayOf(wall)),
  };
}

function readDate(text: string): number | undefined {
  const wall = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(wall) && isoDate(wall) === text ? dayOf(wall) : undefined;
}

function readDays<Item>(
  items: readonly Item[],
  field: string,
  read: (item: Item) => number | undefined,
  mend: string,
): Set<number> {
  return new Set(
    readList(items, field, MAX_DAYS).map(
      (item, index) => read(item) ?? refuse(`${field}[${index}]`, `${quote(item)} is not a day that exists.`, mend),
    ),
  );
}

function datesRule(dates: readonly string[]): WallRule {
  const days = readDays(dates, 'dates', readDate, "Write year, month and day: '2030-12-25'.");
  return dayRule(
    (day) => days.has(day),
    (day) => `the date ${isoDate(day * DAY)}`,
  );
}

function daysOfWeekRule(weekdays: number): WallRule {
  return dayRule(
    (day) => (weekdays & (1 << weekdayOf(day))) !== 0,
    (day) => `every ${WEEKDAY_NAMES[weekdayOf(day)]}`,
  );
}

function daysOfMonthRule(given: readonly number[]): WallRule {
  const read = (date: number): number | undefined =>
    Number.isInteger(date) && date >= 1 && date <= 31 ? date : undefined;
  const dates = readDays(given, 'daysOfMonth', read, "Use 1 to 31; for the last day, use { cron: '* * L * *' }.");
  return dayRule(
    (day) => dates.has(dateInMonth(day)),
    (day) => `the ${ordinal(dateInMonth(day))} of every month`,
  );
}

function daysOfYearRule(given: readonly string[]): WallRule {
  const read = (text: string): number | undefined => {
    const day = readDate(`${A_LEAP_YEAR}-${text}`);
    return day === undefined ? undefined : dateInYear(day);
  };
  const dates = readDays(given, 'daysOfYear', read, "Write month and day: '12-25'.");
  return dayRule(
    (day) => dates.has(dateInYear(day)),
    (day) => `every ${dateInMonth(day)} ${MONTH_NAMES[monthOf(day).number - 1]}`,
  );
}

function hoursRule(range: TimeRange, kind: 'between' | 'outside'): WallRule {
  const { from, to } = readTimeRange(range, kind);
  const isInside = (wall: number): boolean => timeOfDay(wall - from) <= to - from;
  return {
    excludes: (wall) => isInside(wall) === (kind === 'between'),
    steadyUntil: (wall) => wall - timeOfDay(wall - from) + (isInside(wall) ? Math.min(to - from + 1, DAY) : DAY),
    describe: () => `times ${kind} ${clockTime(from)} ${kind === 'between' ? 'and' : 'to'} ${clockTime(to)}`,
  };
}

/** Excludes each second that matches or, for five fields, each minute. */
function cronRule(expression: string, dialect: CronDialect | undefined): WallRule {
  const { pattern } = compileCron(expression, dialect);
  const seconds = pattern.hasSeconds ? pattern.seconds : Array.from({ length: 60 }, (_, second) => second);
  const cron = new Cron({ ...pattern, seconds });
  // Matches come in whole units of the finest field that leaves something out.
  let unit = pattern.hours.length < 24 ? HOUR : DAY;
  if (pattern.minutes.length < 60) unit = MINUTE;
  if (seconds.length < 60) unit = SECOND;
  const startOfUnit = (wall: number): number => Math.floor(wall / unit) * unit;
  return {
    excludes: (wall) => cron.firstFrom(startOfUnit(wall)) <= wall,
    steadyUntil(wall) {
      const match = cron.firstFrom(startOfUnit(wall));
      return match <= wall ? match + unit : Math.min(match, nextMidnight(wall));
    },
    describe: () => `times that match the cron ${quote(expression)}`,
  };
}

export function compileRule(rule: CalendarRule): WallRule {
  const kinds = KINDS.filter((kind) => rule?.[kind] !== undefined);
  if (kinds.length > 1) refuse(undefined, `A calendar rule has ${listOf(kinds)}.`, 'Give each a rule of its own.');
  if (kinds.length === 0) refuse(undefined, 'A calendar rule excludes nothing.', `Give it ${listOf(KINDS, 'or')}.`);
  if (rule.cron !== undefined) return cronRule(rule.cron, rule.dialect);
  if (rule.dialect !== undefined) refuse('dialect', 'Only a cron rule has a dialect.', 'Leave it out.');
  if (rule.dates !== undefined) return datesRule(rule.dates);
  if (rule.daysOfWeek !== undefined) return daysOfWeekRule(readWeekdays(rule.daysOfWeek, 'daysOfWeek'));
  if (rule.daysOfMonth !== undefined) return daysOfMonthRule(rule.daysOfMonth);
  if (rule.daysOfYear !== undefined) return daysOfYearRule(rule.daysOfYear);
  return rule.between === undefined ? hoursRule(rule.outside, 'outside') : hoursRule(rule.between, 'between');
}
