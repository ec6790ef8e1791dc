import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { applyScheduleFile, convertScheduleFile, scheduleFileSchema } from 'escapement/config';
import { describe, expect, test } from 'vitest';
import { fixture, logger, read, setUp, TYPES, yamlOf } from './support.js';

test('a file adds, changes and removes its own jobs', async () => {
  const { apply, names, scheduler } = await setUp();
  await scheduler.addJob({ name: 'by-hand', type: 'report' });
  await apply('a.yaml', yamlOf('a', 'b'));
  const applied = await apply('a.yaml', yamlOf('a', 'c').replace('0 9', '0 8'));
  expect(applied).toMatchObject({ changed: [{ kind: 'trigger', name: 'a' }], problems: [] });
  expect(await names()).toEqual(['a', 'by-hand', 'c']);
  await apply('a.yaml', 'jobs: []');
  expect(await names()).toEqual(['by-hand']);
});

test.each([
  ['schedule.yaml', '0 9 * *', '0 25 * *', 15],
  ['schedule.yaml', 'Asia/Shanghai', 'Asia/Shangai', 16],
  ['schedule.yaml', 'attempts', 'atempts', 13],
  ['schedule.yaml', 'type: report', 'type: reprot', 9],
  ['schedule.yaml', '12-25', '13-25', 5],
  ['schedule.json', 'Asia/Shanghai', 'Asia/Shangai', 27],
  ['quartz.xml', 'Asia/Shanghai', 'Asia/Shangai', 23],
  ['quartz.xml', 'MONTH', 'MOON', 36],
  ['spring.xml', '0 0 9', '0 0 25', 5],
])('in %s, with %s as %s, line %i is reported and the stored job stays', async (name, good, bad, line) => {
  const { apply, scheduler } = await setUp();
  const stored = async () => {
    const { items } = await scheduler.listTriggers();
    return items.filter(({ job }) => job.name.startsWith('日报'));
  };
  await apply(name, fixture(name));
  const before = await stored();

  const applied = await apply(
    name,
    fixture(name)
      .replace(good, bad)
      .replace(/30m|86400000|90000/, '7200000')
      .replace('every: 7200000', 'every: 2h')
      .replace('"7200000",', '"2h",'),
  );

  expect(applied.problems).toEqual([
    {
      severity: 'error',
      file: expect.stringContaining(name),
      line,
      code: expect.any(String),
      problem: expect.any(String),
      mend: expect.any(String),
    },
  ]);
  expect(applied).toMatchObject({ changed: [{ kind: 'trigger' }], removed: [] });
  expect(before).not.toEqual([]);
  expect(await stored()).toEqual(before);
});

test.each([
  ['a.yaml', yamlOf('a', 'b', 'c'), yamlOf('a', 'b', 'c').replace('name: a', 'nmae: a')],
  ['a.yaml', yamlOf('a', 'b', 'c'), yamlOf('a', 'b').slice(0, -12)],
  ['a.yaml', yamlOf('a', 'b', 'c'), `${yamlOf('a')}  - name: b\n    type: rep`],
  ['a.yaml', yamlOf('a', 'b', 'c'), 'calendars: {}\n'],
  ['a.xml', fixture('tasks.xml'), fixture('tasks.xml').replace('<name>cleanup</name>', '')],
  ['a.xml', fixture('tasks.xml'), fixture('tasks.xml').replace(/<task>.*<\/task>/s, '<nightly>$&</nightly>')],
  ['a.xml', fixture('tasks.xml'), fixture('tasks.xml').replaceAll('task>', 'tsak>')],
  ['a.xml', fixture('quartz.xml'), fixture('quartz.xml').replace('<job-group>billing', '<job-group>biling')],
])('%s removes nothing if it is not certain which jobs it has (%#)', async (name, whole, broken) => {
  const { apply } = await setUp();
  await apply(name, whole);
  expect((await apply(name, broken)).removed).toEqual([]);
});

describe('owners', () => {
  test('files of different names leave each other alone', async () => {
    const { apply, names } = await setUp();
    await apply('one.yaml', yamlOf('a'));
    await apply('two.yaml', yamlOf('b'));
    expect(await names()).toEqual(['a', 'b']);
  });

  test('so do files of one name in two folders of a package, or in two packages', async () => {
    const { apply, names, write } = await setUp();
    write('shop/package.json', '{"name":"shop"}');
    write('mail/package.json', '{"name":"mail"}');
    expect((await apply('shop/billing/jobs.yaml', yamlOf('a'))).owner).toBe('file:shop/billing/jobs.yaml');
    await apply('shop/jobs.yaml', yamlOf('b'));
    await apply('mail/jobs.yaml', yamlOf('c'));
    expect(await names()).toEqual(['a', 'b', 'c']);
  });

  test.each([true, false])('a file in the next release is the same owner (in a package: %s)', async (packaged) => {
    const { apply, names, write } = await setUp();
    for (const release of packaged ? ['v1', 'v2'] : []) write(`${release}/package.json`, '{"name":"shop"}');
    await apply('v1/jobs.yaml', yamlOf('a', 'b'));
    await apply('v2/jobs.yaml', yamlOf('a'));
    expect(await names()).toEqual(['a']);
  });

  test('an unrelated file that would get the same owner is refused until it names its own', async () => {
    const { apply, names } = await setUp();
    await apply('one/jobs.yaml', yamlOf('a'));
    await expect(apply('two/jobs.yaml', yamlOf('b'))).rejects.toThrow('would remove its jobs');
    await apply('two/jobs.yaml', `owner: two\n${yamlOf('b')}`);
    expect(await names()).toEqual(['a', 'b']);
  });
});

test.each(['quartz.xml', 'spring.xml', 'tasks.xml'])('%s converted to YAML declares just the same', async (name) => {
  const { apply, scheduler, write } = await setUp();
  const path = write(name, fixture(name));
  await applyScheduleFile(scheduler, path, { owner: 'shop', logger });
  const { yaml } = await convertScheduleFile(path, { types: TYPES });
  expect(await apply('a.yaml', yaml, { owner: 'shop' })).toMatchObject({
    added: [],
    changed: [],
    removed: [],
    problems: [],
  });
});

describe('the JSON Schema', () => {
  const accepts = new Ajv({ strictRequired: false }).compile(scheduleFileSchema());

  test('that is shipped is up to date; if not, write it again with `escapement schema`', () => {
    const shipped = readFileSync(new URL('../schedule.schema.json', import.meta.url), 'utf8');
    expect(JSON.parse(shipped)).toEqual(scheduleFileSchema());
  });

  test.each(['schedule.yaml', 'quartz.xml', 'spring.xml', 'tasks.xml'])('accepts %s', async (name) => {
    const { problems: _, ...document } = await read(name, fixture(name));
    expect(accepts(document)).toBe(true);
  });

  test.each([
    { type: undefined },
    { retries: 3 },
    { data: [] },
    { triggers: [{}] },
    { triggers: [{ cron: '@daily', every: '1h' }] },
    { triggers: [{ every: '1h', misfire: 'never' }] },
    { triggers: [{ every: '1h', priority: 11 }] },
  ])('refuses %j, as the API does', async (fault) => {
    const document = JSON.stringify({ jobs: [{ name: 'a', type: 'report', ...fault }] });
    expect(accepts(JSON.parse(document))).toBe(false);
    expect((await read('a.json', document)).problems).toHaveLength(1);
  });
});

test.each([
  ['triggers: { every: 30 }', 'Give it a unit, as in 30s, 30m or 30ms.'],
  ['triggers: { fixedDelay: 5 }', 'Give it a unit, as in 5s, 5m or 5ms.'],
  ['timeout: 60', 'Give it a unit, as in 60s, 60m or 60ms.'],
])('%s is not taken for milliseconds', async (field, mend) => {
  const { apply, names } = await setUp();
  const { problems } = await apply('a.yaml', `jobs:\n  - name: a\n    type: report\n    ${field}\n`);
  expect(problems).toMatchObject([{ severity: 'error', line: 4, mend }]);
  expect(await names()).toEqual([]);
});

test('jobs that are given by name, as calendars are, are told to be a list', async () => {
  const { apply } = await setUp();
  await expect(apply('a.yaml', 'jobs:\n  daily:\n    type: report\n')).rejects.toThrow('Begin each with "- name:".');
});

test('a scheduler that was left out or not awaited is refused in words', async () => {
  const { scheduler, write } = await setUp();
  const path = write('a.yaml', yamlOf('a'));
  for (const wrong of [path, Promise.resolve(scheduler)]) {
    await expect(applyScheduleFile(wrong as never, path)).rejects.toThrow('await createScheduler');
  }
});
