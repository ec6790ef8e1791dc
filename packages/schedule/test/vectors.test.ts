import { nextFireTimes, type CalendarRule, type Weekday } from 'escapement';
import { describe, expect, test } from 'vitest';
import { offsetAt, type Timing } from '../src/index.js';
import { readVectors, timingOf, type QuartzTrigger } from './quartz.js';
import { refusalOf } from './support.js';

interface CronRow {
  expr: string;
  zone: string;
  after: string;
  next: string[];
}

type TriggerRow = QuartzTrigger & { fires: string[]; quirks?: string[] };

interface QuartzCalendar {
  type: 'holiday' | 'weekly' | 'monthly' | 'annual' | 'daily' | 'cron';
  zone: string;
  base?: QuartzCalendar;
  dates: string[];
  daysOfWeek: Weekday[];
  daysOfMonth: number[];
  days: string[];
  from: string;
  to: string;
  invert: boolean;
  expr: string;
}

const rowsOf = <Row>(name: string) => readVectors<Row>(new URL(`vectors/${name}.jsonl`, import.meta.url));

const isoTimes = (timing: Timing, options: Parameters<typeof nextFireTimes>[1]) =>
  nextFireTimes(timing, options).map((time) => time.toISOString());

function rulesOf(calendar: QuartzCalendar): CalendarRule[] {
  const { type, zone, base, dates, daysOfWeek, daysOfMonth, days, from, to, invert, expr } = calendar;
  const rules: Record<QuartzCalendar['type'], CalendarRule> = {
    holiday: { dates },
    weekly: { daysOfWeek },
    monthly: { daysOfMonth },
    annual: { daysOfYear: days },
    daily: invert ? { outside: [from, to] } : { between: [from, to] },
    cron: { cron: expr },
  };
  return [{ ...rules[type], zone }, ...(base ? rulesOf(base) : [])];
}

describe('answers recorded from Quartz', () => {
  test('cron expressions', () => {
    const rows = rowsOf<CronRow>('cron');
    expect(rows).toHaveLength(1500);
    for (const { expr, zone, after, next } of rows) {
      expect(isoTimes({ cron: expr, zone }, { after, count: 8 }), `${expr} in ${zone}`).toEqual(next);
    }
  });

  test('around a clock change, only fires at the change differ', () => {
    const threeHours = 3 * 3_600_000;
    for (const { expr, zone, after, next } of rowsOf<CronRow>('cron-dst')) {
      const isAwayFromChange = (time: string) =>
        offsetAt(zone, Date.parse(time) - threeHours) === offsetAt(zone, Date.parse(time) + threeHours);
      const ours = isoTimes({ cron: expr, zone, endAt: next.at(-1) }, { after, count: 100 });
      expect(ours.filter(isAwayFromChange), `${expr} in ${zone}`).toEqual(next.filter(isAwayFromChange));
    }
  });

  test('what Quartz refuses is refused, unless it is valid in another dialect', () => {
    const otherDialects = ['macro', 'five-field Unix form', 'neither day field is ?'];
    const rows = rowsOf<{ expr: string; reason: string }>('cron-invalid');
    const invalid = rows.filter(({ reason }) => !otherDialects.includes(reason));
    expect(invalid.length).toBeGreaterThan(85);
    for (const { expr } of invalid) {
      const refusal = refusalOf(() => nextFireTimes({ cron: expr }, { count: 1 }));
      expect(refusal, expr).toMatchObject({ code: 'INVALID_CRON', field: 'cron', mend: expect.any(String) });
    }
  });

  test.each([
    { kind: 'simple', compared: 150, differs: () => false },
    {
      kind: 'calendar-interval',
      compared: 301,
      differs: (quirk: string, unit: string) => quirk !== 'dst-overlap' || unit === 'month' || unit === 'year',
    },
    { kind: 'daily-time-interval', compared: 297, differs: (quirk: string) => quirk === 'dst-overlap' },
  ] as const)('$kind triggers', ({ kind, compared, differs }) => {
    const rows = rowsOf<TriggerRow>(kind).filter(({ quirks, unit }) => !quirks?.some((quirk) => differs(quirk, unit)));
    for (const row of rows) {
      expect(isoTimes(timingOf({ ...row, kind }), { count: 12 }), JSON.stringify(row)).toEqual(row.fires);
    }
    expect(rows.length).toBe(compared);
  });

  test('calendars', () => {
    const rows = rowsOf<{ trigger: QuartzTrigger; calendar: QuartzCalendar; fires: string[] }>('calendars');
    expect(rows).toHaveLength(300);
    for (const row of rows) {
      const calendar = { exclude: rulesOf(row.calendar) };
      expect(isoTimes(timingOf(row.trigger), { count: 12, calendar }), JSON.stringify(row)).toEqual(row.fires);
    }
  });
});
