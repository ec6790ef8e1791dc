import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';

export type Listener = (request: IncomingMessage, response: ServerResponse) => void;

type FastifyHandler = (request: { raw: IncomingMessage }, reply: { raw: ServerResponse; hijack(): unknown }) => void;

/** The part of a Fastify instance that the plugin needs. */
export interface FastifyScope {
  readonly prefix: string;
  removeAllContentTypeParsers(): void;
  addContentTypeParser(
    type: string,
    parser: (request: unknown, body: unknown, done: (error: null) => void) => void,
  ): unknown;
  all(path: string, handler: FastifyHandler): unknown;
}

/** A body parser such as `express.json()` has emptied the stream, and left what it read in `body`. */
function restoreBody(request: IncomingMessage & { body?: unknown; rawBody?: unknown }): void {
  const { body } = request;
  if (!request.readableEnded || Buffer.isBuffer(request.rawBody)) return;
  const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
  request.rawBody = Buffer.from(isRaw ? body : (JSON.stringify(body) ?? ''));
}

export function toListener(fetch: (request: Request) => Promise<Response>): Listener {
  // By default the adapter replaces the global Request and Response of the whole application.
  const listen = getRequestListener(fetch, { overrideGlobalObjects: false });
  return (request, response) => {
    restoreBody(request);
    void listen(request, response);
  };
}

/** Fastify keeps a plugin's parsers to the plugin, so the application's other routes are not affected. */
export function mountInFastify(scope: FastifyScope, listener: Listener): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('*', (_request, _body, done) => done(null));
  const handler: FastifyHandler = (request, reply) => {
    reply.hijack();
    listener(request.raw, reply.raw);
  };
  scope.all('/', handler);
  scope.all('/*', handler);
}
