import * as answers from '../answers.js';
import { count, nothing, optionalText, paging, resuming } from '../requests.js';
import { route } from '../route.js';

export const schedulerRoutes = [
  route({
    method: 'GET',
    path: '/status',
    summary: "Get the scheduler's time and zone, whether everything is paused, and whether you may only read.",
    answer: answers.status,
    async handle({ scheduler, readOnly }) {
      const { now, zone, pausedSince } = await scheduler.getStatus();
      return { now, zone, pausedSince, readOnly };
    },
  }),
  route({
    method: 'GET',
    path: '/health',
    summary: 'Get the health of the scheduler that serves the API. It is a 503 if that is ailing or its store fails.',
    answer: answers.health,
    async handle({ scheduler }) {
      const health = scheduler.health();
      if (!health.healthy) return Response.json(health, { status: 503 });
      // A client has no loop whose progress would show that the store answers.
      await scheduler.getStatus();
      return health;
    },
  }),
  route({
    method: 'GET',
    path: '/nodes',
    summary: 'List the schedulers that have been started on the store.',
    query: { type: optionalText, ...paging },
    answer: answers.page(answers.node),
    handle: ({ scheduler, query }) => scheduler.listNodes(query),
  }),
  route({
    method: 'GET',
    path: '/job-types',
    summary: 'List the job types of this scheduler and of every node.',
    answer: answers.list(answers.jobType),
    handle: async ({ scheduler }) => ({ items: (await scheduler.getStatus()).jobTypes }),
  }),
  route({
    method: 'GET',
    path: '/upcoming',
    summary: 'List the triggers that fire next, with their later times.',
    query: { within: optionalText, limit: count(200) },
    answer: answers.list(answers.upcoming),
    handle: async ({ scheduler, query }) => ({ items: await scheduler.listUpcoming(query) }),
  }),
  route({
    method: 'GET',
    path: '/late',
    summary: 'List the fires that are due and have not started, oldest first.',
    query: { limit: count(200) },
    answer: answers.list(answers.upcoming),
    handle: async ({ scheduler, query }) => ({ items: await scheduler.listUpcoming({ ...query, late: true }) }),
  }),
  route({
    method: 'POST',
    path: '/pause',
    summary: 'Pause everything.',
    body: nothing,
    handle: ({ scheduler }) => scheduler.pauseAll(),
  }),
  route({
    method: 'POST',
    path: '/resume',
    summary: 'Lift the pause of everything.',
    body: resuming,
    handle: ({ scheduler, body }) => scheduler.resumeAll(body),
  }),
];
