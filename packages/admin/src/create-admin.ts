import * as v from 'valibot';
import { callback, fields, flag, MAX_DATA_BYTES, parseShape, type Scheduler, text, wholeNumber } from '#engine';
import { SchedulerError } from '#values';
import type { Authorize } from './access.js';
import { type FastifyScope, type Listener, mountInFastify, toListener } from './node-adapters.js';
import { createRouter } from './router.js';

interface AdminSettings {
  /** Refuses every change. */
  readOnly?: boolean | undefined;
  /** Where it is mounted, as in `/admin`. Express and the Fastify plugin need none. */
  basePath?: string | undefined;
  /** In bytes. 4 MiB by default. */
  bodyLimit?: number | undefined;
  /** Is told of errors that are not `SchedulerError`s, whose text no caller sees. `console.error` by default. */
  onError?: ((error: unknown) => void) | undefined;
}

/** With both `token` and `authorize`, either lets a request in. */
export type AdminOptions = AdminSettings &
  ({ token: string; authorize?: Authorize | undefined } | { token?: string | undefined; authorize: Authorize });

export interface Admin {
  /** For Hono, Next.js and whatever else speaks `Request` and `Response`. */
  fetch: (request: Request) => Promise<Response>;
  /** For `http.createServer` and Express's `app.use(path, …)`. */
  listener: Listener;
  /** For Fastify's `app.register(…, { prefix })`. */
  fastify: (scope: FastifyScope) => Promise<void>;
}

const adminOptions = fields({
  token: v.optional(text),
  authorize: v.optional(callback),
  readOnly: v.optional(flag, false),
  basePath: v.optional(v.pipe(text, v.regex(/^(\/|$)/, "Start it with a slash, as in '/admin'.")), ''),
  bodyLimit: v.optional(wholeNumber(1, 256 * MAX_DATA_BYTES), 4 * MAX_DATA_BYTES),
  onError: v.optional(callback),
});

const awaitedScheduler = v.custom(
  (input) => v.is(v.object({ getStatus: callback }), input),
  'Pass what `await createScheduler(…)` gives.',
);

function checkCredentials(token: string | undefined, authorize: unknown): void {
  if (token === undefined && authorize === undefined) {
    throw new SchedulerError('Without a token or an authorize function, anyone could run and delete jobs.', {
      code: 'INVALID_ARGUMENT',
      mend: 'Give createAdmin { token } or { authorize }. If the token comes from the environment, check that it is set.',
      field: 'token',
    });
  }
  // Checked apart from the other options, whose messages quote the value.
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    throw new SchedulerError('The token is empty, or holds a character that a header cannot carry.', {
      code: 'INVALID_ARGUMENT',
      mend: 'Use ASCII letters, digits and punctuation, without spaces or line breaks.',
      field: 'token',
    });
  }
}

/** The REST API under `api/`, and the dashboard at the root. */
export function createAdmin<Jobs>(scheduler: Scheduler<Jobs>, options: AdminOptions): Admin {
  const { token, authorize, readOnly, basePath, bodyLimit, onError } = parseShape(adminOptions, options ?? {}, 'admin');
  checkCredentials(token, authorize);
  parseShape(awaitedScheduler, scheduler, 'scheduler');
  const handle = createRouter(scheduler, {
    token,
    authorize: authorize as Authorize | undefined,
    readOnly,
    bodyLimit,
    onError: onError ?? console.error,
  });
  const under =
    (path: string): Admin['fetch'] =>
    (request) =>
      handle(request, path.replace(/\/$/, ''));
  return {
    fetch: under(basePath),
    listener: toListener(under(basePath)),
    fastify: async (scope) => mountInFastify(scope, toListener(under(scope.prefix))),
  };
}
