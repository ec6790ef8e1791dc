import * as v from 'valibot';
import * as schedule from '#schedule';
import { underField } from '#values';
import { readCalendar } from './definitions/calendar.js';
import { fields, instant, parseShape } from './definitions/shape.js';
import { readTrigger, type Trigger } from './definitions/trigger.js';

const previewOptions = fields({
  after: v.optional(instant),
  count: v.number('Use a whole number.'),
  calendar: v.optional(v.unknown()),
});

/** The scheduled times of a trigger, without storing it. Without `after` they begin at its `startAt`. */
export function nextFireTimes(trigger: Trigger, options: schedule.PreviewOptions): Date[] {
  const { after, count, calendar } = parseShape(previewOptions, options, 'options');
  const checked = calendar === undefined ? undefined : underField('calendar', () => readCalendar(calendar));
  return schedule.nextFireTimes(readTrigger(trigger).spec, { after, count, calendar: checked });
}
