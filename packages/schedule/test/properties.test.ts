import { CronExpressionParser } from 'cron-parser';
import fc from 'fast-check';
import { DateTime, IANAZone } from 'luxon';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '#values';
import { compileCalendar, compileTimetable, nextFireTimes, offsetAt } from '../src/index.js';
import type { CalendarRule, Timetable, Timing } from '../src/index.js';

const SEED = 20_300_101;

/** A day on which each zone changed its clocks, by anything from 15 minutes to 24 hours. */
const CHANGES = Object.entries({
  'America/New_York': ['2026-03-08', '2026-11-01'],
  'Europe/Berlin': ['2026-03-29', '2026-10-25'],
  'Europe/Dublin': ['2026-03-29', '2026-10-25'],
  'Australia/Lord_Howe': ['2024-04-06', '2024-10-05'],
  'America/Santiago': ['2024-04-07', '2024-09-08'],
  'America/Havana': ['2024-03-10', '2024-11-03'],
  'America/Sao_Paulo': ['2018-02-18', '2018-11-04'],
  'America/St_Johns': ['2010-11-07'], // Back across midnight, from 00:01 to 23:01.
  'America/Nuuk': ['2024-03-31', '2024-10-27'],
  'Antarctica/Troll': ['2024-03-31', '2024-10-27'],
  'Antarctica/Casey': ['2018-03-10', '2018-10-06'],
  'Pacific/Chatham': ['2024-04-06', '2024-09-28'],
  'Africa/Cairo': ['2024-04-25', '2024-10-31'],
  'Asia/Kathmandu': ['1985-12-31'],
  'Pacific/Apia': ['2011-12-30'],
}).flatMap(([zone, days]) => days.map((day) => ({ zone, day, middle: Date.parse(day) + 12 * HOUR })));

const subsetBelow = (size: number) => fc.uniqueArray(fc.nat(size - 1), { minLength: 1, maxLength: 5 });
const everyBelow = (size: number) => Array.from({ length: size }, (_, value) => value);
const quarter = (index: number) => `${Math.floor(index / 4)}:${String((index % 4) * 15).padStart(2, '0')}`;
const timeRange = fc.tuple(fc.nat(95).map(quarter), fc.nat(96).map(quarter));
const weekdays = fc.subarray(['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'] as const, { minLength: 1 });

const cronFields = fc.record({
  minutes: subsetBelow(12).map((fives) => fives.map((five) => five * 5)),
  hours: fc.oneof(fc.constant(everyBelow(24)), subsetBelow(24), subsetBelow(4)),
  days: fc.oneof(fc.constant(everyBelow(7)), subsetBelow(7)),
});

const cronOf = ({ minutes, hours, days }: Record<'minutes' | 'hours' | 'days', number[]>) =>
  `${minutes.join()} ${hours.join()} * * ${days.join()}`;

const times = fc.option(fc.integer({ min: 1, max: 60 }), { nil: undefined });

const elapsedSchedule: fc.Arbitrary<Timing> = fc.oneof(
  fc.record({ every: fc.constantFrom('40m', '7h', '25h'), times }),
  fc.record({ every: fc.constantFrom('30m', '2h'), between: timeRange, on: weekdays, times }),
);

const anySchedule: fc.Arbitrary<Timing> = fc.oneof(
  cronFields.map((fields) => ({ cron: cronOf(fields) })),
  fc.record({ every: fc.constantFrom('1 day', '2 days', '1 day 90m'), times }),
  elapsedSchedule,
);

const rule: fc.Arbitrary<CalendarRule> = fc.oneof(
  fc.record({ daysOfWeek: weekdays.map((days) => days.slice(0, 3)) }),
  fc.record({ daysOfMonth: subsetBelow(31).map((days) => days.map((day) => day + 1)) }),
  fc.record({ between: timeRange }),
  fc.record({ outside: timeRange }),
  fc.record({ cron: fc.constantFrom('* 9-12 * * MON-WED', '0-29 * * * SUN', '0 * * ? * SAT,SUN') }),
);

function walk({ next }: Timetable, after: number, until: number): number[] {
  const found = [];
  for (let last = after, time = next(after); time !== undefined && time <= until; last = time, time = next(time)) {
    if (time <= last) throw new Error(`${time} does not come after ${last}.`);
    found.push(time);
  }
  return found;
}

/** Checks `next` from anywhere in a stretch, not only from one fire to the next. */
function expectNextAmong(timetable: Timetable, expected: number[], after: number): void {
  const following = expected.find((time) => time > after);
  if (following !== undefined) expect(timetable.next(after)).toBe(following);
}

describe.each(CHANGES)('around the change in $zone on $day', ({ zone, middle }) => {
  const [start, end] = [middle - 2 * DAY, middle + 2 * DAY];
  const origin = { zone, startAt: start, used: 0 };
  const instant = fc.integer({ min: -200, max: 200 }).map((fives) => middle + fives * 5 * MINUTE);
  const nearInstant = fc.tuple(instant, fc.constantFrom(-1, 0, 1)).map(([time, nudge]) => time + nudge);

  test('a cron agrees with watching the wall clock', () => {
    const ticks = everyBelow((end - start) / (5 * MINUTE) + 1).map((tick) => {
      const time = start + tick * 5 * MINUTE;
      return { time, wall: time + IANAZone.create(zone).offset(time) * MINUTE };
    });
    expect(new Set(ticks.map(({ time, wall }) => wall - time)).size).toBe(2);
    expect(ticks.map(({ time }) => time + offsetAt(zone, time))).toEqual(ticks.map(({ wall }) => wall));

    const property = fc.property(cronFields, nearInstant, (fields, after) => {
      const matches = (wall: Date) =>
        fields.minutes.includes(wall.getUTCMinutes()) &&
        fields.hours.includes(wall.getUTCHours()) &&
        fields.days.includes(wall.getUTCDay());
      let unseen = ticks[0]!.wall;
      const isDue = (wall: number) => {
        if (fields.hours.length === 24) return matches(new Date(wall));
        let due = false;
        for (; unseen <= wall; unseen += 5 * MINUTE) due ||= matches(new Date(unseen));
        return due;
      };
      const expected = ticks.filter(({ wall }) => isDue(wall)).map(({ time }) => time);
      const timetable = compileTimetable({ cron: cronOf(fields) }, origin);
      expect(walk(timetable, -1, end)).toEqual(expected);
      expectNextAmong(timetable, expected, after);
    });
    fc.assert(property, { seed: SEED + middle, numRuns: 40 });
  });

  test('every schedule moves strictly on, and counts what it would fire', () => {
    const property = fc.property(anySchedule, nearInstant, nearInstant, (timing, after, until) => {
      const timetable = compileTimetable(timing, origin);
      const all = walk(timetable, -1, end);
      expectNextAmong(timetable, all, after);
      expect(timetable.next.count?.(after, until)).toBe(all.filter((time) => time > after && time <= until).length);
      if (timing.times === undefined) return;
      expect(walk(timetable, -1, Infinity)).toHaveLength(timing.times);
    });
    fc.assert(property, { seed: SEED + middle, numRuns: 60 });
  });

  test('a calendar agrees with dropping or moving each fire by itself', () => {
    const rules = fc.array(rule, { minLength: 1, maxLength: 2 });
    const move = fc.constantFrom(undefined, 'previous', 'next' as const);
    const endAt = middle + 6 * DAY;
    const property = fc.property(elapsedSchedule, rules, move, nearInstant, (schedule, exclude, onExcluded, after) => {
      const calendar = compileCalendar({ exclude }, zone);
      const place = (time: number) => {
        if (!calendar.excludes(time)) return time;
        for (let days = 1; onExcluded !== undefined && days <= 9; days++) {
          const wall = time + offsetAt(zone, time) + (onExcluded === 'next' ? days : -days) * DAY;
          const at = new Date(wall).toISOString().slice(0, -1);
          const moved = compileTimetable({ at }, origin).next(-1)!;
          if (!calendar.excludes(moved)) return moved;
        }
        return -1;
      };
      const placed = walk(compileTimetable({ ...schedule, endAt }, origin), -1, endAt).map(place);
      const expected = [...new Set(placed)].filter((time) => time >= start && time <= endAt).sort((a, b) => a - b);
      const timetable = compileTimetable({ ...schedule, endAt, onExcluded }, origin, calendar);
      expect(walk(timetable, -1, Infinity)).toEqual(expected);
      expectNextAmong(timetable, expected, after);
    });
    fc.assert(property, { seed: SEED + middle, numRuns: 15 });
  });
});

const someInstant = fc.integer({ min: Date.UTC(2020, 0) / 1000, max: Date.UTC(2040, 0) / 1000 }).map((s) => s * 1000);

test('five fields agree with cron-parser', () => {
  const field = (min: number, max: number, mayStep = true) => {
    const value = fc.integer({ min, max });
    const range = fc.tuple(value, value).map((ends) => ends.sort((a, b) => a - b).join('-'));
    const step = fc.integer({ min: 2, max: 6 });
    return fc.oneof(
      fc.constant('*'),
      fc.uniqueArray(value, { minLength: 1, maxLength: 3 }).map((values) => values.join()),
      range,
      fc.tuple(mayStep ? fc.oneof(range, fc.constant('*')) : range, step).map((parts) => parts.join('/')),
    );
  };
  // Unlike crontab, cron-parser counts a day field that starts with */ as restricted.
  const cron = fc.tuple(field(0, 59), field(0, 23), field(1, 28, false), field(1, 12), field(0, 6, false));
  const zone = fc.constantFrom('UTC', 'Asia/Kolkata');
  const property = fc.property(cron, zone, someInstant, (fields, tz, after) => {
    const theirs = CronExpressionParser.parse(fields.join(' '), { tz, currentDate: after }).take(3);
    const ours = nextFireTimes({ cron: fields.join(' '), zone: tz }, { after, count: 3 });
    expect(ours).toEqual(theirs.map((time) => time.toDate()));
  });
  fc.assert(property, { seed: SEED, numRuns: 150 });
});

test('months and days agree with Luxon', () => {
  const zone = 'Asia/Kathmandu';
  const property = fc.property(fc.nat(14), fc.integer({ min: 0, max: 40 }), someInstant, (months, days, startAt) => {
    fc.pre(months + days > 0);
    const start = DateTime.fromMillis(startAt, { zone });
    const expected = everyBelow(10).map((n) => start.plus({ months: n * months, days: n * days }).toJSDate());
    expect(nextFireTimes({ every: `${months} months ${days} days`, startAt, zone }, { count: 10 })).toEqual(expected);
  });
  fc.assert(property, { seed: SEED, numRuns: 100 });
});
