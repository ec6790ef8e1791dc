import { memoize, quote, SchedulerError, suggest } from '#values';
import type { CronDialect } from '../types.js';
import { MONTH_NAMES, WEEKDAY_NAMES } from '../words.js';

export interface Field {
  label: string;
  min: number;
  max: number;
  /** How many different values there are. Where Sunday is both 0 and 7, that is one fewer than there are numbers. */
  size: number;
  /** Where `*` begins. */
  first: number;
  /** Names of the values from `min` up. */
  names: readonly string[];
  /** What is valid, to follow "Use". */
  valid: string;
}

function field(label: string, min: number, max: number, more: Partial<Field> = {}): Field {
  return { label, min, max, size: max - min + 1, first: min, names: [], valid: `${min} to ${max}`, ...more };
}

const abbreviate = (name: string): string => name.slice(0, 3).toUpperCase();
const DAY_NAMES = WEEKDAY_NAMES.map(abbreviate);
const SUNDAY_TWICE = { size: 7, names: DAY_NAMES, valid: 'SUN to SAT, or 0 (Sunday) to 7 (Sunday again)' };

export const SECONDS = field('second', 0, 59);
export const MINUTES = field('minute', 0, 59);
export const HOURS = field('hour', 0, 23);
export const DAYS = field('day-of-month', 1, 31, { valid: '1 to 31, or a form like L, L-3, LW or 15W' });
export const MONTHS = field('month', 1, 12, { names: MONTH_NAMES.map(abbreviate), valid: '1 to 12, or JAN to DEC' });
export const YEARS = field('year', 1970, 2199);
export const WEEKDAYS_IN: Record<CronDialect, Field> = {
  quartz: field('day-of-week', 1, 7, { names: DAY_NAMES, valid: 'SUN to SAT, or 1 (Sunday) to 7 (Saturday)' }),
  spring: field('day-of-week', 0, 7, { ...SUNDAY_TWICE, first: 1 }),
  unix: field('day-of-week', 0, 7, SUNDAY_TWICE),
};

/** One field of one expression, as it is being read. */
export interface Source {
  expression: string;
  dialect: CronDialect;
  field: Field;
  text: string;
}

export function refuseCron(expression: string, fault: string, mend: string): never {
  throw new SchedulerError(`The cron ${quote(expression)} ${fault}.`, { code: 'INVALID_CRON', mend, field: 'cron' });
}

export function refuseTerm(source: Source, term: string, fault: string, mend = `Use ${source.field.valid}.`): never {
  refuseCron(source.expression, `has ${quote(term)} in its ${source.field.label} field, ${fault}`, mend);
}

const isNumber = (text: string): boolean => /^\d+$/.test(text);

export function readValue(source: Source, text: string): number {
  const { min, max, names } = source.field;
  if (isNumber(text)) {
    const value = Number(text);
    return value >= min && value <= max ? value : refuseTerm(source, text, 'which is out of range');
  }
  if (names.includes(text)) return min + names.indexOf(text);
  if (names.length === 0 || !/^[A-Z]+$/.test(text)) refuseTerm(source, text, 'which is not valid there');
  return refuseTerm(source, text, 'which is not a name that it knows', suggest(text.slice(0, 3), names));
}

function readStep(source: Source, term: string, text: string, hasEnd: boolean): number {
  const { size, label } = source.field;
  // A step of a whole cycle, as in a crontab's */60, does what it says; Quartz refuses it where values start at 0.
  const longest = source.dialect === 'quartz' && source.field.min === 0 ? size - 1 : size;
  const step = isNumber(text) ? Number(text) : 0;
  if (step === 0) refuseTerm(source, term, 'whose step is not valid', `After the slash, put 1 to ${longest}.`);
  if (step > longest && !hasEnd) {
    const mend = `Steps start over when the ${label} does. Use 1 to ${longest}, or an interval: { every: '90m' }.`;
    refuseTerm(source, term, 'whose step is too long', mend);
  }
  return step;
}

function checkQuartzNames(source: Source, term: string, from: string, to: string | undefined): void {
  if (to !== undefined && isNumber(from) !== isNumber(to)) {
    refuseTerm(source, term, 'which mixes a name and a number', 'Use two names or two numbers.');
  }
  if (term.includes('/') && !isNumber(from)) {
    refuseTerm(source, term, 'but Quartz ignores a step after a name', 'List the names, or use numbers.');
  }
}

const TERM = /^(?:\*|(?=\/)|(\w+)(?:-(\w+))?)(?:\/(.*))?$/;

/** The values of `*`, `5`, `MON-FRI` or `22-2`, each with or without a step. */
export function expandTerm(source: Source, term: string): number[] {
  const { min, max, size, first } = source.field;
  if (term === '?') refuseTerm(source, term, 'but ? stands only for a whole day field', 'Use *.');
  const [whole, fromText, toText, stepText] = TERM.exec(term) ?? [];
  if (whole === undefined) {
    const mend = `Use ${source.field.valid}; join values as in 1,2 or 1-5 or */2.`;
    refuseTerm(source, term || source.text, 'which is not a value, list, range or step', mend);
  }
  const from = fromText === undefined ? first : readValue(source, fromText);
  const isSingle = fromText !== undefined && stepText === undefined;
  let to = toText === undefined ? (isSingle ? from : max) : readValue(source, toText);
  const step = stepText === undefined ? 1 : readStep(source, term, stepText, toText !== undefined);
  if (source.dialect === 'quartz' && fromText !== undefined) checkQuartzNames(source, term, fromText, toText);
  if (to < from) {
    if (source.field === YEARS) refuseTerm(source, term, 'which runs backwards', 'Put the earlier year first.');
    to += size;
  }
  const values = [];
  for (let value = from; value <= to; value += step) values.push(min + ((value - min) % size));
  return values;
}

export function sortedSet(values: readonly number[]): number[] {
  return [...new Set(values)].sort((a, b) => a - b);
}

// Triggers spread over the day have tens of thousands of different expressions, but few different fields.
const expandOnce = memoize(5000, (_key: string, source: Source) =>
  sortedSet(source.text.split(',').flatMap((term) => expandTerm(source, term))),
);

export function expandField(source: Source): number[] {
  return expandOnce(`${source.dialect} ${source.field.label} ${source.text}`, source);
}
