import { HOUR, MINUTE, SECOND } from '#values';
import { clockTime, listOf, MONTH_NAMES, ordinal, rangesOf, runsOf } from '../words.js';
import { WEEKDAY_NAMES, weekdayRanges } from '../words.js';
import type { CronDays, SpecialDay, SpecialWeekday } from './day-fields.js';
import type { CronPattern } from './pattern.js';

// The words come from what the expression was found to mean, not from its text, so they cannot disagree with it.

const MOST_TIMES_LISTED = 12;
const MOST_YEARS_LISTED = 8;

/** The distance between values, if it is always the same. */
function strideOf(values: readonly number[]): number | undefined {
  const stride = values[1]! - values[0]!;
  return values.every((value, index) => value === values[0]! + index * stride) ? stride : undefined;
}

/** "every 5 minutes", but only if the pace holds across the end of the cycle too, as that of 0/7 does not. */
function pace(values: readonly number[], size: number, unit: string): string | undefined {
  const stride = strideOf(values);
  if (stride === undefined || values[0] !== 0 || stride * values.length !== size) return undefined;
  return stride === 1 ? `every ${unit}` : `every ${stride} ${unit}s`;
}

function numbered(values: readonly number[], unit: string): string {
  return `${unit}${values.length > 1 ? 's' : ''} ${listOf(rangesOf(values, String))}`;
}

function describeHours(hours: readonly number[]): string {
  const spans = runsOf(hours).map(
    ([first, last]) => `${clockTime(first * HOUR)} to ${clockTime(last * HOUR + 59 * MINUTE)}`,
  );
  return `from ${listOf(spans)}`;
}

function describeWithinHour({ seconds, minutes }: CronPattern): { text: string; isPace: boolean } {
  const [bySecond, byMinute] = [pace(seconds, 60, 'second'), pace(minutes, 60, 'minute')];
  const atSeconds = bySecond ?? `at ${numbered(seconds, 'second')}`;
  const isOnTheMinute = seconds.length === 1 && seconds[0] === 0;
  if (isOnTheMinute) return { text: byMinute ?? `at ${numbered(minutes, 'minute')}`, isPace: byMinute !== undefined };
  if (minutes.length === 60) return { text: bySecond ?? `${atSeconds} of every minute`, isPace: true };
  return { text: `${atSeconds} of ${numbered(minutes, 'minute')}`, isPace: false };
}

function describeTimes(pattern: CronPattern): { text: string; isList: boolean } {
  const { seconds, minutes, hours } = pattern;
  const inHour = minutes.flatMap((minute) => seconds.map((second) => minute * MINUTE + second * SECOND));
  const byHour = inHour.length === 1 && inHour[0] === 0 ? pace(hours, 24, 'hour') : undefined;
  if (byHour !== undefined && hours.length > 4) return { text: byHour, isList: false };
  const isHourly = inHour.length === 1 && hours.length < 24;
  if (isHourly && runsOf(hours).every(([first, last]) => last - first >= 2)) {
    const ranges = rangesOf(hours, (hour) => clockTime(hour * HOUR + inHour[0]!));
    return { text: `every hour from ${listOf(ranges)}`, isList: false };
  }
  if (isHourly || inHour.length * hours.length <= MOST_TIMES_LISTED) {
    const times = hours.flatMap((hour) => inHour.map((time) => clockTime(hour * HOUR + time)));
    return { text: `at ${listOf(times)}`, isList: true };
  }
  const { text, isPace } = describeWithinHour(pattern);
  const each = isPace ? text : `${text} of every hour`;
  return { text: hours.length === 24 ? each : `${each} ${describeHours(hours)}`, isList: false };
}

function describeSpecialDay({ day, fromEnd, nearestWeekday }: SpecialDay): string {
  if (fromEnd && day === 0) return nearestWeekday ? 'the last weekday' : 'the last day';
  const date = fromEnd ? `the ${ordinal(day)} day before the last day` : `the ${ordinal(day)}`;
  return nearestWeekday ? `the weekday nearest ${date}` : date;
}

function describeSpecialWeekday({ weekday, nth }: SpecialWeekday): string {
  return `the ${nth === 'last' ? nth : ordinal(nth)} ${WEEKDAY_NAMES[weekday]} of the month`;
}

/** Empty for every day. */
export function describeDays({ ofMonth, ofWeek, either }: CronDays): string {
  const [isAnyDate, isAnyWeekday] = [ofMonth.plain.length === 31, ofWeek.plain.length === 7];
  if (either ? isAnyDate || isAnyWeekday : isAnyDate && isAnyWeekday) return '';
  const plainDates = rangesOf(ofMonth.plain, ordinal).map((text, index) => (index === 0 ? `the ${text}` : text));
  const dates = `on ${listOf([...plainDates, ...ofMonth.special.map(describeSpecialDay)])} of the month`;
  const weekdays = [...weekdayRanges(ofWeek.plain), ...ofWeek.special.map(describeSpecialWeekday)];
  if (isAnyWeekday) return dates;
  if (isAnyDate) return `on ${listOf(weekdays)}`;
  return either ? `${dates} and also on ${listOf(weekdays)}` : `${dates} if it is ${listOf(weekdays, 'or')}`;
}

function describeYears(years: readonly number[]): string {
  const stride = strideOf(years) ?? 1;
  if (stride === 1 || years.length <= MOST_YEARS_LISTED) return `in ${listOf(rangesOf(years, String))}`;
  return `every ${stride} years from ${years[0]} to ${years.at(-1)}`;
}

export function describeCron(pattern: CronPattern): string {
  const { months, years } = pattern;
  const times = describeTimes(pattern);
  const days = describeDays(pattern.days) || (times.isList ? 'every day' : '');
  const inMonths = months.length < 12 && `in ${listOf(rangesOf(months, (month) => String(MONTH_NAMES[month - 1])))}`;
  const when = [times.text, days, inMonths].filter(Boolean).join(' ');
  return years ? `${when}, ${describeYears(years)}` : when;
}
