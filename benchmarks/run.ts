// pnpm bench [SUITE…] [--store NAME…] [--rounds N] [--chart FILE]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import * as alone from './suites/alone.js';
import { drain, lateness, recurring, scheduling, shapes, type SuiteOptions } from './suites/versus.js';
import { inBenchmarks } from './support/measure.js';
import { stopServers } from './support/servers.js';
import type { StoreName } from './trial/trial.js';

type Suite = (options: SuiteOptions) => Promise<void> | void;

function script(name: string): Suite {
  return () => {
    console.log();
    const { status } = spawnSync(process.execPath, [...process.execArgv, inBenchmarks(`${name}.ts`)], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  };
}

const BESIDE_PEERS: Record<string, Suite> = { drain, shapes, recurring, lateness, scheduling };
const SUITES: Record<string, Suite> = {
  ...BESIDE_PEERS,
  ...alone,
  ...Object.fromEntries(['next-fire', 'notice', 'command', 'admin'].map((name) => [name, script(name)])),
};
const STORES: StoreName[] = ['sqlite', 'postgres', 'memory'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    store: { type: 'string', multiple: true, default: STORES },
    rounds: { type: 'string', default: '3' },
    chart: { type: 'string' },
  },
});
const names = positionals.includes('all')
  ? Object.keys(SUITES)
  : positionals.length > 0
    ? positionals
    : Object.keys(BESIDE_PEERS);
const options = { stores: values.store as StoreName[], rounds: Number(values.rounds), chart: values.chart };
if (
  !names.every((name) => name in SUITES) ||
  !options.stores.every((store) => STORES.includes(store)) ||
  !(options.rounds >= 1)
) {
  console.error(`Suites: all, ${Object.keys(SUITES).join(', ')}. Stores: ${STORES.join(', ')}. Rounds: 1 or more.`);
  process.exit(2);
}

if (!existsSync(inBenchmarks('peers/node_modules')))
  spawnSync('npm', ['install'], { cwd: inBenchmarks('peers'), stdio: 'inherit' });
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Medians of ${options.rounds} rounds.`);
try {
  for (const name of names) await SUITES[name]?.(options);
} finally {
  await stopServers();
}
