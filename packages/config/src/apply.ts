import { type Logger, pino } from 'pino';
import * as v from 'valibot';
import { fields, parseShape, type Scheduler } from '#engine';
import { endsInBadJob, jobsIn } from './cut-short.js';
import { claimOwner, defaultOwner } from './owner.js';
import { formatProblem } from './problems.js';
import { type ReadOptions, readScheduleFile, type ScheduleFile } from './schedule-file.js';
import { type Synced, syncFile } from './sync-file.js';

/** The part of a scheduler that a file needs, whatever its job types are. */
export interface SyncTarget extends Pick<Scheduler, 'getStatus' | 'on'> {
  sync(declaration: never, options: never): ReturnType<Scheduler['sync']>;
}

export interface ApplyOptions extends ReadOptions {
  /** Overrides the file's own `owner`, and the one made from its path. */
  owner?: string | undefined;
  /** Is told of each problem. By default they go to standard output, as the scheduler's warnings do. */
  logger?: Logger | undefined;
}

export interface Applied extends Synced {
  owner: string;
}

export const applyOptions = fields({
  owner: v.optional(v.string('Use a string.')),
  types: v.optional(v.array(v.string('Use a string.'), 'Use a list of job type names.')),
  properties: v.optional(v.record(v.string(), v.string('Use a string.'), 'Use values by name.')),
  logger: v.optional(v.unknown()),
});

const syncTarget = v.custom(
  (input) => v.is(v.object({ sync: v.function() }), input),
  'Pass what `await createScheduler(…)` gives, and then the path.',
);

export function defaultLogger(): Logger {
  return pino({ name: 'escapement', level: 'warn' });
}

async function typesOf(scheduler: SyncTarget): Promise<string[]> {
  return (await scheduler.getStatus()).jobTypes.map(({ name }) => name);
}

export async function readFor(scheduler: SyncTarget, path: string | URL, options: ReadOptions): Promise<ScheduleFile> {
  parseShape(syncTarget, scheduler, 'scheduler');
  return readScheduleFile(path, { ...options, types: options.types ?? (await typesOf(scheduler)) });
}

export async function applyRead(scheduler: SyncTarget, file: ScheduleFile, options: ApplyOptions): Promise<Applied> {
  const chosen = options.owner ?? file.owner;
  const owner = chosen ?? (await defaultOwner(file.path));
  if (chosen === undefined) claimOwner(scheduler, owner, file.path, new Set(jobsIn(file).keys()));
  const keep = (await endsInBadJob(file, await typesOf(scheduler))) ? 'all' : file.keep;
  const synced = await syncFile(scheduler, { ...file, keep }, owner);

  const log = options.logger ?? defaultLogger();
  for (const problem of synced.problems) {
    const { file: path, line, code } = problem;
    log[problem.severity === 'error' ? 'error' : 'warn']({ file: path, line, code }, formatProblem(problem));
  }
  if (keep === 'all' && synced.problems.some(({ severity }) => severity === 'error')) {
    log.warn({ file: file.path }, 'Until the file is mended, nothing is removed: it is not certain which jobs it has.');
  }
  const [added, changed, removed] = [synced.added.length, synced.changed.length, synced.removed.length];
  log.info({ file: file.path, owner, added, changed, removed }, 'The schedule file was applied.');
  return { owner, ...synced };
}

/**
 * Applies the good entries of a file in one commit, and reports the bad ones, whose stored versions stay.
 * A file that cannot be used at all rejects with a `ScheduleFileError`, and changes nothing.
 */
export async function applyScheduleFile(
  scheduler: SyncTarget,
  path: string | URL,
  options: ApplyOptions = {},
): Promise<Applied> {
  parseShape(applyOptions, options, 'options');
  return applyRead(scheduler, await readFor(scheduler, path, options), options);
}
