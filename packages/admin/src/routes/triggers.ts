import * as v from 'valibot';
import { oneOf, type Trigger, TRIGGER_STATES } from '#engine';
import { formatKey, type Key, quote } from '#values';
import * as answers from '../answers.js';
import { missing } from '../problem.js';
import {
  adding,
  newTrigger,
  nothing,
  ofJob,
  optionalText,
  paging,
  resuming,
  triggerChanges,
  withJobKey,
} from '../requests.js';
import { route } from '../route.js';
import { toTriggerView } from '../views.js';

const noTrigger = (key: Key): never => missing(`trigger ${quote(formatKey(key))}`);

export const triggerRoutes = [
  route({
    method: 'GET',
    path: '/triggers',
    summary: 'List triggers by key.',
    query: {
      ...ofJob,
      group: optionalText,
      type: optionalText,
      state: v.optional(oneOf(TRIGGER_STATES)),
      calendar: optionalText,
      ...paging,
    },
    answer: answers.page(answers.trigger),
    async handle({ scheduler, query }) {
      const page = await scheduler.listTriggers(withJobKey(query));
      return { ...page, items: page.items.map(toTriggerView) };
    },
  }),
  route({
    method: 'POST',
    path: '/triggers',
    summary: 'Add a trigger to a stored job.',
    query: adding,
    body: newTrigger,
    answer: answers.stored,
    status: 'created',
    handle: ({ scheduler, query, body: { job, ...trigger } }) => scheduler.addTrigger(job, trigger as Trigger, query),
  }),
  route({
    method: 'GET',
    path: '/triggers/:group/:name',
    summary: 'Get a trigger.',
    answer: answers.trigger,
    handle: async ({ scheduler, key }) => toTriggerView((await scheduler.getTrigger(key)) ?? noTrigger(key)),
  }),
  route({
    method: 'PATCH',
    path: '/triggers/:group/:name',
    summary: 'Change a trigger. A new schedule replaces the old one whole; null puts a default back.',
    body: triggerChanges,
    answer: answers.trigger,
    handle: async ({ scheduler, key, body }) => toTriggerView(await scheduler.rescheduleJob(key, body)),
  }),
  route({
    method: 'DELETE',
    path: '/triggers/:group/:name',
    summary: 'Delete a trigger, and with it a job that is not durable and has no other.',
    handle: async ({ scheduler, key }) => (await scheduler.unscheduleJob(key)) || noTrigger(key),
  }),
  route({
    method: 'POST',
    path: '/triggers/:group/:name/pause',
    summary: 'Pause a trigger.',
    body: nothing,
    handle: ({ scheduler, key }) => scheduler.pauseTrigger(key),
  }),
  route({
    method: 'POST',
    path: '/triggers/:group/:name/resume',
    summary: 'Resume a trigger, or give one that was set aside another try.',
    body: resuming,
    handle: ({ scheduler, key, body }) => scheduler.resumeTrigger(key, body),
  }),
];
