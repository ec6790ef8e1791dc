import { existsSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { ROOT, run } from './shell.js';

const CACHE = join(ROOT, 'node_modules/.cache/check-package');
const PREBUILDS = join(CACHE, 'prebuilds');
const ADDON = 'build/Release/better_sqlite3.node';

/** A Node.js, and the environment in which `node` and `npm` mean that one. */
export interface Runtime {
  version: string;
  env: NodeJS.ProcessEnv;
}

function runtimeIn(bin: string, settings: NodeJS.ProcessEnv = {}): Runtime {
  // What the package manager that runs this script has set is not what a user's shell has.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    npm_config_better_sqlite3_local_prebuilds: PREBUILDS,
    npm_config_prefer_offline: 'true',
    ...settings,
  };
  return { version: run({ cwd: ROOT, env }, 'node', '--version').trim(), env };
}

/**
 * better-sqlite3 takes minutes to compile where it cannot download a binary. Its installer looks in PREBUILDS first,
 * so the addon that `project` has is put there, and no version is compiled twice for one Node.js.
 */
export function keepAddon({ env }: Runtime, project: string): void {
  const require = createRequire(join(project, 'package.json'));
  const { version } = require('better-sqlite3/package.json') as { version: string };
  const cwd = dirname(require.resolve('better-sqlite3/package.json'));
  const abi = run({ cwd, env }, 'node', '--print', 'process.versions.modules').trim();
  const archive = join(PREBUILDS, `better-sqlite3-v${version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`);
  mkdirSync(PREBUILDS, { recursive: true });
  if (!existsSync(archive)) run({ cwd }, 'tar', '--hard-dereference', '-czf', archive, ADDON);
}

export function thisRuntime(): Runtime {
  const runtime = runtimeIn(dirname(process.execPath));
  keepAddon(runtime, ROOT);
  return runtime;
}

export function condaRuntime(major: string): Runtime {
  const prefix = join(CACHE, `node-${major}`);
  if (!existsSync(join(prefix, 'bin/node'))) {
    run({ cwd: ROOT }, 'micromamba', 'create', '--yes', '--prefix', prefix, '-c', 'conda-forge', `nodejs=${major}`);
  }
  // Unoptimised, SQLite compiles several times faster, and no speed is measured here.
  return runtimeIn(join(prefix, 'bin'), { npm_config_nodedir: prefix, CFLAGS: '-O0', CXXFLAGS: '-O0' });
}
