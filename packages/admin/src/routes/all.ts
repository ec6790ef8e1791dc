import * as answers from '../answers.js';
import { openApiDocument } from '../openapi.js';
import { route, type Route } from '../route.js';
import { calendarRoutes } from './calendars.js';
import { groupRoutes } from './groups.js';
import { jobRoutes } from './jobs.js';
import { previewRoute } from './preview.js';
import { runRoutes } from './runs.js';
import { schedulerRoutes } from './scheduler.js';
import { triggerRoutes } from './triggers.js';

export const routes: Route[] = [
  ...jobRoutes,
  ...triggerRoutes,
  ...groupRoutes,
  ...calendarRoutes,
  ...runRoutes,
  previewRoute,
  ...schedulerRoutes,
  route({
    method: 'GET',
    path: '/openapi.json',
    summary: 'Get this document.',
    answer: answers.document,
    handle: () => openApiDocument(routes),
  }),
];
