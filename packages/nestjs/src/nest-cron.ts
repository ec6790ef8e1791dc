import { nextFireTimes, type Trigger } from '#engine';

/*
 * @nestjs/schedule reads crons with the `cron` package. That is the unix dialect, apart from four more macros and
 * its test for whether a day field is restricted.
 */

const MACROS = new Map([
  ['@secondly', '* * * * * *'],
  ['@minutely', '* * * * *'],
  ['@weekdays', '0 0 * * MON-FRI'],
  ['@weekends', '0 0 * * SAT,SUN'],
]);

const JANUARY = { after: '2029-12-31T12:00Z', count: 31 };

function allowsEveryDay(ofMonth: string, ofWeek: string): boolean {
  const days = nextFireTimes({ cron: `0 0 ${ofMonth} * ${ofWeek}`, zone: 'UTC' }, JANUARY);
  return days.at(-1)?.getUTCMonth() === 0;
}

/** The same days, written so that they start with `*` only when they are all the days, as crontab has it. */
function plainDays(ofMonth: string, ofWeek: string): [string, string] {
  if (allowsEveryDay(ofMonth, '*')) return ['*', ofWeek];
  if (allowsEveryDay('*', ofWeek)) return [ofMonth, '*'];
  return [ofMonth.replace(/^\*/, '1-31'), ofWeek.replace(/^\*/, '0-7')];
}

/** A cron with a `dialect`, a `?` or a year is not from Nest, and is left as it is. */
export function readAsNest(trigger: Trigger): Trigger {
  if (typeof trigger.cron !== 'string' || trigger.dialect !== undefined || trigger.cron.includes('?')) return trigger;
  const cron = MACROS.get(trigger.cron.toLowerCase()) ?? trigger.cron;
  const fields = cron.trim().split(/\s+/);
  if (fields.length !== 5 && fields.length !== 6) return trigger;
  const [ofMonth, month, ofWeek] = fields.splice(-3) as [string, string, string];
  if (ofMonth === '*' || ofWeek === '*') return { ...trigger, cron, dialect: 'unix' };
  const days = plainDays(ofMonth, ofWeek);
  return { ...trigger, cron: [...fields, days[0], month, days[1]].join(' '), dialect: 'unix' };
}
