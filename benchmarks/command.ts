// How soon `escapement list` answers on a large store, and how soon a large file is applied.
//   npm run build && npx tsx benchmarks/command.ts [TRIGGERS] [JOBS_IN_THE_FILE]
import { strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createScheduler } from 'escapement';
import { applyScheduleFile } from 'escapement/config';
import { sqliteStore } from 'escapement/sqlite';
import { dump } from 'js-yaml';

const [TRIGGERS = 1_000_000, FILE_JOBS = 10_000] = process.argv.slice(2).map(Number);
const TRIGGERS_OF_A_JOB = 10;
const COMMAND_ROUNDS = 11;
const FILE_ROUNDS = 3;
const MAIN = fileURLToPath(new URL('../dist/cli/src/main.js', import.meta.url));

const folder = mkdtempSync(join(tmpdir(), 'escapement-bench-'));
const jobs = { report: () => undefined };
const cronOf = (index: number): string => `0 ${index % 60} ${index % 23} ? * MON-FRI`;

function report(what: string, times: number[], target?: number): void {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  const goal = target === undefined ? '' : `, target ${target}`;
  console.log(`${what.padEnd(48)} median ${sorted[sorted.length >> 1]} ms (${sorted[0]} to ${sorted.at(-1)}${goal})`);
}

async function fill(path: string): Promise<void> {
  const scheduler = await createScheduler({ store: sqliteStore(path), jobs });
  const count = Math.ceil(TRIGGERS / TRIGGERS_OF_A_JOB);
  for (let first = 0; first < count; first += 500) {
    const batch = Array.from({ length: Math.min(500, count - first) }, (_, offset) => {
      const index = first + offset;
      const triggers = Array.from({ length: TRIGGERS_OF_A_JOB }, (_, each) => ({ cron: cronOf(index + each) }));
      return scheduler.scheduleJob({ name: `job-${index}`, group: `team-${index % 10}`, type: 'report' }, triggers);
    });
    await Promise.all(batch);
  }
  await scheduler.shutdown();
}

/** From the start of the process to its end. */
function timeProcess(parameters: string[], expected: string): number[] {
  return Array.from({ length: COMMAND_ROUNDS }, () => {
    const start = performance.now();
    const output = execFileSync(process.execPath, parameters, { encoding: 'utf8', stdio: 'pipe' });
    const took = performance.now() - start;
    strictEqual(output.includes(expected), true);
    return took;
  });
}

async function measureList(): Promise<void> {
  const path = join(folder, 'large.db');
  await fill(path);
  console.log(`SQLite, ${TRIGGERS.toLocaleString('en-US')} triggers`);
  report('node, doing nothing', timeProcess(['--eval', ''], ''));
  for (const command of ['list', 'list triggers', 'list --group team-7']) {
    report(`escapement ${command}`, timeProcess([MAIN, ...command.split(' '), '--store', path], 'scheduled'), 300);
  }
}

function files(): Record<string, string> {
  const entries = Array.from({ length: FILE_JOBS }, (_, index) => ({
    name: `job-${index}`,
    type: 'report',
    data: { tenant: index },
    triggers: [{ cron: cronOf(index), zone: 'Asia/Shanghai' }],
  }));
  const tasks = entries.map(
    ({ name }, index) =>
      `<task><name>${name}</name><activity>true</activity><scanPeriod>${cronOf(index)}</scanPeriod><className>com.shop.report</className></task>\n`,
  );
  return {
    'jobs.yaml': dump({ jobs: entries }),
    'jobs.json': JSON.stringify({ jobs: entries }, undefined, 2),
    'jobs.xml': `<taskconfig>\n${tasks.join('')}</taskconfig>`,
  };
}

/** From reading the file to the commit. The first round of the first format is on cold code. */
async function measureFile(name: string, text: string): Promise<void> {
  const path = join(folder, name);
  writeFileSync(path, text);
  const times = { 'to an empty store': [] as number[], 'again, unchanged': [] as number[] };
  for (let round = 0; round < FILE_ROUNDS; round++) {
    await using scheduler = await createScheduler({ store: sqliteStore(`${path}.${round}.db`), jobs });
    for (const [index, taken] of Object.values(times).entries()) {
      const start = performance.now();
      const { added, problems } = await applyScheduleFile(scheduler, path);
      taken.push(performance.now() - start);
      strictEqual(problems.length, 0);
      strictEqual(added.length, index === 0 ? 2 * FILE_JOBS : 0);
    }
  }
  for (const [what, taken] of Object.entries(times)) report(`${name}, ${what}`, taken, 2000);
}

try {
  console.log(`SQLite, a file of ${FILE_JOBS.toLocaleString('en-US')} jobs`);
  for (const [name, text] of Object.entries(files())) await measureFile(name, text);
  await measureList();
} finally {
  rmSync(folder, { recursive: true });
}
