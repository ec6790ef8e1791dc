import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

export interface Place {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** A program that should end by itself fails once it has taken this many milliseconds. */
  timeout?: number;
}

/** Gives the command's output, or throws with it. */
export function run(place: Place, command: string, ...parameters: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, parameters, { ...place, encoding: 'utf8' });
  if (status === 0 && !error) return stdout;
  throw new Error(`${[command, ...parameters].join(' ')} failed in ${place.cwd}.\n${stdout}${stderr}`, {
    cause: error,
  });
}

/** One of the repository's development tools. */
export function tool(name: string): string {
  return join(ROOT, 'node_modules/.bin', name);
}

export function step<T>(title: string, work: () => T): T {
  const start = performance.now();
  const result = work();
  console.log(`ok  ${title} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  return result;
}
