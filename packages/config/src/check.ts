import type { JobInfo, Page, TriggerInfo } from '#engine';
import { parseKey } from '#values';
import { jobsIn } from './cut-short.js';
import type { Problem } from './problems.js';
import { type ReadOptions, readScheduleFile, type ScheduleFile } from './schedule-file.js';
import { standInTypes, syncFile, trialScheduler } from './sync-file.js';

export interface CheckOptions extends ReadOptions {
  /** The scheduler's `jobs`. Unlike `types`, they let each job's data be checked against its type's schema. */
  jobs?: object | undefined;
  /** For triggers that name no zone. The host's by default. */
  zone?: string | undefined;
}

export interface CheckedJob extends JobInfo {
  triggers: TriggerInfo[];
}

export interface Checked {
  format: ScheduleFile['format'];
  /** The good jobs as a new store would hold them, in the order of the file. */
  jobs: CheckedJob[];
  problems: Problem[];
}

async function everyPage<Item>(
  list: (query: { limit: number; cursor?: string }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit: 10_000, cursor });
    items.push(...page.items);
    ({ cursor } = page);
  } while (cursor !== undefined);
  return items;
}

export async function readAndCheck(path: string | URL, options: CheckOptions): Promise<[ScheduleFile, Checked]> {
  const types = options.jobs ?? standInTypes(options.types);
  const file = await readScheduleFile(path, { ...options, types: Object.keys(types) });
  const trial = await trialScheduler(types, options.zone);
  try {
    const { problems } = await syncFile(trial, file, 'check');
    const stored = new Map<string, CheckedJob>();
    for (const job of await everyPage((query) => trial.listJobs(query))) {
      stored.set(parseKey(job), { ...job, owner: undefined, triggers: [] });
    }
    for (const trigger of await everyPage((query) => trial.listTriggers(query))) {
      stored.get(parseKey(trigger.job))?.triggers.push({ ...trigger, owner: undefined });
    }
    const jobs = [...jobsIn(file).keys()].flatMap((key) => stored.get(key) ?? []);
    return [file, { format: file.format, jobs, problems }];
  } finally {
    await trial.shutdown();
  }
}

/** Tells what applying a file to an empty store would do. It needs no store, and runs nothing. */
export async function checkScheduleFile(path: string | URL, options: CheckOptions = {}): Promise<Checked> {
  return (await readAndCheck(path, options))[1];
}
