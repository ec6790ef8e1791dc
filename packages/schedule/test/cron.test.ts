import type { CronDialect } from 'escapement';
import { describe, expect, test } from 'vitest';
import { fires, refusalOf } from './support.js';

// 1 January 2030 is a Tuesday.
const after = '2030-01-01T00:00Z';
const dates = (cron: string, dialect?: CronDialect) =>
  fires({ cron, dialect }, 3, { after })
    .map((time) => time.slice(5, 10))
    .join(' ');

describe('dialects', () => {
  test.each([
    ['0 9 * * 1', undefined, '01-07 01-14 01-21'],
    ['0 9 * * 0', undefined, '01-06 01-13 01-20'],
    ['0 9 * * 7', undefined, '01-06 01-13 01-20'],
    ['0 9 * * 5-7', undefined, '01-04 01-05 01-06'],
    ['0 9 * * sat-mon', undefined, '01-05 01-06 01-07'],
    ['0 9 2 * FRI', undefined, '01-02 01-04 01-11'],
    ['0 9 */2 * FRI', undefined, '01-11 01-25 02-01'],
    ['0 9 L * *', undefined, '01-31 02-28 03-31'],
    ['0 9 * * 5#1,5L', undefined, '01-04 01-25 02-01'],
    ['*/60 */24 * * *', undefined, '01-02 01-03 01-04'],
    ['0 0 9 ? * 1', undefined, '01-06 01-13 01-20'],
    ['0 0 9 15,L * ?', undefined, '01-15 01-31 02-15'],
    ['0 0 9 * * *', undefined, '01-01 01-02 01-03'],
    ['0 0 9 * * THU-FRI', undefined, '01-03 01-04 01-10'],
    ['0 0 9 * * 0', undefined, '01-06 01-13 01-20'],
    ['0 0 9 * * 1', 'quartz', '01-06 01-13 01-20'],
    ['0 0 9 * * 1', 'spring', '01-07 01-14 01-21'],
    ['0 0 9 ? * 1', 'spring', '01-07 01-14 01-21'],
    ['0 0 9 * * */2', 'spring', '01-02 01-04 01-06'],
    ['0 0 9 13 * FRI', 'spring', '09-13 12-13 06-13'],
    ['0 0 9 13 * FRI', 'unix', '01-04 01-11 01-13'],
    ['@daily', undefined, '01-02 01-03 01-04'],
    [' @WEEKLY ', 'quartz', '01-06 01-13 01-20'],
    ['@monthly', undefined, '02-01 03-01 04-01'],
  ] as const)('%s (%s) fires on %s', (cron, dialect, expected) => {
    expect(dates(cron, dialect)).toBe(expected);
  });

  test.each([
    ['0 0 9 * * 1-5', /'quartz' reads it as on Sunday to Thursday; 'spring' reads it as on Monday to Friday.*names/],
    ['0 0 9 * * 6L', /last Friday.*last Saturday/],
    ['0 0 9 * * */2', /depends on its dialect/],
    ['0 0 9 13 * FRI', /if it is Friday.*and also on Friday.*Put \? in one day field/],
    ['0 0 9 */2 * FRI', /depends on its dialect/],
  ])('%s is not guessed at', (cron, message) => {
    expect(refusalOf(() => dates(cron)).message).toMatch(message);
  });
});

describe('days that are hard to find', () => {
  test.each([
    ['0 0 0 31W * ?', '2030-03-30T00:00Z', '2030-05-31T00:00Z'],
    ['0 0 0 1W * ?', '2030-05-15T00:00Z', '2030-06-03T00:00Z'],
    ['0 0 0 15W * ?', '2030-01-14T23:59:59.500Z', '2030-01-15T00:00Z'],
    ['0 0 0 L-30 * ?', '2030-01-15T00:00Z', '2030-03-01T00:00Z'],
    ['0 0 0 29 2 ?', '2096-03-01T00:00Z', '2104-02-29T00:00Z'],
    ['0 0 0 ? 2 MON#5', '2072-03-01T00:00Z', '2112-02-29T00:00Z'],
    ['0 0 0 1 1 ? 2199', after, '2199-01-01T00:00Z'],
  ])('%s after %s is %s', (cron, from, expected) => {
    expect(fires({ cron }, 1, { after: from })).toEqual([expected]);
  });

  test.each(['0 0 31 4 *', '0 0 30 2 *', '* * 30 2 *', '0 0 0 1 1 ? 2020', '0 0 0 29 2 ? 2031'])(
    '%s never fires',
    (cron) => {
      expect(fires({ cron, zone: 'America/New_York' }, 1, { after })).toEqual([]);
    },
  );

  test('time ends with the year 9999', () => {
    expect(fires({ cron: '@daily' }, 3, { after: '9999-12-30T12:00Z' })).toEqual(['9999-12-31T00:00Z']);
  });
});

test.each([
  ['0 0 9 ? * MONKEY', /'MONKEY' in its day-of-week field.*Did you mean 'MON'/],
  ['*/0 * * * *', /minute field, whose step is not valid/],
  ['*/90 * * * *', /step is too long.*every: '90m'/],
  ['0 0 9x * * ?', /hour field.*Use 0 to 23/],
  ['0 0 9 ? * 0', /1 \(Sunday\) to 7 \(Saturday\)/],
  ['0 0 9 1 * MON 2030 x', /has 8 fields/],
  ['1,,2 * * * *', /minute field/],
  ['1-2-3 * * * *', /minute field/],
  ['1.5 * * * *', /minute field/],
  ['0 0 0 ? JAN/3 *', /Quartz ignores a step after a name/],
  ['? 0 0 * * ?', /only for a whole day field/],
  ['0 12 * * ? *', /put 0 first/],
  ['@dialy', /Did you mean '@daily'/],
  ['@every 5m', /every: '5m'/],
  ['1,'.repeat(600), /too long/],
])('refusal %# points at the fault', (cron, message) => {
  const refusal = refusalOf(() => dates(cron));
  expect(refusal).toMatchObject({ code: 'INVALID_CRON', field: 'cron' });
  expect(refusal.message).toMatch(message);
});

test.each([
  ['0 9 * * *', 'spring', /begins with seconds/],
  ['0 0 9 1 * MON', 'quartz', /restricts both day fields/],
  ['0 0 9 * * *', 'quarts', /Did you mean 'quartz'/],
])('%s is refused as %s', (cron, dialect, message) => {
  expect(refusalOf(() => dates(cron, dialect as CronDialect)).message).toMatch(message);
});
