import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { setUp } from './support/api.js';

test('triggers are added, listed, paused and deleted', async () => {
  const { api, clock, times } = await setUp();
  await api('POST jobs', { name: 'report', type: 'note' });

  expect((await api('POST triggers', { job: 'report', name: 'often', every: '1h' })).status).toBe(201);
  await api('POST triggers/DEFAULT/often/pause');
  expect((await api('GET triggers?job=report&state=paused')).body.items).toMatchObject([{ name: 'often' }]);
  await clock.advance('90m');
  await api('POST triggers/DEFAULT/often/resume', { catchUp: true });
  await clock.advance(0);
  await api('DELETE triggers/DEFAULT/often');

  expect(times()).toEqual(['10:00']);
  expect((await api('GET triggers')).body.items).toEqual([]);
});

test('a bad cron leaves the trigger as it was', async () => {
  const { api } = await setUp();
  await api('POST jobs', { name: 'report', type: 'note', triggers: [{ cron: '@daily' }] });

  expect(await api('PATCH triggers/DEFAULT/report', { cron: '* *' })).toMatchObject({
    status: 400,
    body: { field: 'cron' },
  });
  expect((await api('GET triggers/DEFAULT/report')).body.cron).toBe('@daily');
});

test('groups and everything are paused and resumed, and a group is deleted', async () => {
  const { api } = await setUp();
  for (const group of ['billing', 'mail']) await api('POST jobs', { group, name: 'job', type: 'note' });

  await api('POST groups/mail/pause');
  await api('POST pause');
  expect((await api('GET groups')).body.items).toEqual([
    { name: 'billing', paused: false },
    { name: 'mail', paused: true },
  ]);
  expect((await api('GET status')).body.pausedSince).toBe('2030-01-07T09:00:00.000Z');
  await api('POST resume');
  await api('POST groups/mail/resume');
  await api('DELETE groups/billing');

  expect((await api('GET jobs')).body.items).toMatchObject([{ group: 'mail', pausedBy: [] }]);
});

test('a calendar moves its triggers, and cannot be deleted while they use it', async () => {
  const { api } = await setUp();
  expect((await api('POST calendars', { name: 'closed', exclude: [] })).status).toBe(201);
  await api('POST jobs', { name: 'report', type: 'note', triggers: [{ cron: '0 12 * * *', calendar: 'closed' }] });

  const exclude = [{ daysOfWeek: ['MON'] }];
  expect((await api('PUT calendars/closed', { exclude })).status).toBe(200);

  expect((await api('GET triggers/DEFAULT/report')).body.nextFireAt).toBe('2030-01-08T12:00:00.000Z');
  expect((await api('GET calendars/closed')).body).toEqual({ name: 'closed', exclude });
  expect(await api('DELETE calendars/closed')).toMatchObject({ status: 409, body: { code: 'CALENDAR_IN_USE' } });
  await api('DELETE jobs/DEFAULT/report');
  await api('DELETE calendars/closed');
  expect((await api('GET calendars')).body.items).toEqual([]);
});

test('a failure is read with its stack and cause, and retried once', async () => {
  const { api, clock } = await setUp();
  await api('POST jobs', { name: 'charge', type: 'fail', triggers: [{ cron: '0 * * * *' }] });
  await clock.advance(0);

  const { body: run } = await api('GET runs/1');
  expect(run.error).toMatchObject({ stack: expect.stringContaining('api.ts'), cause: { message: 'socket hang up' } });
  expect(await api('POST runs/1/retry')).toMatchObject({ status: 202, body: { fireId: run.fireId } });
  await clock.advance(0);

  expect(await api('POST runs/1/retry')).toMatchObject({ status: 409, body: { code: 'NOT_RETRYABLE' } });
  expect((await api('GET runs?status=failed')).body.items).toMatchObject([{ attempt: 2 }, { attempt: 1 }]);
  expect((await api('GET run-counts?every=1h&periods=1')).body.items).toMatchObject([{ counts: { failed: 2 } }]);
});

test.each(['jobs/DEFAULT/slow', 'runs/1'])('%s/interrupt stops a run', async (target) => {
  const { api, clock } = await setUp();
  await api('POST jobs', { name: 'slow', type: 'hang', triggers: [{ cron: '0 9 * * *' }] });
  await clock.advance(0);

  expect((await api(`POST ${target}/interrupt`)).body).toEqual({ interrupted: true });
  await clock.advance(0);

  expect((await api('GET runs/1')).body.status).toBe('interrupted');
  expect((await api(`POST ${target}/interrupt`)).body).toEqual({ interrupted: false });
});

test('a preview goes by the zone, clock and calendars of the scheduler, and stores nothing', async () => {
  const { api } = await setUp();
  await api('PUT calendars/closed', { exclude: [{ daysOfWeek: ['TUE'] }] });

  expect((await api('POST preview', { cron: '0 9 * * *', calendar: 'closed', count: 2 })).body).toEqual({
    description: 'At 09:00 every day (UTC)',
    zone: 'UTC',
    times: ['2030-01-07T09:00:00.000Z', '2030-01-09T09:00:00.000Z'],
  });
  expect((await api('POST preview', { every: '1h', count: 2 })).body.times).toEqual([
    '2030-01-07T09:00:00.000Z',
    '2030-01-07T10:00:00.000Z',
  ]);
  expect(await api('POST preview', { cron: '0 25 * * *' })).toMatchObject({ status: 400, body: { field: 'cron' } });
  expect((await api('GET triggers')).body.items).toEqual([]);
});

test('nodes, job types, health, and what is late and coming up', async () => {
  const { api, scheduler, clock } = await setUp();
  await scheduler.standby();
  await api('POST jobs', {
    name: 'report',
    type: 'note',
    triggers: [{ at: '2030-01-07T09:00:01' }, { cron: '0 12 * * *' }],
  });
  await clock.advance('2s');

  expect((await api('GET nodes')).body.items).toMatchObject([{ id: 'node-1', state: 'standby' }]);
  expect((await api('GET job-types')).body.items).toContainEqual({ name: 'note', nodes: ['node-1'] });
  expect((await api('GET health')).body).toMatchObject({ healthy: true, state: 'standby' });
  expect((await api('GET late')).body.items).toMatchObject([{ dueAt: '2030-01-07T09:00:01.000Z' }]);
  expect((await api('GET upcoming')).body.items).toMatchObject([{ dueAt: '2030-01-07T12:00:00.000Z' }]);

  await scheduler.shutdown();
  expect(await api('GET jobs')).toMatchObject({ status: 503, body: { code: 'SHUT_DOWN' } });
});

test.each([
  ['DELETE jobs/a/b', 404],
  ['POST jobs/a/b/trigger', 404],
  ['POST jobs/a/b/interrupt', 404],
  ['GET triggers/a/b', 404],
  ['DELETE triggers/a/b', 404],
  ['DELETE groups/a', 404],
  ['GET calendars/a', 404],
  ['GET runs/7', 404],
  ['POST runs/7/interrupt', 404],
  ['GET nothing', 404],
  ['PUT jobs', 405],
  ['GET runs/seven', 400],
  ['GET runs?status=faild', 400],
  ['GET runs?stauts=failed', 400],
  ['GET runs?limit=1001', 400],
  ['GET runs?jobGroup=a', 400],
  ['GET jobs?cursor=garbage', 400],
  ['GET jobs/a/%00', 400],
  ['GET run-counts?every=0s', 400],
])('%s is a %i', async (request, status) => {
  const { api } = await setUp();

  expect((await api(request)).status).toBe(status);
});

test('the OpenAPI document is valid, and has the limits that requests are checked against', async () => {
  const { api } = await setUp();
  const { body } = await api('GET openapi.json');
  const validator = new Validator();

  expect(await validator.validate(structuredClone(body))).toEqual({ valid: true });
  const resolved = validator.resolveRefs();
  const schema = ['paths', '/jobs', 'post', 'requestBody', 'content', 'application/json', 'schema'];
  expect(resolved).toHaveProperty([...schema, 'required'], ['name', 'type']);
  expect(resolved).toHaveProperty(
    [...schema, 'properties', 'triggers', 'items', 'properties', 'priority', 'maximum'],
    10,
  );
  expect(resolved).toHaveProperty(['paths', '/late', 'get', 'parameters', 0, 'schema'], {
    type: 'integer',
    minimum: 1,
    maximum: 200,
  });
});

test.each([
  ['GET jobs/daily', 'api/jobs/DEFAULT/daily'],
  ['POST jobs/daily/pause', 'api/jobs/DEFAULT/daily/pause'],
  ['DELETE triggers/daily', 'api/triggers/DEFAULT/daily'],
])('%s is told that it lacks the group', async (request, meant) => {
  const { api } = await setUp();

  expect((await api(request)).body.detail).toContain(`Name the group too, as in '${meant}'.`);
});
