import { describe, expect, test } from 'vitest';
import { apiOf, memoryWorld, setUp } from './support/api.js';

const hourly = { name: 'report', type: 'note', data: { team: 'ops' }, triggers: [{ cron: '30 * * * *' }] };
const path = 'jobs/DEFAULT/report';

test('an operator adds a job, changes its cron, switches it off and on, runs it and deletes it', async () => {
  const { api, clock, times, runs } = await setUp();

  expect(await api('POST jobs', hourly)).toMatchObject({
    status: 201,
    body: { nextFireAt: '2030-01-07T09:30:00.000Z' },
  });
  await clock.advance('1h');
  const changed = await api('PATCH triggers/DEFAULT/report', { cron: '15 * * * *' });
  expect(changed.body).toMatchObject({ schedule: 'At minute 15 of every hour (UTC)' });
  await clock.advance('1h');
  expect((await api(`POST ${path}/pause`)).status).toBe(204);
  await clock.advance('1h');
  await api(`POST ${path}/resume`);
  expect((await api(`POST ${path}/trigger`, { data: { extra: 1 } })).status).toBe(202);
  await clock.advance('1h');
  expect((await api(`DELETE ${path}`)).status).toBe(204);
  await clock.advance('1h');

  expect(times()).toEqual(['09:30', '10:15', '12:00', '12:15']);
  expect(runs[2]?.data).toEqual({ team: 'ops', extra: 1 });
  expect(await api(`GET ${path}`)).toMatchObject({ status: 404, body: { code: 'NOT_FOUND' } });
});

test('a change keeps what it leaves out, and null puts a default back', async () => {
  const { api } = await setUp();
  await api('POST jobs', { ...hourly, timeout: '5m', concurrency: 2 });

  const { body } = await api(`PATCH ${path}`, { timeout: null, description: 'New' });

  expect(body).toMatchObject({
    description: 'New',
    concurrency: 2,
    data: { team: 'ops' },
    triggers: [{ cron: '30 * * * *' }],
  });
  expect(body).not.toHaveProperty('timeout');
});

test('adding twice is a conflict, unless ifExists says otherwise', async () => {
  const { api } = await setUp();
  await api('POST jobs', hourly);

  expect(await api('POST jobs', hourly)).toMatchObject({ status: 409, body: { code: 'ALREADY_EXISTS' } });
  expect(await api('POST jobs?ifExists=replace', hourly)).toMatchObject({
    status: 200,
    body: { outcome: 'unchanged' },
  });
});

test.each([
  [{ triggers: [{ cron: '61 * * * *' }] }, 'INVALID_CRON', 'triggers[0].cron'],
  [{ triggers: [{ every: '1h' }, { cron: 'soon' }] }, 'INVALID_CRON', 'triggers[1].cron'],
  [{ triggers: [{ cron: '0 0 30 2 *' }] }, 'NEVER_FIRES', 'triggers[0]'],
  [{ triggers: [{ every: '1h', zone: 'Mars/Base' }] }, 'INVALID_ZONE', 'triggers[0].zone'],
  [{ triggers: [{ every: '1h', calendar: 'none' }] }, 'NOT_FOUND', 'triggers[0].calendar'],
  [{ triggers: [{ crom: '* * * * *' }] }, 'UNKNOWN_OPTION', 'triggers[0].crom'],
  [{ type: 'nope' }, 'UNKNOWN_JOB_TYPE', 'type'],
  [{ name: ' ' }, 'INVALID_ARGUMENT', 'name'],
  [{ data: [1] }, 'INVALID_DATA', 'data'],
  [{ retry: { attempts: 0 } }, 'INVALID_ARGUMENT', 'retry.attempts'],
])('%j is refused as %s at %s, and nothing is stored', async (fault, code, field) => {
  const { api, scheduler } = await setUp();

  expect(await api('POST jobs', { ...hourly, ...fault })).toMatchObject({ status: 400, body: { code, field } });
  expect((await scheduler.listJobs()).items).toEqual([]);
});

describe('served by a client of the store', () => {
  test('the types of the nodes are the ones that count', async () => {
    const { open } = await setUp();
    const api = apiOf(await open({ jobs: {} }));
    const refusal = {
      status: 400,
      body: { code: 'UNKNOWN_JOB_TYPE', field: 'type', detail: expect.stringContaining("Did you mean 'note'?") },
    };

    expect(await api('POST jobs', { ...hourly, type: 'noet' })).toMatchObject(refusal);
    expect((await api('POST jobs', hourly)).status).toBe(201);
    expect(await api(`PATCH ${path}`, { type: 'noet' })).toMatchObject(refusal);
  });

  test('with no node at all, any type is taken', async () => {
    const api = apiOf(await memoryWorld().open({ jobs: {} }));

    expect((await api('POST jobs', { ...hourly, type: 'later' })).status).toBe(201);
  });
});

test.each([
  ['a/b', 'a%2Fb'],
  ['..', '~..'],
  ['.', '~.'],
  ['~..', '~~..'],
  ['../pause', '..%2Fpause'],
  ['100%', '100%25'],
  ['%2F%2e%2e', '%252F%252e%252e'],
  ['a b+c?d#e', 'a%20b%2Bc%3Fd%23e'],
  ['<script>', '%3Cscript%3E'],
  ['对账/每日', encodeURIComponent('对账/每日')],
])('the name %s is written %s, as a job, trigger, group and calendar', async (name, segment) => {
  const { api, clock, runs } = await setUp();
  const key = { name, group: name };
  await api(`PUT calendars/${segment}`, { exclude: [] });
  await api('POST jobs', { ...key, type: 'note', triggers: [{ cron: '@daily', calendar: name }] });

  await api(`POST jobs/${segment}/${segment}/trigger`);
  await clock.advance(0);
  await api(`POST groups/${segment}/pause`);

  expect(runs).toMatchObject([{ job: key }]);
  expect((await api(`GET jobs/${segment}/${segment}`)).body).toMatchObject({ ...key, pausedBy: ['group'] });
  expect((await api(`GET triggers/${segment}/${segment}`)).body).toMatchObject(key);
  const query = new URLSearchParams({ job: name, jobGroup: name }).toString();
  expect((await api(`GET runs?${query}`)).body.items).toMatchObject([{ job: key }]);
});

test('jobs are searched and paged, with their schedules and latest runs on request', async () => {
  const { api, clock } = await setUp();
  for (const name of ['mail-a', 'mail-b', 'other']) await api('POST jobs', { ...hourly, name });
  await clock.advance('1h');

  const first = await api('GET jobs?search=MAIL&limit=1&include=activity');
  const second = await api(`GET jobs?search=MAIL&limit=1&cursor=${String(first.body.cursor)}`);

  expect(first.body.items).toMatchObject([
    { name: 'mail-a', triggers: [{ nextFireAt: '2030-01-07T10:30:00.000Z' }], runs: [{ status: 'succeeded' }] },
  ]);
  expect(second.body).toEqual({ items: [expect.objectContaining({ name: 'mail-b' })] });
});

test('explain says why a job does not run', async () => {
  const { api } = await setUp();
  await api('POST jobs', { ...hourly, paused: true });

  expect((await api(`GET ${path}/explain`)).body.reasons).toMatchObject([{ code: 'job-paused' }]);
});
