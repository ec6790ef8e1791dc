import * as v from 'valibot';
import { oneOf, RUN_STATUSES } from '#engine';
import * as answers from '../answers.js';
import { missing } from '../problem.js';
import { count, nothing, ofJob, optionalText, paging, withJobKey } from '../requests.js';
import { route } from '../route.js';

export const runRoutes = [
  route({
    method: 'GET',
    path: '/runs',
    summary: 'List runs, newest first.',
    query: { ...ofJob, group: optionalText, type: optionalText, status: v.optional(oneOf(RUN_STATUSES)), ...paging },
    answer: answers.page(answers.run),
    handle: ({ scheduler, query }) => scheduler.listRuns(withJobKey(query)),
  }),
  route({
    method: 'GET',
    path: '/run-counts',
    summary: 'Count runs by status in each of the last periods.',
    query: { every: optionalText, periods: count(100) },
    answer: answers.list(answers.runCount),
    handle: async ({ scheduler, query }) => ({ items: await scheduler.countRuns(query) }),
  }),
  route({
    method: 'GET',
    path: '/runs/:id',
    summary: 'Get a run.',
    answer: answers.run,
    handle: async ({ scheduler, id }) => (await scheduler.getRun(id)) ?? missing(`run ${id}`),
  }),
  route({
    method: 'POST',
    path: '/runs/:id/retry',
    summary: 'Run a fire again whose last attempt did not succeed.',
    body: nothing,
    answer: answers.fire,
    status: 202,
    handle: ({ scheduler, id }) => scheduler.retryRun(id),
  }),
  route({
    method: 'POST',
    path: '/runs/:id/interrupt',
    summary: 'Abort one run.',
    body: nothing,
    answer: answers.interruption,
    async handle({ scheduler, id }) {
      const interrupted = await scheduler.interrupt({ runId: id });
      if (!interrupted && !(await scheduler.getRun(id))) missing(`run ${id}`);
      return { interrupted };
    },
  }),
];
