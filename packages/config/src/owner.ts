import { readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { quote } from '#values';
import { Fault, inFile } from './problems.js';

async function packageNameIn(directory: string): Promise<string | undefined> {
  const manifest = await readFile(join(directory, 'package.json'), 'utf8').catch(() => '');
  try {
    const { name } = JSON.parse(manifest.trim()) as { name?: unknown };
    return typeof name === 'string' ? name : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The file's path within its package, as in `file:shop/config/jobs.yaml`, or outside any package its bare name. That
 * tells files apart, and stays the same from one release directory to the next. Links are not followed, because
 * Kubernetes points them somewhere new at each update.
 */
export async function defaultOwner(file: string): Promise<string> {
  const path = resolve(file);
  for (let directory = dirname(path); directory !== dirname(directory); directory = dirname(directory)) {
    const name = await packageNameIn(directory);
    if (name !== undefined) return `file:${name}/${relative(directory, path).replaceAll(sep, '/')}`;
  }
  return `file:${basename(path)}`;
}

interface Claim {
  path: string;
  jobs: ReadonlySet<string>;
}

const claimsByScheduler = new WeakMap<object, Map<string, Claim>>();

/** A file in another place that has no job in common with its owner's last one is not a new version of that. */
export function claimOwner(scheduler: object, owner: string, file: string, jobs: ReadonlySet<string>): void {
  const claims = claimsByScheduler.get(scheduler) ?? new Map<string, Claim>();
  const last = claims.get(owner);
  const path = resolve(file);
  if (last && last.path !== path && last.jobs.size > 0 && ![...jobs].some((job) => last.jobs.has(job))) {
    const problem = `The file has the same owner as ${last.path}, ${quote(owner)}, and would remove its jobs.`;
    throw inFile(file, new Fault(undefined, problem, 'Give one of them another name, or an owner.', 'ALREADY_EXISTS'));
  }
  claimsByScheduler.set(scheduler, claims.set(owner, { path, jobs }));
}
