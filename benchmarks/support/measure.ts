import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type Figures, percentile, type PlacedTrial, type Trial } from '../trial/trial.js';
import { isInstalled, settleDatabase, Skipped, withFreshStore } from './servers.js';

export const inBenchmarks = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const JARS = ['quartz2', 'slf4j-api', 'slf4j-nop', 'HikariCP', 'c3p0', 'postgresql'].map(
  (name) => `/usr/share/java/${name}.jar`,
);

function quartzCommand({ workload, count, tuned, address }: PlacedTrial): string[] {
  if (!isInstalled('javac') || !JARS.every((jar) => existsSync(jar))) throw new Skipped('Java Quartz is not installed');
  const url = address.replace('postgres://postgres@', 'jdbc:postgresql://');
  const classPath = [inBenchmarks('.build'), ...JARS].join(':');
  execFileSync('javac', ['-cp', classPath, '-d', inBenchmarks('.build'), inBenchmarks('peers/QuartzBench.java')]);
  return ['java', '-Xms1g', '-Xmx2g', '-cp', classPath, 'QuartzBench', workload, String(count), String(tuned), url];
}

/** Escapement and plainjob share this Node and its better-sqlite3. The others need a newer one. */
function nodeFor({ library }: Trial): string {
  if (library !== 'escapement' && !existsSync(inBenchmarks(`peers/node_modules/${library}`)))
    throw new Skipped('it is not installed');
  if (library === 'escapement' || library === 'plainjob' || parseInt(process.versions.node) >= 22)
    return process.execPath;
  const newer = inBenchmarks('peers/.node/bin/node');
  if (!existsSync(newer)) throw new Skipped('it needs Node 22');
  return newer;
}

async function inChildProcess(trial: PlacedTrial): Promise<Figures> {
  const [program = '', ...args] =
    trial.library === 'quartz'
      ? quartzCommand(trial)
      : [nodeFor(trial), inBenchmarks('.build/main.js'), JSON.stringify(trial)];
  const { stdout } = await promisify(execFile)(program, args, { maxBuffer: Infinity });
  return JSON.parse(stdout) as Figures;
}

function runOnce(trial: Trial): Promise<Figures> {
  return withFreshStore(trial.store, async (address) => {
    if (trial.phase === 'measure') {
      await inChildProcess({ ...trial, address, phase: 'fill' });
      if (trial.store === 'postgres') await settleDatabase(address);
    }
    return inChildProcess({ ...trial, address });
  });
}

/** The medians of a trial's figures, or why there are none. */
export type Outcome = Figures | string;

function reasonFor(error: unknown): string {
  if (error instanceof Skipped) return `skipped: ${error.message}`;
  const { stderr = String(error) } = error as { stderr?: string };
  return `failed: ${/(?:Error|Exception): (.*)/.exec(stderr)?.[1] ?? stderr.trim()}`;
}

/** The trials take turns, so that a slow spell of the machine falls on all of them. */
export async function measure(trials: readonly Trial[], rounds: number): Promise<Outcome[]> {
  const results = trials.map((): Figures[] | string => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, trial] of trials.entries()) {
      const sofar = results[index];
      if (!Array.isArray(sofar)) continue;
      results[index] = await runOnce(trial).then((figures) => [...sofar, figures], reasonFor);
    }
  }
  return results.map((runs) => {
    if (typeof runs === 'string') return runs;
    const median = (name: string): number =>
      percentile(
        runs.map((run) => run[name] ?? NaN),
        0.5,
      );
    return Object.fromEntries(Object.keys(runs[0] ?? {}).map((name) => [name, median(name)])) as Figures;
  });
}
