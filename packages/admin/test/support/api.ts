import * as v from 'valibot';
import { expect } from 'vitest';
import { type JobContext, memoryStore, type Scheduler } from 'escapement';
import { type AdminOptions, createAdmin } from 'escapement/admin';
import { makeWorld, type World } from '../../../engine/test/support/harness.js';
import { problem } from '../../src/answers.js';
import { routes } from '../../src/routes/all.js';

export const TOKEN = 'open-sesame';

export interface Answer {
  status: number;
  headers: Headers;
  body: Record<string, unknown>;
}

/** `request` is a method and a path below `/api`, as in `GET jobs`. */
export type Api = (request: string, body?: unknown, headers?: Record<string, string>) => Promise<Answer>;

export const jobTypes = {
  fail(): never {
    throw new Error('The <b>gateway</b> is down', { cause: new TypeError('socket hang up') });
  },
  hang: ({ signal }: JobContext) =>
    new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(signal.reason as Error))),
};

/** Every answer that a test gets is held against what the OpenAPI document promises. */
function checkAgainstDocument(method: string, path: string, { status, headers, body }: Answer): void {
  if (status >= 400) {
    expect(headers.get('content-type')).toBe('application/problem+json');
    expect(v.parse(problem, body).status).toBe(status);
    return;
  }
  const route = routes.find(
    (each) => each.method === method && RegExp(`^${each.path.replace(/:\w+/g, '[^/]+')}$`).test(path),
  );
  // Parsing drops what the schema does not describe.
  expect(route?.answer ? v.parse(route.answer, body) : {}).toEqual(body);
}

export function apiOf(scheduler: Scheduler, options: AdminOptions = { token: TOKEN }): Api {
  const admin = createAdmin(scheduler, options);
  return async (request, body, headers) => {
    const [method = '', path = ''] = request.split(' ');
    const response = await admin.fetch(
      new Request(`http://localhost/api/${path}`, {
        method,
        headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json', ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }),
    );
    const answer = {
      status: response.status,
      headers: response.headers,
      body: response.status === 204 ? {} : ((await response.json()) as Answer['body']),
    };
    checkAgainstDocument(method, `/${path.split('?')[0]}`, answer);
    return answer;
  };
}

export function memoryWorld(): World {
  const store = memoryStore();
  return makeWorld(() => store);
}

/** A started scheduler at 09:00 on a Monday, with the types `note`, `fail` and `hang`. */
export async function setUp(options?: AdminOptions): Promise<World & { scheduler: Scheduler; api: Api }> {
  const world = memoryWorld();
  const scheduler = await world.started({ jobs: jobTypes, nodeId: 'node-1' });
  return { ...world, scheduler, api: apiOf(scheduler, options) };
}
