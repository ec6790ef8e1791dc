import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../testing/test/support/stores.js';
import { escapement, JOBS, jsonLines, type Setting, start } from './support.js';

function folderWith(files: Record<string, string>): string {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const job = (name: string, type: string, trigger: string) =>
  `  - { name: ${name}, type: ${type}, triggers: [${trigger}] }\n`;

function running(jobs: string, parameters: string[] = [], setting: Setting = {}) {
  const cwd = folderWith({ 'a.yaml': `jobs:\n${jobs}` });
  const command = start(
    ['run', 'a.yaml', '--jobs', JOBS, '--store', 'jobs.db', '--log-level', 'debug', ...parameters],
    { cwd, ...setting },
  );
  onTestFinished(async () => {
    await command.stop('SIGKILL');
  });
  return { ...command, cwd };
}

test('next describes a cron and marks the clock change', async () => {
  const { stdout } = await escapement([
    'next',
    '30 2 * * *',
    '-z',
    'Europe/Berlin',
    '--after',
    '2030-03-30',
    '-n',
    '2',
  ]);
  expect(stdout.replace(/ {2}(in .*|.* ago)$/gm, '').split('\n')).toEqual([
    'At 02:30 every day (Europe/Berlin)',
    '',
    'Sat 2030-03-30 02:30:00 +01:00',
    '    clocks go forward 1h, from +01:00 to +02:00',
    'Sun 2030-03-31 03:00:00 +02:00',
    '',
  ]);
});

test('check lists the good jobs, and fails on a bad one with its line', async () => {
  const cwd = folderWith({ 'a.yaml': `jobs:\n${job('a', 'greet', 'at: 2090-01-01')}${job('b', 'gret', 'every: 1h')}` });
  const [alone, withJobs] = await Promise.all([
    escapement(['check', 'a.yaml'], { cwd }),
    escapement(['check', 'a.yaml', '--jobs', JOBS], { cwd }),
  ]);
  expect(alone).toMatchObject({ code: 0, stdout: expect.stringContaining('2 good jobs, no problems.') });
  expect(withJobs).toEqual({
    code: 1,
    stdout: expect.stringMatching(/^a +greet +scheduled +2090-01-01 00:00:00 \+00:00 .*\n\n1 good job, 1 error\.$/m),
    stderr: expect.stringMatching(/^a\.yaml:3: error: .*'gret'.*\n {2}Did you mean 'greet'\?\n$/),
  });
  expect(readdirSync(cwd)).toEqual(['a.yaml']);
});

test('what convert prints passes check', async () => {
  const { stdout } = await escapement([
    'convert',
    fileURLToPath(new URL('../../config/test/fixtures/quartz.xml', import.meta.url)),
  ]);
  const checked = await escapement(['check', 'a.yaml', '--json'], { cwd: folderWith({ 'a.yaml': stdout }) });
  expect(JSON.parse(checked.stdout)).toMatchObject({ jobs: [{ name: '日报' }, { name: 'cleanup' }], problems: [] });
});

test.each([
  [['lst'], 2, 'Did you mean list?'],
  [['list'], 2, 'set ESCAPEMENT_STORE'],
  [['list', '--store', 'jbos.db'], 4, 'There is no store at'],
  [['add', 'a', '--type', 'b', '--store', 'jbos.db', '--json'], 4, '{"error":{"code":"STORE_NOT_FOUND"'],
  [['copy', 'jbos.db', 'new.db'], 4, 'There is no store at'],
  [['trigger', 'a', '--data', '{a:1}'], 2, 'Use a JSON object'],
  [['add', 'a', '--every', '30'], 2, 'Give it a unit'],
  [['next', '0', '9', '*'], 2, 'Put the expression in quotes'],
  [['next', '0 25 * * *'], 1, 'Use 0 to 23.'],
  [['check', 'none.yaml'], 1, 'none.yaml: error: There is no such file.'],
  [['run', '--jobs', 'none.js', '--store', 'jobs.db'], 3, 'is not there'],
])('%j exits with %i, without a stack trace or a new file', async (parameters, code, message) => {
  const cwd = temporaryFolder();
  const result = await escapement(parameters, { cwd });
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(cwd)).toEqual([]);
});

test('help has examples', async () => {
  expect(await escapement(['pause', '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('escapement pause --all'),
  });
});

test('a terminal gets colour, unless NO_COLOR is set', async () => {
  const next = (env = {}) => escapement(['next', '@daily'], { terminal: true, env });
  const [coloured, plain] = await Promise.all([next(), next({ NO_COLOR: '1' })]);
  expect(coloured.stdout).toContain('\u001b[');
  expect(plain.stdout).not.toContain('\u001b');
});

test.each(['SIGTERM', 'SIGINT'] as const)('%s lets a run end, and the log is JSON', async (signal) => {
  const run = running(job('a', 'slow', 'every: 1h'));
  await run.prints('The run started.');
  const { code, stdout } = await run.stop(signal);
  expect(code).toBe(0);
  expect(jsonLines(stdout)).toContainEqual(expect.objectContaining({ job: 'a', status: 'succeeded' }));
  expect(jsonLines(stdout).at(-1)?.msg).toBe('The scheduler shut down.');
});

test('a second Ctrl-C does not wait, and a terminal gets readable lines', async () => {
  const run = running(job('a', 'stuck', 'every: 1h'), [], { terminal: true, env: { NO_COLOR: '1' } });
  await run.prints('The run started.');
  run.signal('SIGINT');
  await run.prints('Waiting for the runs to end.');
  expect(await run.stop('SIGINT')).toMatchObject({
    code: 130,
    stdout: expect.stringMatching(/^\d\d:\d\d:\d\d debug a The run started\. runId=1$/m),
  });
});

test('run applies a saved file, outlives a broken one, and serves the dashboard', async () => {
  const run = running(job('a', 'greet', 'at: 2090-01-01'), ['--dashboard']);
  await run.prints('The scheduler started.');
  writeFileSync(join(run.cwd, 'a.yaml'), 'jobs: [');
  await run.prints('The stored schedule stays as it is.');
  writeFileSync(
    join(run.cwd, 'a.yaml'),
    `jobs:\n${job('a', 'greet', 'at: 2090-01-01')}${job('b', 'greet', 'every: 1h')}`,
  );
  await run.prints('The run succeeded.');

  const [, origin, token] = /Dashboard: (http:\/\/127\.0\.0\.1:\d+)\/#token=(.+)/.exec(run.output.stderr) ?? [];
  const response = await fetch(`${origin}/api/jobs`, { headers: { authorization: `Bearer ${token}` } });
  expect(await response.json()).toMatchObject({ items: [{ name: 'a' }, { name: 'b' }] });
  expect(run.output.stdout).not.toContain(token);
  expect((await run.stop()).code).toBe(0);
});

test('next takes a bare duration as an interval', async () => {
  const { stdout } = await escapement(['next', '90m', '--after', '2030-01-01', '--count', '1']);
  expect(stdout).toContain('Tue 2030-01-01 01:30:00');
});
