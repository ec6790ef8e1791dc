import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createScheduler, type Scheduler } from 'escapement';
import { sqliteStore } from 'escapement/sqlite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { postgresUrl, temporaryFolder, temporarySchema } from '../../testing/test/support/stores.js';
import { escapement, eventually, JOBS, jsonLines, start } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'escapement-'));
const env = { ESCAPEMENT_STORE: join(folder, 'jobs.db') };
const LATER = { at: '2090-01-01T00:00Z' };

let node: ReturnType<typeof start>;
let client: Scheduler;

beforeAll(async () => {
  node = start(['run', '--jobs', JOBS], { env });
  await node.prints('The scheduler started.');
  client = await createScheduler({ store: sqliteStore(env.ESCAPEMENT_STORE) });
});

afterAll(async () => {
  await node.stop();
  await client.shutdown();
  rmSync(folder, { recursive: true });
});

const cli = (...parameters: string[]) => escapement(parameters, { env });
const json = async (...parameters: string[]) => JSON.parse((await cli(...parameters, '--json')).stdout) as unknown;

function runOf(name: string, status: string) {
  return eventually(async () => {
    const [run] = (await client.listRuns({ job: name })).items;
    if (run?.status !== status) throw new Error(`${name} is ${run?.status}.`);
    return run;
  });
}

test('a job is added, listed, rescheduled, paused, explained, resumed and deleted', async () => {
  const key = { group: 'billing', name: '发票' };
  const added = await cli(
    'add',
    'billing/发票',
    '--type',
    'greet',
    '--cron',
    '0 0 9 1 1 ? 2090',
    '--zone',
    'Asia/Shanghai',
  );
  expect(added).toMatchObject({ code: 0, stdout: expect.stringContaining('Added job billing/发票.'), stderr: '' });
  expect((await cli('list', '--group', 'billing')).stdout.split('\n')).toEqual([
    'JOB           TYPE   STATE      NEXT FIRE                   SCHEDULE',
    expect.stringMatching(/^billing\/发票 {2}greet {2}scheduled {2}2090-01-01 09:00:00 \+08:00 {2}At 09:00 /),
    '',
  ]);

  expect(await json('reschedule', 'billing/发票', '--at', '2091-01-01T09:00')).toMatchObject({
    nextFireAt: '2091-01-01T01:00:00.000Z',
  });
  await cli('pause', 'billing/发票');
  expect((await cli('why', '发票', '--group', 'billing')).stdout).toBe('The job is paused.\n');
  await client.pauseGroup('billing');
  expect((await cli('resume', 'billing/发票')).stderr).toContain('still held by another pause: group');
  await cli('resume', '--group', 'billing');
  expect((await client.getTrigger(key))?.state).toBe('scheduled');

  expect((await cli('delete', '--group', 'billing')).code).toBe(2);
  expect((await cli('delete', 'billing/发票')).code).toBe(0);
  expect(await client.getJob(key)).toBeUndefined();
});

test('a triggered job runs on the other process, with its injected dependencies', async () => {
  await client.addJob({ name: 'hello', type: 'greet' });
  const fire = await json('trigger', 'hello', '--data', '{"who":"ops"}');
  const { fireId } = await runOf('hello', 'succeeded');
  expect(fire).toMatchObject({ fireId });
  expect(await json('show', 'hello')).toMatchObject({ type: 'greet', runs: [{ result: 'Hello, ops' }] });
});

test('a resume tells of the pauses that it does not lift', async () => {
  const key = { group: 'held', name: 'a' };
  await client.scheduleJob({ ...key, type: 'greet' }, { ...LATER, paused: true });
  for (const target of [['held/a'], ['--group', 'held'], ['--all']]) {
    expect((await cli('resume', ...target)).stderr).toContain("Another pause still holds 'held/a'.");
  }
  await client.resumeTrigger(key);
  expect((await cli('resume', '--all')).stderr).toBe('');
});

test("add gives its mends in the command's own options", async () => {
  await client.addJob({ name: 'taken', type: 'greet' });
  expect((await cli('add', 'taken', '--type', 'greet')).stderr).toContain('Add --if-exists replace');
  expect((await cli('add', 'brand-new-job', '--every', '1h')).stderr).toContain('To add it, give --type.');
});

test('why points to a last run that failed', async () => {
  await client.scheduleJob({ name: 'broken', type: 'fail', data: { message: 'down' } }, LATER);
  await client.triggerJob('broken');
  const { id } = await runOf('broken', 'failed');
  expect((await cli('why', 'broken')).stderr).toContain(`escapement show --run ${id}`);
});

test('runs --follow tells of a run as it starts and as it is interrupted', async () => {
  await client.addJob({ name: 'hang', type: 'stuck' });
  await client.triggerJob('hang');
  const follower = start(['runs', 'hang', '--follow', '--json'], { env });
  onTestFinished(() => follower.signal('SIGKILL'));
  await follower.prints('"running"');
  expect((await cli('interrupt', 'hang')).code).toBe(0);
  await follower.prints('"interrupted"');
  await client.updateJob('hang', { type: 'greet' });
  await client.triggerJob('hang');
  await follower.prints('"succeeded"');

  const { code, stdout } = await follower.stop('SIGINT');
  expect(code).toBe(0);
  const statuses = jsonLines(stdout).map(({ status }) => status);
  expect(statuses.join()).toMatch(/^running,interrupted,(running,)?succeeded$/);
});

test('stored text cannot send escapes to the terminal', async () => {
  const message = 'a\u001b]0;title\u0007\u009b2J\u202eb';
  await client.scheduleJob({ name: 'nasty', type: 'fail', description: message, data: { message } }, LATER);
  await client.triggerJob('nasty');
  const { id } = await runOf('nasty', 'failed');
  const commands = [
    ['show', 'nasty'],
    ['show', '--run', String(id)],
    ['runs', 'nasty', '--json'],
  ];
  const outputs = await Promise.all(commands.map(async (command) => (await cli(...command)).stdout));
  await node.prints('title');
  for (const output of [...outputs, node.output.stdout]) {
    expect(output).toContain('title');
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse(outputs[2] ?? '')).toMatchObject({ items: [{ error: { message } }] });
});

test('a mistyped key or type is pointed out', async () => {
  expect((await cli('add', 'nightly', '--type', 'gret')).stderr).toContain("No live node has its job type 'gret'.");
  expect(await cli('pause', 'nighlty')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("Did you mean 'nightly'?"),
  });
});

test('a name may hold a slash, and one that could mean two jobs is refused', async () => {
  await client.addJob({ name: 'in/out', type: 'greet' });
  expect((await cli('pause', 'in/out')).code).toBe(0);
  await client.addJob({ group: 'in', name: 'out', type: 'greet' });
  expect((await cli('delete', 'in/out')).code).toBe(2);
});

test('dashboard takes its token from the environment, and can be read-only', async () => {
  await client.addJob({ name: 'guarded', type: 'greet' });
  const token = 'a-token-that-is-long-enough';
  const dashboard = start(['dashboard', '--read-only'], { env: { ...env, ESCAPEMENT_TOKEN: token } });
  onTestFinished(() => dashboard.signal('SIGKILL'));
  await dashboard.prints('http://127.0.0.1:');
  const url = `${dashboard.output.stdout.trim()}api/jobs/DEFAULT/guarded`;
  const headers = { authorization: `Bearer ${token}` };
  const responses = [await fetch(url), await fetch(url, { headers }), await fetch(url, { method: 'DELETE', headers })];
  expect(responses.map(({ status }) => status)).toEqual([401, 200, 403]);
  expect(await dashboard.stop()).toMatchObject({ code: 0, stdout: expect.not.stringContaining(token) });
});

test('copy draws a bar, and the copy can be listed', async () => {
  const from = join(temporaryFolder(), 'from.db');
  const source = await createScheduler({ store: sqliteStore(from) });
  await source.scheduleJob({ name: 'moved', type: 'greet' }, LATER);
  await source.shutdown();
  const to = postgresUrl
    ? `${postgresUrl}${postgresUrl.includes('?') ? '&' : '?'}schema=${temporarySchema()}`
    : `${from}2`;
  expect(await escapement(['copy', from, to], { terminal: true })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Copied and verified 1 job, 1 trigger'),
    stderr: expect.stringContaining('░'),
  });
  expect(await json('list', 'triggers', '--store', to)).toMatchObject({ items: [{ name: 'moved' }] });
});
