import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createScheduler, type JobStore } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { sqliteStore } from 'escapement/sqlite';
import { storeFromUrl } from 'escapement/stores';
import { postgresUrl, temporaryFolder, temporarySchema } from '../../testing/test/support/stores.js';

async function addJobTo(store: JobStore): Promise<void> {
  await using scheduler = await createScheduler({ store });
  await scheduler.addJob({ name: 'invoice', type: 'note' });
}

async function jobsIn(store: JobStore): Promise<string[]> {
  await using scheduler = await createScheduler({ store });
  return (await scheduler.listJobs()).items.map((job) => job.name);
}

const failureOf = (attempt: () => JobStore): Promise<unknown> =>
  (async () => jobsIn(attempt()))().catch((error: unknown) => error);

function workInEmptyFolder(): string {
  const [before, folder] = [process.cwd(), temporaryFolder()];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return folder;
}

test.each(['memory:', 'memory://', ':memory:', 'sqlite::memory:', ' "MEMORY:"\n'])('%j keeps nothing', async (url) => {
  const folder = workInEmptyFolder();
  const store = storeFromUrl(url);
  await addJobTo(store);

  expect(await jobsIn(store)).toEqual(['invoice']);
  expect(await jobsIn(storeFromUrl(url))).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['jobs.db', 'jobs.db'],
  ['jobs', 'jobs'],
  ['./a:b=c@50%.db', 'a:b=c@50%.db'],
  ['FOLDER/my jobs.db', 'my jobs.db'],
  ['file:jobs.db', 'jobs.db'],
  ['file:./jobs.db', 'jobs.db'],
  ['file://FOLDER/my%20jobs.db', 'my jobs.db'],
  ['sqlite:jobs.db', 'jobs.db'],
  ['sqlite://jobs.db', 'jobs.db'],
  ['sqlite://FOLDER/jobs.db', 'jobs.db'],
  ['  jobs.db\r\n', 'jobs.db'],
  ['"jobs.db"', 'jobs.db'],
  [" ' sqlite:jobs.db ' ", 'jobs.db'],
])('%j is the file %j', async (url, file) => {
  const folder = workInEmptyFolder();
  await addJobTo(storeFromUrl(url.replace('FOLDER', folder)));

  expect(await jobsIn(sqliteStore(join(folder, file), { mustExist: true }))).toEqual(['invoice']);
});

test('a URL object will do', async () => {
  const path = join(temporaryFolder(), 'jobs #1.db');
  await addJobTo(storeFromUrl(pathToFileURL(path)));

  expect(existsSync(path)).toBe(true);
});

test.each([
  [undefined, 'is not set'],
  ['', 'is empty'],
  [' "" ', 'is empty'],
  [5432, 'must be a string'],
  ['undefined', 'neither a URL nor'],
  ['${JOBS_URL}', 'neither a URL nor'],
  ['memory', 'neither a URL nor'],
  ['"jobs.db', 'neither a URL nor'],
  ['jobs.db\nPASSWORD=hunter2', 'line break'],
  ['memory:jobs', "after 'memory:'"],
  ['sqlite:', 'names no file'],
  ['sqlite:jobs.db?mode=ro', 'has parameters'],
  ['sqlite:50%.db', 'not a valid file URL'],
  ['sqlite://app:hunter2@127.0.0.1/jobs', 'neither a URL nor'],
  ['mysql://app:hunter2@127.0.0.1/jobs', "unknown scheme 'mysql:'"],
  ['postgress://app:hunter2@127.0.0.1/jobs', "Did you mean 'postgres:'?"],
  ['sqlit:jobs.db', "Did you mean 'sqlite:'?"],
  ['postgres//app:hunter2@127.0.0.1/jobs', 'neither a URL nor'],
  ['postgres:/app:hunter2@127.0.0.1/jobs', 'two slashes'],
  ['//app:hunter2@127.0.0.1/jobs', 'neither a URL nor'],
  ['app:hunter2@127.0.0.1/jobs', 'unknown scheme'],
  ['JOBS_URL=postgres://app:hunter2@127.0.0.1/jobs', 'neither a URL nor'],
  ['host=127.0.0.1 password=hunter2', 'neither a URL nor'],
])('%j is refused at once, with no file made and no password shown', (url, message) => {
  const folder = workInEmptyFolder();
  const attempt = () => storeFromUrl(url as string);

  expect(attempt).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT', field: 'url' }));
  expect(attempt).toThrow(message);
  expect(attempt).not.toThrow('hunter2');
  expect(readdirSync(folder)).toEqual([]);
});

test('mustExist creates nothing', async () => {
  const folder = workInEmptyFolder();

  for (const url of ['jobs.db', 'memory:']) {
    expect(await failureOf(() => storeFromUrl(url, { mustExist: true }))).toMatchObject({ code: 'STORE_NOT_FOUND' });
  }
  expect(readdirSync(folder)).toEqual([]);
  expect(() => storeFromUrl('jobs.db', { mustExists: true } as object)).toThrow("Did you mean 'mustExist'?");
});

describe.skipIf(postgresUrl === '')('postgres', () => {
  test.each(['postgres', 'postgresql'])('%s:// takes its schema from the URL', async (scheme) => {
    const schema = temporarySchema();
    const url = `${postgresUrl.replace('postgres', scheme)}?application_name=shop&schema=${schema}`;
    expect(await failureOf(() => storeFromUrl(url, { mustExist: true }))).toMatchObject({ code: 'STORE_NOT_FOUND' });
    await addJobTo(storeFromUrl(`"${url}"\n`));

    expect(await jobsIn(postgresStore(postgresUrl, { schema, mustExist: true }))).toEqual(['invoice']);
  });

  test('a misspelt schema parameter does not open the default schema', () => {
    expect(() => storeFromUrl(`${postgresUrl}?shema=billing`)).toThrow("Did you mean 'schema'?");
  });

  test('a failure to connect shows no password', async () => {
    const error = await failureOf(() => storeFromUrl(postgresUrl.replace('postgres@', 'nobody:hunter2@')));

    expect(error).toMatchObject({ code: 'STORE_FAILED' });
    expect(inspect(error, { depth: null })).not.toContain('hunter2');
  });

  test('before it is opened, a store already tells whether it has one writer', async () => {
    for (const url of [join(temporaryFolder(), 'jobs.db'), `${postgresUrl}?schema=${temporarySchema()}`]) {
      const store = storeFromUrl(url);
      const alone = store.writers === 1;
      await addJobTo(store);

      expect(store.writers === 1).toBe(alone);
    }
  });
});
