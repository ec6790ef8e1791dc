import { pino } from 'pino';
import { createScheduler, type Declaration, memoryStore, type Scheduler, type SyncResult } from '#engine';
import { lineOfField } from './contents.js';
import type { Problem } from './problems.js';
import type { ScheduleFile } from './schedule-file.js';

export interface Synced extends Omit<SyncResult, 'invalid'> {
  /** In the order of their lines. */
  problems: Problem[];
}

/** Hands a file to `sync`, and turns the fields of its refusals into lines. */
export async function syncFile(scheduler: Pick<Scheduler, 'sync'>, file: ScheduleFile, owner: string): Promise<Synced> {
  const { jobs, calendars, keep } = file;
  const { invalid, ...result } = await scheduler.sync({ jobs, calendars } as Declaration, {
    owner,
    skipInvalid: true,
    keep: keep === 'all' ? keep : { jobs: keep },
  });
  const standIns = new Set(jobs.flatMap((job, index) => (job === undefined ? `jobs[${index}]` : [])));
  const refusals = invalid.filter(({ field = '' }) => !standIns.has(field));
  const lines = refusals.length > 0 ? file.lines() : new Map<string, number>();
  const findings = refusals.map(({ field, code, problem, mend }) => {
    return { severity: 'error', line: lineOfField(lines, field), code, problem, mend } as const;
  });
  const problems = [...file.findings, ...findings].map((finding) => ({ file: file.path, ...finding }));
  return { ...result, problems: problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
}

/** A scheduler in memory that is never started, to see what a real one would make of a file. */
export function trialScheduler(jobs: object = {}, zone?: string): Promise<Scheduler> {
  return createScheduler({ store: memoryStore(), jobs, zone, logger: pino({ enabled: false }) } as never);
}

export function standInTypes(types: readonly string[] = []): object {
  return Object.fromEntries(types.map((type) => [type, () => undefined]));
}
