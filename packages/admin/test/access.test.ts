import { expect, test, vi } from 'vitest';
import { type AdminOptions, createAdmin } from 'escapement/admin';
import { routes } from '../src/routes/all.js';
import { setUp, TOKEN } from './support/api.js';

const job = { name: 'report', type: 'note' };
const requests = routes.map(({ method, path }) => `${method} ${path.slice(1).replace(/:\w+/g, '1')}`);

test.each([
  undefined,
  {},
  { readOnly: true },
  { token: undefined },
  { token: '' },
  { token: 'two words' },
  { authorize: true },
])('it refuses to be created with %j', async (options) => {
  const { scheduler } = await setUp();

  expect(() => createAdmin(scheduler, options as AdminOptions)).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
  );
});

test('it refuses a scheduler that was not awaited', async () => {
  const { scheduler } = await setUp();

  expect(() => createAdmin(Promise.resolve(scheduler) as never, { token: TOKEN })).toThrow('await createScheduler');
});

test.each(['', 'Bearer', 'Bearer wrong', `Bearer ${TOKEN}x`, `Basic ${TOKEN}`])(
  'no endpoint takes %j',
  async (authorization) => {
    const { api } = await setUp();

    for (const request of requests) {
      const { status, headers } = await api(request, undefined, { authorization });
      expect([request, status, headers.get('www-authenticate')]).toEqual([request, 401, 'Bearer']);
    }
  },
);

test.each([
  [true, 200, 201],
  ['read-only', 200, 403],
  [false, 403, 403],
  [undefined, 403, 403],
  ['yes', 403, 403],
])('when authorize gives %j, a read is a %i and a change a %i', async (verdict, read, change) => {
  const { api } = await setUp({ authorize: () => Promise.resolve(verdict as boolean) });

  expect([(await api('GET jobs')).status, (await api('POST jobs', job)).status]).toEqual([read, change]);
});

test.each([new Error('password=secret'), 'password=secret'])(
  'an authorize that throws %s lets nobody in, and tells only the log',
  async (error) => {
    const onError = vi.fn();
    const { api } = await setUp({ authorize: vi.fn().mockRejectedValue(error), onError });

    const answer = await api('GET jobs');

    expect(answer.status).toBe(500);
    expect(JSON.stringify(answer.body)).not.toContain('secret');
    expect(onError).toHaveBeenCalledExactlyOnceWith(error);
  },
);

test('read-only refuses everything but GET and the preview', async () => {
  const { api } = await setUp({ token: TOKEN, readOnly: true });

  for (const request of requests) {
    const reads = request.startsWith('GET') || request === 'POST preview';
    expect([request, (await api(request)).status === 403]).toEqual([request, !reads]);
  }
  expect((await api('GET status')).body.readOnly).toBe(true);
});

test.each<[Record<string, string>, number]>([
  [{ 'sec-fetch-site': 'cross-site' }, 403],
  [{ 'sec-fetch-site': 'same-site' }, 403],
  [{ origin: 'http://other.example' }, 403],
  [{ origin: 'http://localhost:8080' }, 403],
  [{ origin: 'null' }, 403],
  [{ origin: 'http://localhost' }, 204],
  [{ 'sec-fetch-site': 'same-origin', origin: 'https://behind-a-proxy.example' }, 204],
])("a signed-in browser's request with %j is a %i", async (headers, status) => {
  const { api, scheduler } = await setUp({ authorize: () => true });

  expect((await api('POST pause', undefined, headers)).status).toBe(status);
  expect((await scheduler.getStatus()).pausedSince !== null).toBe(status === 204);
});

test.each<[string, string, Record<string, string>, number]>([
  ['too large', JSON.stringify({ ...job, description: 'x'.repeat(1000) }), {}, 413],
  ['larger than it says', JSON.stringify({ ...job, description: 'x'.repeat(1000) }), { 'content-length': '5' }, 413],
  ['sent as a form would', JSON.stringify(job), { 'content-type': 'text/plain' }, 415],
  ['not JSON', '{"name":', {}, 400],
  ['a list', '[]', {}, 400],
  ['null', 'null', {}, 400],
  ['nested deeply', `{"name":"a","type":"note","data":{"a":${'['.repeat(100)}${']'.repeat(100)}}}`, {}, 400],
])('a body that is %s is refused', async (_what, body, headers, status) => {
  const { api, scheduler } = await setUp({ token: TOKEN, bodyLimit: 1000 });

  expect((await api('POST jobs', body, headers)).status).toBe(status);
  expect((await scheduler.listJobs()).items).toEqual([]);
});
