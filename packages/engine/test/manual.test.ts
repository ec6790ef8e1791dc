import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createScheduler, memoryStore } from 'escapement';
import { jobDetailSchema } from '../src/definitions/job-detail.js';
import { triggerSchema } from '../src/definitions/trigger.js';
import { LOG_LINES } from '../src/events/log-lines.js';

const root = join(import.meta.dirname, '../../..');
const read = (path: string): string => readFileSync(join(root, path), 'utf8');

const reference = read('docs/api.md');
const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
const manual = pages.map((name) => read(`docs/${name}`)).join('\n');

/** Only what is set as code counts, since a name such as `Run` or `start` is also a word. */
function missingFrom(text: string, names: readonly string[]): string[] {
  expect(names).not.toHaveLength(0);
  const code = text.match(/```[^]*?```|`[^`]+`/g) ?? [];
  const named = new Set(code.flatMap((span) => [span.slice(1, -1), ...span.split(/\W+/)]));
  return names.filter((name) => !named.has(name));
}

/** From the source, because types do not exist at run time. */
function exportsOf(path: string): string[] {
  const source = read(path);
  const listed = [...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(
    ([, list = '']) => list.match(/\w+(?=\s*(?:,|$))/g) ?? [],
  );
  const declared = source.match(/(?<=^export (?:async function|function|interface|type|class|const) )\w+/gm) ?? [];
  const passedOn = [...source.matchAll(/^export \* from '(.+)\.js'/gm)].flatMap(([, module]) =>
    exportsOf(join(path, '..', `${module}.ts`)),
  );
  return [...listed, ...declared, ...passedOn];
}

const { exports } = JSON.parse(read('package.json')) as { exports: Record<string, string> };

test.each(Object.entries(exports).filter(([, file]) => file.endsWith('.js')))(
  'the manual names every export of %s',
  (_entry, file) => {
    expect(missingFrom(manual, exportsOf(file.replace(/^\.\/dist(.*)\.js$/, 'packages$1.ts')))).toEqual([]);
  },
);

test('the reference names every method of a scheduler, and every field of a job and a trigger', async () => {
  await using scheduler = await createScheduler({ store: memoryStore() });
  const names = [scheduler, jobDetailSchema.entries, triggerSchema.entries].flatMap((members) => Object.keys(members));
  expect(missingFrom(reference, names)).toEqual([]);
});

test('the reference names every event', () => {
  expect(missingFrom(reference, Object.keys(LOG_LINES))).toEqual([]);
});

test('the reference names every error code', () => {
  const codes = read('packages/values/src/errors.ts').match(/(?<=\| ')[A-Z_]+(?=')/g) ?? [];
  expect(missingFrom(reference, codes)).toEqual([]);
});
