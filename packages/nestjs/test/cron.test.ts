import { CronTime } from 'cron';
import { expect, test } from 'vitest';
import { nextFireTimes, type Trigger } from 'escapement';
import { Scheduled } from 'escapement/nestjs';
import { cluster } from './support.js';

async function storedAs(trigger: Trigger): Promise<Trigger> {
  class Tasks {
    @Scheduled(trigger)
    run() {}
  }
  const { scheduler } = await cluster().boot({ providers: [Tasks] });
  const stored = await scheduler.getTrigger('Tasks.run');
  return { cron: stored?.cron ?? '', dialect: stored?.dialect, zone: 'UTC' };
}

test.each([
  // The forms that CronExpression's constants take.
  '* * * * * *',
  '0 */30 9-17 * * *',
  '0 0-23/5 * * *',
  '0 01 * * *',
  '0 0 * * 6,0',
  '0 0 1 */3 *',
  '0 30 09 * * 1-5',
  // Weekday and month numbers.
  '0 0 9 * * 7',
  '0 0 9 * * 5-7',
  '0 0 9 * * 1/2',
  '0 0 9 * * */2',
  '0 0 9 1 1,12 *',
  '0 0 9 * feb mon',
  // Both day fields.
  '0 0 9 13 * 5',
  '0 0 9 */10 * 1',
  '0 9 13 * */3',
  '0 0 9 1-31 * 1',
  '0 0 9 1-30 * 1',
  '0 0 9 13 * 0-6',
  '0 0 9 13 * */1',
  '@weekly',
  '@weekdays',
  '@weekends',
  '@minutely',
  '@secondly',
])('%s fires when it does under @nestjs/schedule', async (cron) => {
  const after = new Date('2024-01-01T00:00Z');
  const theirs = new CronTime(cron, 'UTC');
  let time = after;
  const expected = Array.from({ length: 12 }, () => (time = theirs.getNextDateFrom(time, 'UTC').toJSDate()));
  expect(nextFireTimes(await storedAs({ cron }), { after, count: 12 })).toEqual(expected);
});

test.each<Trigger>([{ cron: '0 0 9 ? * 2' }, { cron: '0 0 9 * * 2', dialect: 'quartz' }])(
  "%j keeps Quartz's weekday numbers",
  async (trigger) => {
    const [first] = nextFireTimes(await storedAs(trigger), { after: '2030-01-01', count: 1 });
    expect(first).toEqual(new Date('2030-01-07T09:00Z'));
  },
);
