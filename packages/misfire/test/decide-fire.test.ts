import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileCalendar, compileTimetable, type Calendar, type Timing } from '#schedule';
import { DAY, HOUR, MINUTE, SECOND } from '#values';
import { checkMisfirePolicy, decideFire, timesBetween, type MisfirePolicy } from '../src/index.js';

const START = Date.UTC(2030, 0, 4); // A Friday.
const origin = { zone: 'America/New_York', startAt: START, used: 0 };
const weekends: Calendar = { zone: 'UTC', exclude: [{ daysOfWeek: ['SAT', 'SUN'] }] };

function decide(timing: Timing, policy: MisfirePolicy, late: number, calendar?: Calendar) {
  const timetable = compileTimetable(timing, origin, calendar && compileCalendar(calendar, origin.zone));
  return decideFire({ timetable, nextAt: START, now: START + late, policy, threshold: MINUTE });
}

describe('a trigger has misfired', () => {
  test.each([
    ['1h', MINUTE, false],
    ['1h', MINUTE + 1, true],
    ['15s', 15 * SECOND - 1, false],
    ['15s', 15 * SECOND, true],
  ])('every %s, %d ms late: %s', (every, late, misfired) => {
    expect(decide({ every }, 'skip', late).fireAt).toBe(misfired ? undefined : START);
  });
});

describe('starting over', () => {
  test('is not a way past endAt', () => {
    const decision = decide({ every: '1h', endAt: START + HOUR }, 'restart-keep-count', 3 * HOUR);
    expect(decision).toMatchObject({ fireAt: undefined, dropped: { count: 2 } });
  });

  test('or past the calendar', () => {
    const decision = decide({ every: '6h', times: 20 }, 'restart-keep-count', 25 * HOUR, weekends);
    expect(decision).toMatchObject({ fireAt: undefined, restart: { startAt: START + 25 * HOUR, used: 0 } });
  });

  test.each<Timing>([{ at: 0 }, { cron: '@daily' }, { fixedDelay: 1 }, { every: 1, between: ['09:00', '10:00'] }])(
    'is refused for %j',
    (timing) => {
      const check = () => checkMisfirePolicy('restart-drop-missed', compileTimetable(timing, origin));
      expect(check).toThrow(/only with every/);
    },
  );
});

describe('a fixed delay has only one time due', () => {
  const timing = { fixedDelay: '1s', times: 5 };

  test('so being many delays late is no misfire', () => {
    expect(decide(timing, 'skip', 30 * SECOND)).toMatchObject({ fireAt: START, dropped: undefined });
    expect(decide(timing, 'fire-once', HOUR)).toMatchObject({ fireAt: START, dropped: undefined });
  });

  test('and skipping it waits a delay from now', () => {
    const restart = { startAt: START + HOUR + SECOND, used: 1 };
    expect(decide(timing, 'skip', HOUR)).toMatchObject({ fireAt: undefined, dropped: { count: 1 }, restart });
  });
});

describe('dropped times', () => {
  test.each<[Timing, Calendar | undefined, number]>([
    [{ cron: '* * * * * ?' }, undefined, 1_000_000],
    [{ every: '1s' }, undefined, 1_000_000],
    [{ every: '1s', between: ['00:00', '24:00'] }, undefined, 1_000_000],
    [{ cron: '* * * * * ?' }, weekends, 100],
  ])('%j ten years overdue has a capped count and an exact last time', (timing, calendar, count) => {
    const late = 522 * 7 * DAY;
    expect(decide(timing, 'fire-once', late + 500, calendar)).toEqual({
      fireAt: START + late,
      dropped: { first: START, last: START + late - SECOND, count, capped: true },
      restart: undefined,
      nextAt: START + late + SECOND,
    });
  });

  test('times hidden by replacing next are not counted', () => {
    const hourly = compileTimetable({ every: '1h' }, origin);
    const next = (after: number) => hourly.next(Math.max(after, START + 5 * HOUR));
    expect(timesBetween({ ...hourly, next }, START, START + 7 * HOUR).count).toBe(3);
  });

  test('agree with visiting each time', () => {
    const timing = fc.constantFrom<Timing>(
      { cron: '0,1,2 0 9 ? * MON,FRI' },
      { cron: '30 1,2 * * *' },
      { cron: '0 0 L * *', onExcluded: 'previous' },
      { every: '7h', times: 40 },
      { every: '1 month' },
      { every: '3h', between: ['22:00', '04:00'], on: ['SAT', 'TUE'] },
    );
    const property = fc.property(timing, fc.boolean(), fc.nat(400 * 24), (schedule, hasCalendar, hours) => {
      const timetable = compileTimetable(schedule, origin, hasCalendar ? compileCalendar(weekends, 'UTC') : undefined);
      const first = timetable.next(-1)!;
      const until = first + hours * HOUR;
      const all = [];
      for (let time = first; time <= until; time = timetable.next(time) ?? Infinity) all.push(time);
      const count = hasCalendar ? Math.min(all.length, 100) : all.length;
      const expected = { first, last: all.at(-1), count, capped: count < all.length };
      expect(timesBetween(timetable, first, until)).toEqual(expected);
    });
    fc.assert(property, { seed: 20_300_104, numRuns: 300 });
  });
});
