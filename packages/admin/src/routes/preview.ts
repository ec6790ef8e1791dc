import * as v from 'valibot';
import {
  type Calendar,
  describeTrigger,
  fields,
  nextFireTimes,
  type Scheduler,
  type Trigger,
  triggerSchema,
  wholeNumber,
} from '#engine';
import { quote, SchedulerError } from '#values';
import * as answers from '../answers.js';
import { route } from '../route.js';

export interface Preview {
  description: string;
  zone: string;
  times: Date[];
}

async function requireCalendar(scheduler: Scheduler, name: string): Promise<Calendar> {
  const calendar = await scheduler.getCalendar(name);
  if (calendar) return calendar;
  throw new SchedulerError(`There is no calendar ${quote(name)}.`, { code: 'NOT_FOUND', field: 'calendar' });
}

export const previewRoute = route({
  method: 'POST',
  path: '/preview',
  summary: 'Describe a trigger and list its next `count` fire times, without storing it.',
  body: fields({ ...triggerSchema.entries, count: v.optional(wholeNumber(1, 100), 5) }),
  answer: answers.preview,
  onlyReads: true,
  async handle({ scheduler, body: { count, ...given } }): Promise<Preview> {
    const status = await scheduler.getStatus();
    const zone = given.zone ?? status.zone;
    const trigger = { ...given, zone } as Trigger;
    const calendar = given.calendar === undefined ? undefined : await requireCalendar(scheduler, given.calendar);
    const start = (given.at ?? given.startAt ?? given.startAfter) === undefined && { startAt: status.now };
    // A time that is due at this very moment counts, as it does for a trigger that is stored.
    const times = nextFireTimes({ ...trigger, ...start }, { after: status.now.getTime() - 1, count, calendar });
    return { description: describeTrigger(trigger), zone, times };
  },
});
