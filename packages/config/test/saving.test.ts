import { truncateSync } from 'node:fs';
import { checkScheduleFile } from 'escapement/config';
import { describe, expect, test } from 'vitest';
import { fixture, read, scratch, yamlOf } from './support.js';

const utf16 = (text: string) => Buffer.from(`\ufeff${text.replace('UTF-8', 'UTF-16')}`, 'utf16le');

describe.each(['schedule.yaml', 'schedule.json', 'quartz.xml', 'spring.xml', 'tasks.xml'])('%s', (name) => {
  const clean = fixture(name);

  test.each<[string, (text: string) => string | Buffer]>([
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['UTF-16', utf16],
    ['big-endian UTF-16', (text) => utf16(text).swap16()],
    ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
    ['blank lines first and no last line end', (text) => `\n\n${text.trimEnd()}`],
    [
      'upper-case flags',
      (text) => text.replace(/(?<=>)(true|false)/g, (flag) => flag.toUpperCase()).replace(': true', ': "TRUE"'),
    ],
    [
      'spaces around values',
      (text) => text.replace(/"?(?<!: )(0 0 9[^<"]*)"?|"(0 9[^"]*|日报)"/g, (value) => value.replace(/[^"]+/, ' $& ')),
    ],
  ])('reads the same with %s', async (_, save) => {
    const expected = await read(name, clean);
    expect(expected.problems).toEqual([]);
    expect(await read(name, save(clean))).toEqual(expected);
  });

  test('may have an upper-case extension', async () => {
    expect(await read(name.toUpperCase(), clean)).toEqual(await read(name, clean));
  });

  test('is refused by name if it is not UTF-8 and does not say so', async () => {
    const bytes = Buffer.from(clean.replaceAll('日报', 'café'), 'latin1');
    await expect(read(name, bytes)).rejects.toThrow(`${name}: The file is not valid UTF-8 text. Save it as UTF-8.`);
  });
});

test('YAML and JSON are read alike', async () => {
  expect(await read('a.json', fixture('schedule.json'))).toEqual(await read('a.yml', fixture('schedule.yaml')));
});

test.each([
  ['GBK', '\xc8\xd5\xb1\xa8', '日报'],
  ['gb2312', '\xc8\xd5\xb1\xa8', '日报'],
  ['windows-1252', '\x80 caf\xe9', '€ café'],
])('XML that declares %s is read in it', async (encoding, bytes, name) => {
  const text = fixture('tasks.xml').replace('UTF-8', encoding).replace('日报', bytes);
  expect((await read('a.xml', Buffer.from(text, 'latin1'))).jobs[0]?.name).toBe(name);
});

describe('YAML', () => {
  const job = (lines: string) => `jobs:\n  - name: a\n    type: report\n    ${lines.replaceAll('\n', '\n    ')}\n`;

  test('leaves words, times, dates and digits in data as they are written', async () => {
    const { jobs } = await read(
      'a.yaml',
      job('data: { a: no, on: 09:00, c: 2030-01-31, d: 00420, e: 12345678901234567890, f: 1.5, g: " x " }'),
    );
    expect(jobs[0]?.data).toEqual({
      a: 'no',
      on: '09:00',
      c: '2030-01-31',
      d: '00420',
      e: '12345678901234567890',
      f: 1.5,
      g: ' x ',
    });
  });

  test('reads flags, numbers, policies and lone entries by what the field wants', async () => {
    const text =
      'jobs:\n  name: a\n  type: report\n  recover: no\n  paused: Yes\n  triggers: { every: 1h, priority: "07", misfire: SKIP }';
    expect(await read('a.yaml', text)).toEqual({
      jobs: [
        {
          name: 'a',
          type: 'report',
          recover: false,
          paused: true,
          triggers: [{ every: '1h', priority: 7, misfire: 'skip' }],
        },
      ],
      problems: [],
    });
  });

  test('merges anchors', async () => {
    const { jobs } = await read('a.yaml', 'x-base: &base { type: report }\njobs:\n  - { <<: *base, name: a }');
    expect(jobs).toEqual([{ name: 'a', type: 'report' }]);
  });

  test('refuses a date without dashes, which as milliseconds would be due at once', async () => {
    const { jobs, problems } = await read('a.yaml', job('triggers:\n  - at: 20300131'));
    expect(jobs).toEqual([]);
    expect(problems).toMatchObject([{ line: 5, problem: expect.stringContaining('milliseconds since 1970') }]);
  });

  test.each(['*/5 * * * *', '* * * * *', '@daily'])('says to quote the cron %s', async (cron) => {
    await expect(read('a.yaml', job(`triggers:\n  - cron: ${cron}`))).rejects.toMatchObject({
      reason: { line: 5, mend: expect.stringContaining(`cron: '${cron}'`) },
    });
  });
});

const aliasBomb = Array.from({ length: 12 }, (_, level) => {
  const items = Array.from({ length: 9 }, () => (level === 0 ? 'x' : `*a${level - 1}`));
  return `x-${level}: &a${level} [${items.join(', ')}]\n`;
}).join('');

test.each([
  ['a.yaml', '', 'a.yaml: The file is empty.'],
  ['a.yaml', '# only a comment\n', 'The file is empty.'],
  ['a.json', ' ', 'The file is empty.'],
  ['a.xml', '', 'The file is empty.'],
  ['a.yaml', yamlOf('a').replace('type: ', 'type:\u00a0'), 'no-break or full-width'],
  ['a.yaml', yamlOf('a').replace('type: ', 'type：'), 'no-break or full-width'],
  ['a.yaml', 'jobs:\n', 'a.yaml:1: There is no list under jobs.'],
  ['a.yaml', '- name: a\n', 'List the jobs under jobs.'],
  ['a.yaml', '\njob: []\n', "a.yaml:2: A schedule file has no section 'job'. Did you mean 'jobs'?"],
  ['a.yaml', `${yamlOf('a')}    type: cleanup\n`, 'a.yaml:6: This is not valid YAML: duplicated mapping key.'],
  ['a.yaml', `${yamlOf('a')}---\n${yamlOf('b')}`, 'several YAML documents'],
  ['a.yaml', 'jobs:\n\t- name: a', 'Indent with spaces.'],
  ['a.yaml', 'jobs: !!js/function x', 'unknown scalar tag'],
  ['a.yaml', `${aliasBomb}jobs: []`, 'expand beyond 64 MiB'],
  ['a.yaml', 'jobs: &a [*a]', 'nested more than 100'],
  ['a.yaml', `jobs: ${'['.repeat(50_000)}`, 'nested more than 100'],
  ['a.json', '['.repeat(50_000), 'nested more than 100'],
  ['a.xml', '<a>'.repeat(50_000), 'nested more than 100'],
  ['a.json', '{"jobs": [],\n"jobs": []}', "a.json:2: The key 'jobs' is there twice."],
  ['a.json', '{"jobs": [\n{"name": "a" "type": "b"}]}', 'a.json:2: This is not valid JSON: comma expected'],
  ['a.json', '{"jobs": [{"data": {"id": 12345678901234567890}}]}', 'too long to be kept exactly'],
  ['a.xml', '<!DOCTYPE a [<!ENTITY b "c">]><taskconfig>&b;</taskconfig>', 'defines XML entities'],
  ['a.xml', '<taskconfig>\n<task>', 'a.xml:2: This is not valid XML: unclosed tag'],
  ['a.xml', '<project/>', "The root element 'project' is not that of a schedule file."],
  ['a.xml', '<beans/>', 'has no <task:scheduled-tasks>'],
  ['a.xml', fixture('tasks.xml').replace('UTF-8', 'GBK'), "declares 'GBK', but is saved as UTF-8"],
  ['a.xml', fixture('tasks.xml').replace('UTF-8', 'EBCDIC'), "The encoding 'EBCDIC' is not known."],
  ['a.toml', 'jobs = []', 'Use .yaml, .yml, .json or .xml.'],
])('%s is refused (%#)', async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});

test('an oversized file is refused unread', async () => {
  const path = scratch()('a.yaml', '');
  truncateSync(path, 2 ** 30);
  await expect(checkScheduleFile(path)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});
