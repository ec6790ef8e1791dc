import { type Context, Hono } from 'hono';
import { getPath } from 'hono/utils/url';
import { fields, parseShape, type Scheduler } from '#engine';
import { DEFAULT_GROUP, quote, SchedulerError } from '#values';
import { type AccessRules, admit } from './access.js';
import { readJson } from './body.js';
import { pageResponse } from './page.js';
import { HttpError, problemResponse } from './problem.js';
import { count } from './requests.js';
import type { Route } from './route.js';
import { routes } from './routes/all.js';
import { fromSegment } from './segments.js';

export interface RouterSettings extends AccessRules {
  bodyLimit: number;
  onError: (error: unknown) => void;
}

/** `basePath` is where the router is mounted. A path that does not start with it has had it taken off already. */
export type Handler = (request: Request, basePath: string) => Promise<Response>;

interface Environment {
  Bindings: { basePath: string };
  Variables: { readOnly: boolean };
}

const SAFE_HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

const runId = count(Number.MAX_SAFE_INTEGER);

function pathBelow(basePath: string, path: string): string {
  return `${path}/`.startsWith(`${basePath}/`) ? path.slice(basePath.length) || '/' : path;
}

function respond({ answer, status }: Route, result: unknown): Response {
  if (result instanceof Response) return result;
  if (!answer) return new Response(null, { status: 204 });
  if (status !== 'created') return Response.json(result, { status: status ?? 200 });
  return Response.json(result, { status: (result as { outcome: string }).outcome === 'created' ? 201 : 200 });
}

async function call(
  route: Route,
  context: Context<Environment>,
  scheduler: Scheduler,
  bodyLimit: number,
): Promise<Response> {
  const { readOnly } = context.var;
  if (readOnly && route.method !== 'GET' && !route.onlyReads) {
    throw new SchedulerError('Your access is read-only, so nothing can be changed.', { code: 'FORBIDDEN' });
  }
  const { group = '', name = '', id }: Record<string, string | undefined> = context.req.param();
  const result = await route.handle({
    scheduler,
    readOnly,
    key: { group: fromSegment(group), name: fromSegment(name) },
    id: parseShape(runId, id, 'run id') ?? 0,
    query: parseShape(fields(route.query ?? {}), context.req.query(), 'query'),
    body: route.body && parseShape(route.body, await readJson(context.req.raw, bodyLimit), 'body'),
  });
  return respond(route, result);
}

/** What to write in place of a path that lacks the group of its job or trigger. */
function withGroup(method: string, path: string): string | undefined {
  const [, kind, name, action = ''] = /^\/api\/(jobs|triggers)\/([^/]+)(\/[^/]+)?$/.exec(path) ?? [];
  const exists = routes.some((route) => route.method === method && route.path === `/${kind}/:group/:name${action}`);
  return exists ? `Name the group too, as in ${quote(`api/${kind}/${DEFAULT_GROUP}/${name}${action}`)}.` : undefined;
}

function wrongMethod(path: string, { req }: Context<Environment>): never {
  const allow = routes.flatMap((route) => (route.path === path ? route.method : [])).join(', ');
  throw new HttpError(
    405,
    'This address does not take that method.',
    { code: 'INVALID_ARGUMENT', mend: withGroup(req.method, req.path) ?? `Use ${allow}.` },
    { allow },
  );
}

function wrongPath({ req: { method, path } }: Context<Environment>): never {
  throw new SchedulerError(`There is nothing at ${quote(path)}.`, {
    code: 'NOT_FOUND',
    mend: `${path}/`.startsWith('/api/')
      ? (withGroup(method, path) ?? 'api/openapi.json lists the endpoints. A slash in a name is written %2F.')
      : 'If the admin is mounted under a path, give that to createAdmin as basePath.',
  });
}

export function createRouter(scheduler: Scheduler, settings: RouterSettings): Handler {
  const fail = (error: unknown): Response => {
    if (!(error instanceof SchedulerError)) settings.onError(error);
    return problemResponse(error);
  };
  const app = new Hono<Environment>({
    getPath: (request, options) => pathBelow(options?.env?.basePath ?? '', getPath(request)),
  });

  app.get('/', pageResponse);
  app.use('/api/*', async (context, next) => {
    context.set('readOnly', (await admit(context.req.raw, settings)).readOnly);
    await next();
  });
  for (const route of routes) {
    app.on(route.method, `/api${route.path}`, (context) => call(route, context, scheduler, settings.bodyLimit));
  }
  for (const path of new Set(routes.map((route) => route.path)))
    app.all(`/api${path}`, (context) => wrongMethod(path, context));
  app.all('*', wrongPath);
  app.onError(fail);

  return async (request, basePath) => {
    // Hono passes on what is thrown and is not an Error, as `authorize` might.
    const response = await Promise.resolve(app.fetch(request, { basePath })).catch(fail);
    for (const [name, value] of Object.entries(SAFE_HEADERS)) {
      if (!response.headers.has(name)) response.headers.set(name, value);
    }
    return response;
  };
}
