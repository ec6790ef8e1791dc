import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import express from 'express';
import fastify from 'fastify';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createScheduler, type JobContext, memoryStore, type Scheduler } from 'escapement';
import { createAdmin, serveAdmin } from 'escapement/admin';
import { setUp, TOKEN } from './support/api.js';
import { bundleDashboard } from './support/bundle.js';

beforeAll(bundleDashboard);

const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
const options = { token: TOKEN, bodyLimit: 2000 };

async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const hosts: Record<string, (scheduler: Scheduler, path: string) => Promise<string>> = {
  'node:http': (scheduler, basePath) => listen(createAdmin(scheduler, { ...options, basePath }).listener),
  Express: (scheduler, path) => listen(express().use(path || '/', createAdmin(scheduler, options).listener)),
  'Express after express.json()': (scheduler, path) =>
    listen(
      express()
        .use(express.json())
        .use(path || '/', createAdmin(scheduler, options).listener),
    ),
  async Fastify(scheduler, prefix) {
    const app = fastify({ forceCloseConnections: true });
    onTestFinished(() => app.close());
    await app.register(createAdmin(scheduler, options).fastify, { prefix });
    return app.listen({ host: '127.0.0.1', port: 0 });
  },
};

describe.each(Object.entries(hosts))('in %s', (_name, host) => {
  test.each(['', '/api', '/ops/api/jobs'])('it works under %j', async (path) => {
    const { scheduler } = await setUp();
    const base = (await host(scheduler, path)) + path;
    const post = async (to: string, body?: object): Promise<number> =>
      (await fetch(`${base}/api/${to}`, { method: 'POST', headers, body: JSON.stringify(body) })).status;
    const name = '对账/100% ..';

    expect(await post('jobs', { group: '..', name, type: 'note' })).toBe(201);
    expect(await post(`jobs/~../${encodeURIComponent(name)}/pause`)).toBe(204);
    expect(await post('jobs', { name: 'large', type: 'note', data: { text: 'x'.repeat(50_000) } })).toBe(413);

    expect(await (await fetch(`${base}/api/jobs`, { headers })).json()).toMatchObject({
      items: [{ name, paused: true }],
    });
    expect((await fetch(`${base}/api/jobs`)).status).toBe(401);
    for (const page of [base, `${base}/`]) expect(await (await fetch(page)).text()).toContain('<title>Escapement');
  });
});

test("it leaves the application's globals and Fastify's other routes alone", async () => {
  const globals = [Request, Response];
  const { scheduler } = await setUp();
  const app = fastify().post('/echo', (request) => request.body);
  await app.register(createAdmin(scheduler, options).fastify, { prefix: '/admin' });

  expect((await app.inject({ method: 'POST', url: '/echo', body: { a: 1 } })).json()).toEqual({ a: 1 });
  expect([Request, Response]).toEqual(globals);
});

test('the page may load nothing from outside, and no other may frame it', async () => {
  const { scheduler } = await setUp();
  const page = await createAdmin(scheduler, options).fetch(new Request('http://localhost/'));
  const policy = page.headers.get('content-security-policy');

  expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-[^ ]+'; .*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe|http|\*/);
  expect(await page.text()).not.toContain(TOKEN);
});

describe('serveAdmin', () => {
  test('it listens on loopback with a token of its own, for a typed scheduler, until it is closed', async () => {
    const jobs = { greet: ({ data }: JobContext<{ name: string }>) => data.name };
    const scheduler: Scheduler<typeof jobs> = await createScheduler({ store: memoryStore(), jobs });
    onTestFinished(() => scheduler.shutdown());
    const [server, other] = [await serveAdmin(scheduler), await serveAdmin(scheduler)];
    await other.close();
    const statusWithTokenOf = async ({ url }: { url: string }): Promise<number> => {
      const authorization = `Bearer ${url.split('#token=')[1]}`;
      return (await fetch(new URL('api/health', server.url), { headers: { authorization } })).status;
    };

    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
    expect([await statusWithTokenOf(server), await statusWithTokenOf(other)]).toEqual([200, 401]);
    await Promise.all([server.close(), server.close()]);
    await expect(statusWithTokenOf(server)).rejects.toThrow('fetch failed');
  });

  test('a port that is taken is reported with its mend', async () => {
    const { scheduler } = await setUp();
    const port = Number(new URL(await listen(() => {})).port);

    await expect(serveAdmin(scheduler, { port })).rejects.toThrow(/EADDRINUSE.*another port/);
  });
});
