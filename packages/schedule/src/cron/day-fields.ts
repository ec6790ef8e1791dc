import { memoize } from '#values';
import { expandTerm, readValue, refuseTerm, sortedSet, type Source } from './fields.js';

/** `15W`, `L`, `L-3`, `LW` or `L-3W`. */
export interface SpecialDay {
  /** The date or, with `fromEnd`, the number of days before the last. */
  day: number;
  fromEnd: boolean;
  nearestWeekday: boolean;
}

/** `FRI#3` or `FRIL`. */
export interface SpecialWeekday {
  weekday: number;
  nth: number | 'last';
}

export interface DayField<Special> {
  plain: number[];
  special: Special[];
}

export interface CronDays {
  ofMonth: DayField<SpecialDay>;
  /** From 0 for Sunday, whatever the dialect. */
  ofWeek: DayField<SpecialWeekday>;
  /** Whether a day needs to match only one of the two fields. */
  either: boolean;
  /** Filled in as needed. Months come in 28 shapes: four lengths, starting on any of seven weekdays. */
  datesByShape: (number | undefined)[];
}

const [SUNDAY, SATURDAY] = [0, 6];

function readDayField<Special>(source: Source, readSpecial: (term: string) => Special | undefined): DayField<Special> {
  const plain: number[] = [];
  const special: Special[] = [];
  for (const term of source.text === '?' ? ['*'] : source.text.split(',')) {
    const found = readSpecial(term);
    if (found === undefined) plain.push(...expandTerm(source, term));
    else special.push(found);
  }
  return { plain: sortedSet(plain), special };
}

function readDaysOfMonth(source: Source): DayField<SpecialDay> {
  return readDayField(source, (term) => {
    const nearestWeekday = term.endsWith('W');
    if (/^\d+W$/.test(term)) return { day: readValue(source, term.slice(0, -1)), fromEnd: false, nearestWeekday };
    const last = /^L(?:-(\d+))?W?$/.exec(term);
    if (!last) return undefined;
    const day = Number(last[1] ?? 0);
    if (day > 30) refuseTerm(source, term, 'which is before the 1st of any month', 'Use L-1 to L-30.');
    return { day, fromEnd: true, nearestWeekday };
  });
}

function readDaysOfWeek(source: Source): DayField<SpecialWeekday> {
  const { dialect, text, field } = source;
  if (dialect === 'quartz' && text === 'L') return { plain: [SATURDAY], special: [] };
  const { plain, special } = readDayField(source, (term): SpecialWeekday | undefined => {
    const [, day, nth] = /^(\d+|[A-Z]{3})(?:L|#(.*))$/.exec(term) ?? [];
    if (day === undefined) return undefined;
    if (dialect === 'quartz' && term !== text) {
      refuseTerm(source, text, 'but Quartz allows no L or # in a list', 'Give the job one trigger for each.');
    }
    if (nth !== undefined && !/^[1-5]$/.test(nth)) {
      refuseTerm(source, term, 'which names no week of a month', 'After the #, put 1 to 5.');
    }
    return { weekday: (readValue(source, day) - field.min) % 7, nth: nth === undefined ? 'last' : Number(nth) };
  });
  return { plain: plain.map((value) => value - field.min), special };
}

const readDaysOnce = memoize(5000, (_key: string, ofMonth: Source, ofWeek: Source): CronDays => ({
  ofMonth: readDaysOfMonth(ofMonth),
  ofWeek: readDaysOfWeek(ofWeek),
  // As in crontab, a field that starts with * does not count as restricted, even if a step follows.
  either: ofWeek.dialect === 'unix' && [ofMonth, ofWeek].every(({ text }) => !/^[*?]/.test(text)),
  datesByShape: Array.from({ length: 28 }),
}));

export function readDays(ofMonth: Source, ofWeek: Source): CronDays {
  return readDaysOnce(`${ofWeek.dialect} ${ofMonth.text} ${ofWeek.text}`, ofMonth, ofWeek);
}

/** The weekday nearest to a date never lies in another month. */
function dateOf({ day, fromEnd, nearestWeekday }: SpecialDay, length: number, firstWeekday: number): number {
  const date = fromEnd ? length - day : day;
  if (!nearestWeekday || date < 1 || date > length) return date;
  const weekday = (firstWeekday + date - 1) % 7;
  if (weekday === SATURDAY) return date === 1 ? 3 : date - 1;
  if (weekday === SUNDAY) return date === length ? date - 2 : date + 1;
  return date;
}

function findDates({ ofMonth, ofWeek, either }: CronDays, length: number, firstWeekday: number): number {
  const dates = new Set([...ofMonth.plain, ...ofMonth.special.map((day) => dateOf(day, length, firstWeekday))]);
  let bits = 0;
  for (let date = 1; date <= length; date++) {
    const today = (firstWeekday + date - 1) % 7;
    const byWeek =
      ofWeek.plain.includes(today) ||
      ofWeek.special.some(
        ({ weekday, nth }) => weekday === today && (nth === 'last' ? date + 7 > length : Math.ceil(date / 7) === nth),
      );
    if (either ? dates.has(date) || byWeek : dates.has(date) && byWeek) bits |= 1 << (date - 1);
  }
  return bits;
}

/** The matching dates in a month of this shape, from bit 0 for the 1st. */
export function matchingDates(days: CronDays, length: number, firstWeekday: number): number {
  return (days.datesByShape[(length - 28) * 7 + firstWeekday] ??= findDates(days, length, firstWeekday));
}

export function matchSameDays(one: CronDays, other: CronDays): boolean {
  return [28, 29, 30, 31].every((length) =>
    [0, 1, 2, 3, 4, 5, 6].every((first) => matchingDates(one, length, first) === matchingDates(other, length, first)),
  );
}
