import { describe, expect, test } from 'vitest';
import { compileTimetable, jitterFor, nextFireTimes, originAfterRun, originOf, type Timing } from '../src/index.js';
import { fires, refusalOf } from './support.js';

test.each<[string, Timing, string[]]>([
  [
    'three months are not 90 days',
    { every: '3 months', startAt: '2030-03-01', times: 2 },
    ['03-01T00:00', '06-01T00:00'],
  ],
  [
    'a short month shifts only its own fire',
    { every: '1 month', startAt: '2030-01-31T09:00', times: 4 },
    ['01-31T09:00', '02-28T09:00', '03-31T09:00', '04-30T09:00'],
  ],
  [
    'endAt is included',
    { every: '1h', startAt: '2030-01-01T09:00', endAt: '2030-01-01T10:00' },
    ['01-01T09:00', '01-01T10:00'],
  ],
  [
    'so is the startAt of a cron',
    { cron: '0 9 * * *', startAt: '2030-01-01T09:00', endAt: '2030-01-02T09:00' },
    ['01-01T09:00', '01-02T09:00'],
  ],
  ['a one-off in the past is still listed', { at: new Date('2001-02-03T04:05Z') }, ['02-03T04:05']],
  [
    'a window starts over each day',
    { every: '45m', between: ['09:00', '10:00'], startAt: '2030-01-01T09:10', times: 3 },
    ['01-01T09:45', '01-02T09:00', '01-02T09:45'],
  ],
  [
    'an overnight window belongs to the day it opens',
    { every: '2h', between: ['22:00', '02:00'], on: ['FRI'], startAt: '2030-01-05T00:00', times: 3 },
    ['01-05T00:00', '01-05T02:00', '01-11T22:00'],
  ],
  [
    'whole-day windows share a midnight',
    { every: '12h', between: ['00:00', '24:00'], startAt: '2030-01-01T01:00', times: 3 },
    ['01-01T12:00', '01-02T00:00', '01-02T12:00'],
  ],
])('%s', (_, timing, expected) => {
  expect(fires(timing, 10).map((time) => time.slice(5, -1))).toEqual(expected);
});

test('a preview stops at count, however large times is', () => {
  const timing = { every: '1 year', times: Number.MAX_SAFE_INTEGER, startAt: '2028-02-29' };
  expect(fires(timing, 2, { after: '2030-06-01' })).toEqual(['2031-02-28T00:00Z', '2032-02-29T00:00Z']);
});

test('a fixed delay runs from the end of each run, for its number of times', () => {
  const timing = { fixedDelay: 100, times: 3 };
  let origin = originOf(timing, { zone: 'UTC', now: 1000 });
  const scheduled = [];
  for (let time; (time = compileTimetable(timing, origin).next(-1)) !== undefined;) {
    scheduled.push(time);
    origin = originAfterRun(timing, origin, time, time + 550);
  }
  expect(scheduled).toEqual([1000, 1650, 2300]);
});

describe('jitter', () => {
  const timing = { every: '1m', jitter: 9 };

  test('is the same for the same fire, and absent unless asked for', () => {
    const delays = ['a', 'b'].map((seed) => jitterFor({ every: '1m', jitter: '1h' }, seed, 1_893_456_000_000));
    expect(delays).toMatchInlineSnapshot(`
      [
        3573281,
        448881,
      ]
    `);
    expect(jitterFor({ every: '1m' }, 'a', 0)).toBe(0);
  });

  test.each([
    ['triggers', (index: number) => jitterFor(timing, `user-${index}`, 1_893_456_000_000)],
    ['fires', (index: number) => jitterFor(timing, 'user', 1_893_456_000_000 + index * 60_000)],
  ])('spreads %s evenly from 0 to its limit', (_, delayOf) => {
    const delays = Array.from({ length: 10_000 }, (_unused, index) => delayOf(index));
    expect(new Set(delays)).toEqual(new Set([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]));
    for (const delay of new Set(delays)) expect(delays.filter((each) => each === delay).length).toBeGreaterThan(880);
  });
});

const between = ['09:00', '17:00'];

test.each<[object, string | undefined, RegExp]>([
  [{}, undefined, /no schedule/],
  [{ cron: '@daily', every: '1h' }, 'every', /has cron and every/],
  [{ cron: '@daily', times: 3 }, 'times', /only with every or fixedDelay/],
  [{ cron: '@daily', between }, 'between', /only with every/],
  [{ every: '1h', on: ['MON'] }, 'on', /add between/],
  [{ every: '1h', dialect: 'unix' }, 'dialect', /only with cron/],
  [{ every: 0 }, 'every', /at least a millisecond/],
  [{ every: 'often' }, 'every', /not a duration/],
  [{ fixedDelay: '0s' }, 'fixedDelay', /at least a millisecond/],
  [{ fixedDelay: '1h', onExcluded: 'previous' }, 'onExcluded', /Use 'next'/],
  [{ every: '1h', onExcluded: 'prev' }, 'onExcluded', /'previous'/],
  [{ every: '1h', times: 0 }, 'times', /cannot be 0/],
  [{ every: '1h', times: 1.5 }, 'times', /whole number/],
  [{ every: '1h', jitter: -1 }, 'jitter', /not a duration/],
  [{ every: '2 days', between }, 'every', /Use hours/],
  [{ every: '1h', between, times: 1e12 }, 'times', /100 years/],
  [{ every: '1h', between: ['9am', '17:00'] }, 'between', /24-hour clock/],
  [{ every: '1h', between: ['09:00', '24:01'] }, 'between', /not a time of day/],
  [{ every: '1h', between: ['09:00'] }, 'between', /not a pair/],
  [{ every: '1h', between, on: [] }, 'on', /no day/],
  [{ every: '1h', between, on: ['TUES'] }, 'on', /Did you mean 'TUE'/],
  [{ every: '1h', startAt: '2030-01-02', endAt: '2030-01-01' }, 'endAt', /before the startAt/],
  [{ at: '2030-02-30T00:00:00.000Z' }, 'at', /not an instant/],
  [{ at: '2030-13-01T00:00:00.000Z' }, 'at', /not an instant/],
  [{ at: new Date(NaN) }, 'at', /Invalid Date/],
])('%j is refused', (timing, field, message) => {
  const refusal = refusalOf(() => fires(timing as Timing, 1));
  expect(refusal.field).toBe(field);
  expect(refusal.message).toMatch(message);
});

test.each([
  [-1, 'INVALID_ARGUMENT'],
  [NaN, 'INVALID_ARGUMENT'],
  [100_001, 'LIMIT_EXCEEDED'],
])('a preview of %d times is refused', (count, code) => {
  expect(refusalOf(() => nextFireTimes({ every: '1s' }, { count }))).toMatchObject({ code, field: 'count' });
});
