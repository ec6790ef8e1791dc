import { parseKey, type KeyInput } from '#values';
import { isEntry } from './contents.js';
import type { ScheduleFile } from './schedule-file.js';
import { standInTypes, syncFile, trialScheduler } from './sync-file.js';

/*
 * Half of a JSON or XML file does not parse, but half of a YAML file often does. These are the signs of one.
 */

/** A file that ends in YAML's end marker is known to be whole. */
function isClosed({ format, text }: ScheduleFile): boolean {
  return format !== 'yaml' || text.trimEnd().endsWith('\n...');
}

/** The number of triggers of each job that has a key. */
export function jobsIn({ jobs }: ScheduleFile): Map<string, number> {
  const counts = new Map<string, number>();
  for (const job of jobs.filter(isEntry)) {
    try {
      counts.set(parseKey(job as KeyInput), Array.isArray(job.triggers) ? job.triggers.length : 0);
    } catch {
      // `sync` reports it.
    }
  }
  return counts;
}

/** A file that is cut inside a job usually ends in a bad one, and there is no telling which jobs came after it. */
export async function endsInBadJob(file: ScheduleFile, types: readonly string[]): Promise<boolean> {
  if (isClosed(file) || file.jobs.length === 0) return false;
  const trial = await trialScheduler(standInTypes(types));
  try {
    const last = { ...file, jobs: file.jobs.slice(-1), calendars: {}, findings: [], lines: () => new Map() };
    const { problems } = await syncFile(trial, last, 'trial');
    // The trial has no calendars, and a time that has passed is no fault in a stored trigger.
    return problems.some(({ code }) => code !== 'NOT_FOUND' && code !== 'NEVER_FIRES');
  } finally {
    await trial.shutdown();
  }
}

/**
 * Compares a save with the one before. It is `cut` if no edit would leave it so, and `doubtful` if it could as well be
 * someone deleting its last lines, which only time can tell.
 */
export function judgeSave(before: ScheduleFile, now: ScheduleFile): 'whole' | 'doubtful' | 'cut' {
  if (isClosed(now) || now.text === before.text) return 'whole';
  const [had, has] = [jobsIn(before), jobsIn(now)];
  const losesJobs = [...had.keys()].some((job) => !has.has(job));
  if (!before.text.startsWith(now.text)) {
    const losesTriggers = [...has].some(([job, count]) => count < (had.get(job) ?? 0));
    if (!losesJobs && !losesTriggers) return 'whole';
    return isClosed(before) || (before.text.endsWith('\n') && !now.text.endsWith('\n') && losesLastJob(had, has))
      ? 'cut'
      : 'doubtful';
  }
  const last = now.jobs.length - 1;
  const endsInsideJob = JSON.stringify(now.jobs[last]) !== JSON.stringify(before.jobs[last]);
  const endsInsideLine = !now.text.endsWith('\n') && before.text[now.text.length] !== '\n';
  return isClosed(before) || endsInsideLine || (losesJobs && endsInsideJob) ? 'cut' : 'doubtful';
}

function losesLastJob(had: Map<string, number>, has: Map<string, number>): boolean {
  return !has.has([...had.keys()].at(-1) ?? '');
}
