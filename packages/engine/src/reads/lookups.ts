import type { Calendar } from '#schedule';
import { checkName, type KeyInput, parseKey } from '#values';
import { parseShape, wholeNumber } from '../definitions/shape.js';
import { calendars, type Snapshot } from '../rules/snapshot.js';
import { type Procedure, wait } from '../store/procedure.js';
import { type JobInfo, toJobInfos } from './job-view.js';
import { type Run, toRun } from './run-view.js';
import { toTriggerInfos, type TriggerInfo } from './trigger-view.js';

export function readRunId(runId: unknown): number {
  return parseShape(wholeNumber(1, Number.MAX_SAFE_INTEGER), runId, 'run id');
}

export function* getJob(snapshot: Snapshot, key: KeyInput): Procedure<JobInfo | undefined> {
  const job = yield* snapshot.jobs.read(parseKey(key), 'none');
  return job && (yield* toJobInfos(snapshot, [job]))[0];
}

export function* getTrigger(snapshot: Snapshot, key: KeyInput): Procedure<TriggerInfo | undefined> {
  const trigger = yield* snapshot.triggers.read(parseKey(key), 'none');
  return trigger && (yield* toTriggerInfos(snapshot, [trigger]))[0];
}

export function* getCalendar(snapshot: Snapshot, name: string): Procedure<Calendar | undefined> {
  const entry = yield* snapshot.entries.read(calendars.key(checkName(name, 'name')), 'none');
  return entry && calendars.parse(entry);
}

export function* getRun(snapshot: Snapshot, runId: number): Procedure<Run | undefined> {
  const [run] = yield* wait(snapshot.store.findRuns({ ids: [readRunId(runId)], limit: 1 }));
  return run && toRun(run);
}
