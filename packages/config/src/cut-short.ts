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

type Verdict = 'whole' | 'doubtful' | 'cut';

function isSameJob(left: unknown, right: unknown): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}

/** The save is the first part of the one before. */
function judgeBeginning(before: ScheduleFile, now: ScheduleFile): Verdict {
  const last = now.jobs.length - 1;
  const endsInsideJob = now.jobs.length < before.jobs.length && !isSameJob(now.jobs[last], before.jobs[last]);
  const endsInsideLine = !now.text.endsWith('\n') && before.text[now.text.length] !== '\n';
  return isClosed(before) || endsInsideLine || endsInsideJob ? 'cut' : 'doubtful';
}

function judgeEdit(before: ScheduleFile, now: ScheduleFile): Verdict {
  const [had, has] = [jobsIn(before), jobsIn(now)];
  const lostLineEnd = before.text.endsWith('\n') && !now.text.endsWith('\n');
  const losesEntries = [...had].some(([job, triggers]) => (has.get(job) ?? -1) < triggers);
  if (!losesEntries) return lostLineEnd ? 'doubtful' : 'whole';
  if (isClosed(before)) return 'cut';
  if (isSameJob(now.jobs.at(-1), before.jobs.at(-1))) return 'whole';
  return lostLineEnd && !has.has([...had.keys()].at(-1) ?? '') ? 'cut' : 'doubtful';
}

/**
 * Compares a save with the one before. It is `cut` if an edit would hardly leave it so, and `doubtful` if it could as
 * well be someone deleting its last lines, which only time can tell.
 */
export function judgeSave(before: ScheduleFile, now: ScheduleFile): Verdict {
  if (isClosed(now) || now.text === before.text) return 'whole';
  return before.text.startsWith(now.text) ? judgeBeginning(before, now) : judgeEdit(before, now);
}
