import * as v from 'valibot';
import { type Calendar, compileCalendar, CRON_DIALECTS } from '#schedule';
import { fields, oneOf, parseShape, text } from './shape.js';

const texts = v.optional(v.array(text, 'Use a list of strings.'));

export const calendarSchema = fields({
  zone: v.optional(text),
  exclude: v.array(
    fields({
      dates: texts,
      daysOfWeek: texts,
      daysOfMonth: v.optional(v.array(v.number('Use a number.'), 'Use a list of numbers.')),
      daysOfYear: texts,
      between: texts,
      outside: texts,
      cron: v.optional(text),
      dialect: v.optional(oneOf(CRON_DIALECTS)),
      zone: v.optional(text),
    }),
    'Use a list of rules.',
  ),
});

export function readCalendar(calendar: unknown): Calendar {
  const checked = parseShape(calendarSchema, calendar, 'calendar') as Calendar;
  compileCalendar(checked, 'UTC');
  return checked;
}
