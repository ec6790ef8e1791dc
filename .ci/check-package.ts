// Installs the package in empty folders, as users do, and uses it there.
//   --quick     only the tarball, on this Node.js
//   --node 24   another release line than the newest LTS; it comes from conda-forge, through micromamba
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { compileStrictly, loadEntries, runExample } from './support/installed.js';
import { condaRuntime, keepAddon, type Runtime, thisRuntime } from './support/runtimes.js';
import { type Place, ROOT, run, step, tool } from './support/shell.js';

const NEWEST_LTS = '26';
// The first that lets a CommonJS module import an ES module.
const OLDEST_TYPESCRIPT = 'typescript@5.8';

const { values: flags } = parseArgs({
  options: { quick: { type: 'boolean', default: false }, node: { type: 'string', default: NEWEST_LTS } },
});
const scratch = mkdtempSync(join(tmpdir(), 'escapement-package-'));
const source = join(scratch, 'source');

/** The working tree without what git ignores, so that nothing left over in dist/ can hide a fault. */
function copySource(): string {
  const files = run({ cwd: ROOT }, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name !== '' && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(source, file));
  }
  const identity = ['-c', 'user.name=check', '-c', 'user.email=check@example.invalid', '-c', 'commit.gpgSign=false'];
  for (const command of [['init'], ['add', '.'], [...identity, 'commit', '--message', 'Copy']]) {
    run({ cwd: source }, 'git', ...command);
  }
  return `git+${pathToFileURL(source).href}`;
}

function pack({ env }: Runtime): string {
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  const output = run({ cwd: source, env }, 'npm', 'pack', '--pack-destination', scratch);
  return join(scratch, output.trim().split('\n').at(-1) ?? '');
}

function checkInstall(runtime: Runtime, origin: string, spec: string): void {
  const { version, env } = runtime;
  const cwd = join(scratch, `${origin}-${version}`);
  const place: Place = { cwd, env, timeout: 120_000 };
  const title = (text: string): string => `${origin}, Node.js ${version}: ${text}`;
  const tools = flags.quick ? ['@types/node@20'] : ['@types/node@20', OLDEST_TYPESCRIPT];
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');

  step(title('installs'), () => run({ cwd, env }, 'npm', 'install', spec, ...tools));
  keepAddon(runtime, cwd);
  const tsc = flags.quick || origin === 'tarball' ? tool('tsc') : 'node_modules/.bin/tsc';
  step(title('a strict program compiles'), () => compileStrictly(place, tsc));
  step(title('the entry points load, by import and by require'), () => loadEntries(place));
  step(title('the example and the command run, and load only what they use'), () => runExample(place));
}

try {
  const here = thisRuntime();
  const gitUrl = copySource();
  const tarball = step('npm pack', () => pack(here));
  const place = { cwd: scratch, env: here.env };
  step('publint', () => run(place, tool('publint'), 'run', tarball, '--strict'));
  if (!flags.quick) {
    // There is no CommonJS build: `require` loads the ES modules, which the installs below try for real.
    step('are the types wrong', () => run(place, tool('attw'), tarball, '--profile', 'esm-only'));
  }
  for (const runtime of flags.quick ? [here] : [here, condaRuntime(flags.node)]) {
    checkInstall(runtime, 'tarball', tarball);
    if (!flags.quick) checkInstall(runtime, 'git', gitUrl);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
