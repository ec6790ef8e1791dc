import { EventEmitter, once } from 'node:events';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type JobStore, memoryStore, SchedulerError } from 'escapement';
import { type Applied, type WatchOptions, watchScheduleFile } from 'escapement/config';
import { expect, onTestFinished, test } from 'vitest';
import { logger, setUp, yamlOf } from './support.js';

const WHOLE = yamlOf('a', 'b', 'c');

async function watching(options: WatchOptions = {}, store?: JobStore, prepare = (path: string) => path) {
  const context = await setUp(store);
  const path = prepare(context.write('v1/jobs.yaml', WHOLE));
  const saves = new EventEmitter();
  const tell = (outcome: unknown) => void saves.emit('outcome', outcome);
  const settings = { interval: 5, settle: 0, logger, onApplied: tell, onError: tell, ...options };
  const watcher = await watchScheduleFile(context.scheduler, path, settings);
  onTestFinished(() => watcher.close());
  const next = async () => (await once(saves, 'outcome'))[0] as Applied | Error;
  const save = (text: string) => void context.write('v1/jobs.yaml', text);
  return { ...context, path, watcher, next, save };
}

test('a save is applied, also after a broken one and after the file was gone', async () => {
  const { save, next, names, path } = await watching();
  save('jobs: [');
  expect(await next()).toMatchObject({ code: 'INVALID_FILE' });
  rmSync(path);
  expect(await next()).toMatchObject({ code: 'NOT_FOUND' });
  expect(await names()).toEqual(['a', 'b', 'c']);
  save(yamlOf('a', 'c', 'd'));
  await next();
  expect(await names()).toEqual(['a', 'c', 'd']);
});

test("an editor's rename is followed each time", async () => {
  const { write, next, names, path } = await watching();
  for (const name of ['d', 'e']) {
    renameSync(write('v1/jobs.yaml.tmp', yamlOf('a', name)), path);
    await next();
    expect(await names()).toEqual(['a', name]);
  }
});

test("Kubernetes' swap of a linked directory is followed", async () => {
  const { write, next, names, path } = await watching({}, undefined, (first) => {
    const mount = dirname(dirname(first));
    symlinkSync('v1', join(mount, '..data'));
    symlinkSync('..data/jobs.yaml', join(mount, 'jobs.yaml'));
    return join(mount, 'jobs.yaml');
  });
  const mount = dirname(path);
  write('v2/jobs.yaml', yamlOf('d'));
  symlinkSync('v2', join(mount, '..data_tmp'));
  renameSync(join(mount, '..data_tmp'), join(mount, '..data'));
  rmSync(join(mount, 'v1'), { recursive: true });
  await next();
  expect(await names()).toEqual(['d']);
});

test('a file that is cut anywhere inside an earlier job changes nothing, however long it stays so', async () => {
  const { save, next, scheduler } = await watching({ interval: 1 });
  const before = await scheduler.listTriggers();
  const wholeJobs = [yamlOf('a'), yamlOf('a', 'b')].flatMap((text) => [text, text.trimEnd()]);
  for (let length = 0; length < yamlOf('a', 'b').length; length++) {
    const text = WHOLE.slice(0, length);
    if (wholeJobs.includes(text)) continue;
    save(text);
    expect(await next(), text).toBeInstanceOf(SchedulerError);
  }
  expect(await scheduler.listTriggers()).toEqual(before);
});

test('a writer that stalls between two jobs removes nothing', async () => {
  const { save, next } = await watching({ settle: '1 minute' });
  save(yamlOf('a'));
  await sleep(100);
  save(yamlOf('a', 'b', 'c', 'd'));
  expect(await next()).toMatchObject({ added: [{ name: 'd' }, { name: 'd' }], removed: [] });
});

test('a job that is deleted from the middle goes at once', async () => {
  const { save, next, names } = await watching({ settle: '1 minute' });
  save(yamlOf('a', 'c'));
  await next();
  expect(await names()).toEqual(['a', 'c']);
});

test('an edited file that is cut inside a line removes nothing', async () => {
  const { save, next } = await watching();
  save(yamlOf('new', 'a').slice(0, -'-FRI\n'.length));
  expect(await next()).toMatchObject({ message: expect.stringContaining('cut short') });
});

test('deleting the last job is believed once the file has settled', async () => {
  const { save, next, names } = await watching({ settle: 30 });
  save(yamlOf('a', 'b'));
  await next();
  expect(await names()).toEqual(['a', 'b']);
});

test('a file with an end marker is believed at once, and never without it', async () => {
  const { save, next, names } = await watching({ settle: '1 minute' });
  save(`${yamlOf('a', 'b')}...\n`);
  await next();
  save(yamlOf('a'));
  expect(await next()).toMatchObject({ message: expect.stringContaining('cut short') });
  expect(await names()).toEqual(['a', 'b']);
});

test('a save that meets a failing store is tried again', async () => {
  const store = memoryStore();
  let failing = false;
  const read: JobStore['read'] = (work) =>
    failing ? Promise.reject(new SchedulerError('Down.', { code: 'STORE_FAILED' })) : store.read(work);
  const { save, next, names } = await watching({}, { ...store, read });
  failing = true;
  save(yamlOf('d'));
  expect(await next()).toMatchObject({ code: 'STORE_FAILED' });
  failing = false;
  await next();
  expect(await names()).toEqual(['d']);
});

test('a closed watcher applies nothing', async () => {
  const { save, names, watcher } = await watching();
  await watcher.close();
  save(yamlOf('d'));
  await sleep(50);
  expect(await names()).toEqual(['a', 'b', 'c']);
});
