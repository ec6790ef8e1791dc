import { quote, SchedulerError, suggest } from '#values';
import { refuse } from '../read.js';
import type { CronDialect } from '../types.js';
import { matchSameDays, readDays, type CronDays } from './day-fields.js';
import { describeDays } from './describe.js';
import { DAYS, expandField, HOURS, MINUTES, MONTHS, refuseCron, SECONDS, WEEKDAYS_IN, YEARS } from './fields.js';
import type { Field, Source } from './fields.js';
import type { CronPattern } from './pattern.js';

export const CRON_DIALECTS: readonly CronDialect[] = ['quartz', 'spring', 'unix'];

const MAX_LENGTH = 1000;

const MACROS = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * SUN'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);

const isRestricted = (text = '*'): boolean => text !== '*' && text !== '?';

function checkQuartzDays(expression: string, ofMonth: string | undefined, ofWeek: string | undefined): void {
  if (ofMonth === '?' && ofWeek === '?') refuseCron(expression, 'has ? in both day fields', 'Make one of them *.');
  if (isRestricted(ofMonth) && isRestricted(ofWeek)) {
    const mend = "Make one of them ?, or set dialect to 'spring' (both must match) or 'unix' (either may).";
    refuseCron(expression, 'restricts both day fields, which Quartz does not allow', mend);
  }
}

function readAs(dialect: CronDialect, expression: string, given: readonly string[]): CronPattern {
  const hasSeconds = given.length > 5;
  const [second, minute, hour, ofMonth, month, ofWeek, year = '*'] = hasSeconds ? given : ['0', ...given];
  const source = (field: Field, text = ''): Source => ({ expression, dialect, field, text });
  if (given.length === 6 && month === '?') {
    refuseCron(
      expression,
      'has ? in its month field',
      "Six fields begin with seconds. If this is AWS's form, put 0 first.",
    );
  }
  const pattern = {
    hasSeconds,
    seconds: expandField(source(SECONDS, second)),
    minutes: expandField(source(MINUTES, minute)),
    hours: expandField(source(HOURS, hour)),
    days: readDays(source(DAYS, ofMonth), source(WEEKDAYS_IN[dialect], ofWeek)),
    months: expandField(source(MONTHS, month)),
    years: year === '*' ? undefined : expandField(source(YEARS, year)),
  };
  if (dialect === 'quartz') checkQuartzDays(expression, ofMonth, ofWeek);
  return pattern;
}

function refuseAmbiguous(expression: string, readings: [CronDialect, CronDays][], hasBothDays: boolean): never {
  const meanings = readings.map(([dialect, days]) => `${quote(dialect)} reads it as ${describeDays(days) || 'daily'}`);
  const mend = hasBothDays ? 'Put ? in one day field' : 'Use day names such as MON-FRI';
  refuseCron(expression, `depends on its dialect: ${meanings.join('; ')}`, `${mend}, or set dialect.`);
}

/** Without a `?`, nothing shows who wrote the expression, so every dialect that can read it has to agree. */
function readUnmarked(expression: string, fields: readonly string[]): CronPattern {
  const readings: [CronDialect, CronDays][] = [];
  let pattern: CronPattern | undefined;
  let refusal: unknown;
  for (const dialect of CRON_DIALECTS) {
    try {
      pattern = readAs(dialect, expression, fields);
      readings.push([dialect, pattern.days]);
    } catch (error) {
      if (!(error instanceof SchedulerError)) throw error;
      refusal = error;
    }
  }
  if (!pattern) throw refusal;
  const { days } = pattern;
  const hasBothDays = isRestricted(fields[3]) && isRestricted(fields[5]);
  if (hasBothDays || !readings.every(([, other]) => matchSameDays(days, other))) {
    refuseAmbiguous(expression, readings, hasBothDays);
  }
  return pattern;
}

function readMacro(expression: string, name: string): CronPattern {
  const fields = MACROS.get(name);
  if (fields !== undefined) return readAs('unix', expression, fields.split(' '));
  const mend = name.startsWith('@every') ? "Use an interval: { every: '5m' }." : suggest(name, [...MACROS.keys()]);
  return refuseCron(expression, 'is not a known macro', mend);
}

export function checkDialect(dialect: CronDialect): CronDialect {
  if (CRON_DIALECTS.includes(dialect)) return dialect;
  return refuse('dialect', `${quote(dialect)} is not a cron dialect.`, suggest(String(dialect), CRON_DIALECTS));
}

export function parseCron(expression: string, dialect: CronDialect | undefined): CronPattern {
  if (typeof expression !== 'string') refuseCron(expression, 'is not text', "Write it like '0 9 * * MON-FRI'.");
  if (expression.length > MAX_LENGTH) refuseCron(expression, 'is too long', `Keep it to ${MAX_LENGTH} characters.`);
  const text = expression.trim();
  if (text.startsWith('@')) return readMacro(expression, text.toLowerCase());
  const fields: string[] = text.toUpperCase().match(/\S+/g) ?? [];
  if (fields.length < 5 || fields.length > 7) {
    const mend =
      'Give five (minute, hour, day of month, month, day of week), six (seconds first) or seven (year last).';
    refuseCron(expression, `has ${fields.length} field${fields.length === 1 ? '' : 's'}`, mend);
  }
  if (fields.length === 5) {
    if (dialect === undefined || dialect === 'unix') return readAs('unix', expression, fields);
    refuseCron(expression, `has five fields, but the ${dialect} dialect begins with seconds`, 'Put 0 first.');
  }
  if (dialect !== undefined) return readAs(dialect, expression, fields);
  if (fields.includes('?')) return readAs('quartz', expression, fields);
  const isAlikeInAll = !isRestricted(fields[5]);
  return isAlikeInAll ? readAs('spring', expression, fields) : readUnmarked(expression, fields);
}
