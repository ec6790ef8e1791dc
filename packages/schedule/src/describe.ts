import { DAY, type Instant } from '#values';
import { compileCron } from './cron/cron.js';
import { describeCron } from './cron/describe.js';
import { readInstant, readMilliseconds } from './read.js';
import { checkTiming, readDelay, readEvery, readWindow } from './timing.js';
import type { Timing } from './types.js';
import { clockTime, isoDate, listOf, spanInWords, weekdayRanges } from './words.js';
import { checkZone, hostZone, zoneNamed } from './zone.js';

function elapsedInWords(milliseconds: number): string {
  return spanInWords({ months: 0, days: 0, milliseconds });
}

function instantInWords(instant: Instant, timing: Timing, field: string): string {
  const zone = zoneNamed(timing.zone ?? hostZone(), 'zone');
  const wall = zone.wallAt(readInstant(instant, zone, field));
  return `${isoDate(wall)} ${clockTime(wall)}`;
}

function describeSchedule(timing: Timing): string {
  if (timing.at !== undefined) return `once at ${instantInWords(timing.at, timing, 'at')}`;
  if (timing.cron !== undefined) return describeCron(compileCron(timing.cron, timing.dialect).pattern);
  if (timing.fixedDelay !== undefined) return `${elapsedInWords(readDelay(timing.fixedDelay))} after each run ends`;
  const pace = `every ${spanInWords(readEvery(timing.every)).replace(/^1 (?=\w+$)/, '')}`;
  if (timing.between === undefined) return pace;
  const { from, to, weekdays } = readWindow(timing);
  const days = [0, 1, 2, 3, 4, 5, 6].filter((weekday) => weekdays & (1 << weekday));
  const hours = `from ${clockTime(from)} to ${clockTime(to)}${to >= DAY ? ' the next day' : ''}`;
  return days.length === 7 ? `${pace} ${hours}` : `${pace} ${hours}, opening on ${listOf(weekdayRanges(days))}`;
}

/** When a trigger fires, in plain English: "At 09:00 on Monday to Friday (Asia/Shanghai)". */
export function describeTrigger(timing: Timing): string {
  checkTiming(timing);
  const { at, times, startAt, endAt, onExcluded, zone } = timing;
  const jitter = readMilliseconds(timing.jitter ?? 0, 'jitter');
  const text = [
    describeSchedule(timing),
    times !== undefined && (times === 1 ? 'once' : `${times} times`),
    startAt !== undefined && at === undefined && `starting ${instantInWords(startAt, timing, 'startAt')}`,
    endAt !== undefined && `until ${instantInWords(endAt, timing, 'endAt')}`,
    onExcluded !== undefined && `moved to the ${onExcluded} open day if excluded`,
    jitter > 0 && `delayed by up to ${elapsedInWords(jitter)}`,
  ]
    .filter(Boolean)
    .join(', ');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${zone === undefined ? '' : ` (${checkZone(zone, 'zone')})`}`;
}
