import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const root = join(import.meta.dirname, '../../..');

const compilerOptions = {
  module: 'nodenext',
  target: 'es2023',
  types: ['node'],
  strict: true,
  skipLibCheck: true,
  isolatedModules: true,
  experimentalDecorators: true,
  emitDecoratorMetadata: true,
};

function makeProject(): string {
  const folder = mkdtempSync(join(tmpdir(), 'escapement-nest-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/escapement'), 'junction');
  for (const name of ['@nestjs', '@types', 'reflect-metadata']) {
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  return folder;
}

test('a CommonJS application on the built package runs its jobs, drains on SIGTERM, and goes on after a restart', () => {
  const cwd = makeProject();
  const node = (script: string) => spawnSync(process.execPath, [script], { cwd, encoding: 'utf8', timeout: 20_000 });
  expect(node(join(root, 'node_modules/typescript/bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
  expect(readFileSync(join(cwd, 'main.js'), 'utf8')).toContain('require("escapement/nestjs")');

  for (const first of ['collected', 'collected again']) {
    const { stdout, stderr, error } = node('main.js');
    const lines = stdout.split('\n').filter((line) => /^[a-z]/.test(line));
    expect({ stderr, error }).toEqual({ stderr: '', error: undefined });
    expect(lines[0]).toBe(first);
    expect(lines.slice(-3)).toEqual(['invoice 7 began as order-7', 'invoice ended', 'database closed']);
  }
});
