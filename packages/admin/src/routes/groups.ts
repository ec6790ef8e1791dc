import { quote } from '#values';
import * as answers from '../answers.js';
import { missing } from '../problem.js';
import { nothing, paging, resuming } from '../requests.js';
import { route } from '../route.js';

export const groupRoutes = [
  route({
    method: 'GET',
    path: '/groups',
    summary: 'List the groups that have a job or a pause.',
    query: paging,
    answer: answers.page(answers.group),
    handle: ({ scheduler, query }) => scheduler.listGroups(query),
  }),
  route({
    method: 'DELETE',
    path: '/groups/:group',
    summary: 'Delete every job of a group.',
    handle: async ({ scheduler, key }) =>
      (await scheduler.deleteGroup(key.group)) || missing(`group ${quote(key.group)}`),
  }),
  route({
    method: 'POST',
    path: '/groups/:group/pause',
    summary: 'Pause a group, with the jobs that join it later.',
    body: nothing,
    handle: ({ scheduler, key }) => scheduler.pauseGroup(key.group),
  }),
  route({
    method: 'POST',
    path: '/groups/:group/resume',
    summary: 'Resume a group.',
    body: resuming,
    handle: ({ scheduler, key, body }) => scheduler.resumeGroup(key.group, body),
  }),
];
