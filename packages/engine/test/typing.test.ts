import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const root = join(import.meta.dirname, '../../..');
const DIRECTIVE = '// @ts-expect-error ';

// The type check shows that the programs in typing/ are refused. This shows that they are refused for the right reason.
test('the compiler names what is wrong with each refused program', () => {
  // Beside the workspace's node_modules, so that the copies find the same packages.
  const cache = join(root, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'typing-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(import.meta.dirname, 'typing'), folder, { recursive: true });

  const files = ['refused-in-client.ts', 'refused-in-worker.ts'];
  const expected = files.flatMap((file) => {
    const source = readFileSync(join(folder, file), 'utf8');
    writeFileSync(join(folder, file), source.replaceAll(DIRECTIVE, '// '));
    return [...source.split('\n').entries()]
      .filter(([, line]) => line.startsWith(DIRECTIVE))
      .map(([index, line]) => ({ place: `${file}(${index + 2},`, words: line.slice(DIRECTIVE.length) }));
  });
  const config = { extends: join(root, 'packages/tsconfig.json'), include: files };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');

  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], { cwd: folder, encoding: 'utf8' });
  const messages = stdout.split(/\n(?! )/);
  expect(expected).not.toHaveLength(0);
  for (const { place, words } of expected) {
    expect.soft(messages.filter((message) => message.startsWith(place)).join('\n'), place).toContain(words);
  }
});
