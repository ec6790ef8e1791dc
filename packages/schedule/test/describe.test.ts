import { describeTrigger, type Trigger } from 'escapement';
import { expect, test } from 'vitest';

test.each([
  ['* * * * *', 'Every minute'],
  ['0/15 * * * * ?', 'Every 15 seconds'],
  ['30 * * * * ?', 'At second 30 of every minute'],
  ['*/25 * * * *', 'At minutes 0, 25 and 50 of every hour'],
  ['0 */2 * * *', 'Every 2 hours'],
  ['0 */7 * * *', 'At 00:00, 07:00, 14:00 and 21:00 every day'],
  ['15 9-17 * * *', 'Every hour from 09:15 to 17:15'],
  ['*/5 9-17 * * 1-5', 'Every 5 minutes from 09:00 to 17:59 on Monday to Friday'],
  ['0 9 * * 2', 'At 09:00 on Tuesday'],
  ['0 0 9 ? * 2', 'At 09:00 on Monday'],
  ['0 0 9 ? * 6-2', 'At 09:00 on Friday to Monday'],
  ['0 9 * * 0,6', 'At 09:00 on Saturday and Sunday'],
  ['0 0 1,15 * 5', 'At 00:00 on the 1st and 15th of the month and also on Friday'],
  ['0 0 1-31 * 5', 'At 00:00 every day'],
  ['0 0 18 LW * ?', 'At 18:00 on the last weekday of the month'],
  ['0 0 18 L-3 * ?', 'At 18:00 on the 3rd day before the last day of the month'],
  ['5 0 9 11W * ?', 'At 09:00:05 on the weekday nearest the 11th of the month'],
  ['0 0 9 ? 3-5 6#3 2030', 'At 09:00 on the 3rd Friday of the month in March to May, in 2030'],
  ['0 0 9 ? * 6L 2030/5', 'At 09:00 on the last Friday of the month, every 5 years from 2030 to 2195'],
  ['@yearly', 'At 00:00 on the 1st of the month in January'],
])('%s is "%s"', (cron, words) => {
  expect(describeTrigger({ cron })).toBe(words);
});

test.each<[Trigger, string]>([
  [{ cron: '0 0 9 13 * 5', dialect: 'spring' }, 'At 09:00 on the 13th of the month if it is Friday'],
  [{ at: '2030-01-01T00:00Z', zone: 'Asia/Shanghai' }, 'Once at 2030-01-01 08:00 (Asia/Shanghai)'],
  [{ every: '1h' }, 'Every hour'],
  [{ every: 5_400_000, times: 3 }, 'Every 1 hour and 30 minutes, 3 times'],
  [{ every: 'P14D', jitter: '30s' }, 'Every 2 weeks, delayed by up to 30 seconds'],
  [{ fixedDelay: '5m' }, '5 minutes after each run ends'],
  [
    { every: '30m', between: ['22:00', '02:00'], on: ['FRI', 'SAT'] },
    'Every 30 minutes from 22:00 to 02:00 the next day, opening on Friday and Saturday',
  ],
  [
    { every: '1 month', startAt: '2030-01-31T09:00', endAt: '2031-01-01', onExcluded: 'previous', zone: 'UTC' },
    'Every month, starting 2030-01-31 09:00, until 2031-01-01 00:00, moved to the previous open day if excluded (UTC)',
  ],
])('%j is "%s"', (timing, words) => {
  expect(describeTrigger(timing)).toBe(words);
});
