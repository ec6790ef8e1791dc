import { type Calendar, calendarSchema, fields, text } from '#engine';
import { quote } from '#values';
import * as answers from '../answers.js';
import { missing } from '../problem.js';
import { adding, paging } from '../requests.js';
import { route } from '../route.js';

const noCalendar = (name: string): never => missing(`calendar ${quote(name)}`);

export const calendarRoutes = [
  route({
    method: 'GET',
    path: '/calendars',
    summary: 'List calendars by name.',
    query: paging,
    answer: answers.page(answers.calendar),
    handle: ({ scheduler, query }) => scheduler.listCalendars(query),
  }),
  route({
    method: 'POST',
    path: '/calendars',
    summary: 'Add a calendar.',
    query: adding,
    body: fields({ name: text, ...calendarSchema.entries }),
    answer: answers.storedCalendar,
    status: 'created',
    handle: ({ scheduler, query, body: { name, ...calendar } }) =>
      scheduler.addCalendar(name, calendar as Calendar, query),
  }),
  route({
    method: 'GET',
    path: '/calendars/:name',
    summary: 'Get a calendar.',
    answer: answers.calendar,
    handle: async ({ scheduler, key: { name } }) => ({
      name,
      ...((await scheduler.getCalendar(name)) ?? noCalendar(name)),
    }),
  }),
  route({
    method: 'PUT',
    path: '/calendars/:name',
    summary: 'Add or replace a calendar, which moves the next fire of every trigger that uses it.',
    body: calendarSchema,
    answer: answers.storedCalendar,
    status: 'created',
    handle: ({ scheduler, key, body }) => scheduler.addCalendar(key.name, body as Calendar, { ifExists: 'replace' }),
  }),
  route({
    method: 'DELETE',
    path: '/calendars/:name',
    summary: 'Delete a calendar that no trigger uses.',
    handle: async ({ scheduler, key }) => (await scheduler.deleteCalendar(key.name)) || noCalendar(key.name),
  }),
];
