import { describe, expect, test } from 'vitest';
import { compileCalendar, WEEKDAYS, type Calendar, type CalendarRule, type Timing } from '../src/index.js';
import { fires, refusalOf } from './support.js';

const weekends: CalendarRule = { daysOfWeek: ['SAT', 'SUN'] };

test.each<[CalendarRule, string, string, string]>([
  [{ dates: ['2030-12-25'] }, '2030-12-25T23:59:59.999Z', '2030-12-26T00:00Z', 'the date 2030-12-25 (UTC)'],
  [{ ...weekends, zone: 'Asia/Tokyo' }, '2030-01-04T15:00Z', '2030-01-04T14:59Z', 'every Saturday (Asia/Tokyo)'],
  [{ daysOfMonth: [22] }, '2030-02-22T00:00Z', '2030-02-23T00:00Z', 'the 22nd of every month (UTC)'],
  [{ daysOfYear: ['02-29'] }, '2032-02-29T00:00Z', '2030-03-01T00:00Z', 'every 29 February (UTC)'],
  [{ between: ['22:00', '06:00'] }, '2030-01-01T06:00Z', '2030-01-01T06:00:01Z', 'times between 22:00 and 06:00 (UTC)'],
  [{ between: ['09:00', '12:00'] }, '2030-01-01T09:00Z', '2030-01-01T00:00Z', 'times between 09:00 and 12:00 (UTC)'],
  [{ outside: ['09:00', '17:00'] }, '2030-01-01T08:59Z', '2030-01-01T17:00Z', 'times outside 09:00 to 17:00 (UTC)'],
  [{ cron: '0 9 * * *' }, '2030-01-01T09:00:59Z', '2030-01-01T09:01Z', "times that match the cron '0 9 * * *' (UTC)"],
  [
    { cron: '0 0 9 * * ?' },
    '2030-01-01T09:00:00.999Z',
    '2030-01-01T09:00:01Z',
    "times that match the cron '0 0 9 * * ?' (UTC)",
  ],
])('%j excludes %s but not %s', (rule, excluded, open, reason) => {
  const { excludes, reasonFor } = compileCalendar({ exclude: [rule] }, 'UTC');
  const times = [excluded, open].map(Date.parse);
  expect(times.map(excludes)).toEqual([true, false]);
  expect(times.map(reasonFor)).toEqual([reason, undefined]);
});

test("a calendar is read in its own zone, or else in its trigger's", () => {
  const timing = { cron: '0 7 * * *', zone: 'Asia/Tokyo', startAt: '2030-01-05' };
  expect(fires(timing, 1, { calendar: { exclude: [weekends] } })).toEqual(['2030-01-06T22:00Z']);
  expect(fires(timing, 1, { calendar: { zone: 'UTC', exclude: [weekends] } })).toEqual(['2030-01-04T22:00Z']);
});

describe('onExcluded', () => {
  // 29 March 2030 is a Friday, and Berlin's clocks go forward on Sunday the 31st.
  const calendar = { exclude: [weekends, { dates: ['2030-03-29'] }] };
  const zone = 'Europe/Berlin';

  test.each<[string, Timing, string[]]>([
    ['drops by default', { cron: '0 9 L * *' }, ['04-30T07:00', '05-31T07:00']],
    ['moves back over a holiday', { cron: '0 9 L * *', onExcluded: 'previous' }, ['03-28T08:00', '04-30T07:00']],
    ['moves on', { cron: '0 9 L * *', onExcluded: 'next' }, ['04-01T07:00', '04-30T07:00']],
    ['moves a one-off', { at: '2030-03-30T09:00', onExcluded: 'previous' }, ['03-28T08:00']],
    [
      'merges fires, even one that a gap delayed',
      { cron: '30 2 * * *', onExcluded: 'next' },
      ['03-28T01:30', '04-01T00:30'],
    ],
    [
      'and those of an interval',
      { every: '1 day', startAt: '2030-03-30T02:30', onExcluded: 'next' },
      ['04-01T00:30', '04-02T00:30'],
    ],
    [
      'does not move a fire before startAt',
      { cron: '0 9 L * *', startAt: '2030-03-29', onExcluded: 'previous' },
      ['04-30T07:00', '05-31T07:00'],
    ],
    ['or after endAt', { cron: '0 9 L * *', endAt: '2030-03-31T12:00', onExcluded: 'next' }, []],
    [
      'moves the last of its times',
      { every: '1w', startAt: '2030-03-30', times: 1, onExcluded: 'next' },
      ['03-31T22:00'],
    ],
  ])('%s', (_, timing, expected) => {
    const times = fires({ zone, startAt: '2030-03-28', ...timing }, 2, { calendar });
    expect(times.map((time) => time.slice(5, -1))).toEqual(expected);
  });

  test('finds a yearly fire among exclusions of a second each', () => {
    const timing = { cron: '0 9 1 6 *', startAt: '2029-06-15', onExcluded: 'next' } as const;
    const seconds = { exclude: [{ cron: '0 * * ? * SAT,SUN' }] };
    expect(fires(timing, 2, { calendar: seconds })).toEqual(['2030-06-03T09:00Z', '2031-06-02T09:00Z']);
  });

  test('moves a weekend of seconds without visiting each', () => {
    const timing = { cron: '* * * ? * SAT,SUN', startAt: '2030-01-01', onExcluded: 'previous' } as const;
    expect(fires(timing, 2, { calendar, after: '2030-01-04T23:59:58' })).toEqual([
      '2030-01-04T23:59:59Z',
      '2030-01-11T00:00Z',
    ]);
  });
});

describe('searches are bounded', () => {
  const everything: CalendarRule[][] = [
    [{ daysOfWeek: WEEKDAYS }],
    [{ between: ['00:00', '24:00'] }],
    [{ between: ['09:00', '17:00'] }, { outside: ['09:00', '17:00'] }],
    [{ cron: '0/2 * * * * ?' }, { cron: '1/2 * * * * ?' }],
  ];

  test.each(everything.map((exclude) => ({ exclude })))('%j leaves no fire', (calendar) => {
    for (const onExcluded of [undefined, 'previous', 'next'] as const) {
      expect(fires({ every: '1s', zone: 'Europe/Berlin', onExcluded }, 1, { calendar })).toEqual([]);
    }
  });

  test.each<[Timing, CalendarRule[], string]>([
    [{ every: '1s' }, [{ cron: '* * 1-28,30,31 * *' }, { cron: '* * * 1,3-12 *' }], '2104-02-29T00:00Z'],
    [{ cron: '0 0 29 2 *' }, [{ daysOfWeek: WEEKDAYS.slice(0, 6) }], '2116-02-29T00:00Z'],
  ])('but reach a rare open day for %j', (timing, exclude, expected) => {
    expect(fires({ ...timing, startAt: '2096-03-01' }, 1, { calendar: { exclude } })).toEqual([expected]);
  });
});

test.each<[unknown, string, RegExp]>([
  [[{}], 'exclude[0]', /excludes nothing/],
  [[{ dates: [], daysOfWeek: [] }], 'exclude[0]', /rule of its own/],
  [[weekends, { dates: ['2030-01-01', '2030-02-30'] }], 'exclude[1].dates[1]', /not a day that exists/],
  [[{ dates: '2030-01-01' }], 'exclude[0].dates', /list/],
  [[{ daysOfWeek: ['SAR'] }], 'exclude[0].daysOfWeek', /Did you mean 'SAT'/],
  [[{ daysOfMonth: [-1] }], 'exclude[0].daysOfMonth[0]', /for the last day/],
  [[{ daysOfYear: ['25-12'] }], 'exclude[0].daysOfYear[0]', /month and day/],
  [[{ outside: ['24:00', '01:00'] }], 'exclude[0].outside', /cannot begin/],
  [[{ cron: '* * * * * 1' }], 'exclude[0].cron', /dialect/],
  [[{ ...weekends, zone: 'Mars' }], 'exclude[0].zone', /IANA/],
  [Array.from({ length: 101 }, () => weekends), 'exclude', /Keep it to 100/],
])('calendar fault %# is refused', (exclude, field, message) => {
  const refusal = refusalOf(() => fires({ every: '1h' }, 1, { calendar: { exclude } as Calendar }));
  expect(refusal.field).toBe(`calendar.${field}`);
  expect(refusal.message).toMatch(message);
});
