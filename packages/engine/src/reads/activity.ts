import * as v from 'valibot';
import { type Key, type KeyId, type KeyInput, parseKey, splitKey } from '#values';
import { parseShape } from '../definitions/shape.js';
import { USER_TRIGGERS } from '../rules/pending-fire.js';
import type { Snapshot } from '../rules/snapshot.js';
import type { StoreReader } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import { type Run, toRun } from './run-view.js';
import { toTriggerInfos, type TriggerInfo } from './trigger-view.js';

/** What a list shows beside a job. */
export interface JobActivity {
  job: Key;
  /** Its first five by key. */
  triggers: TriggerInfo[];
  moreTriggers: boolean;
  /** Its latest ten, newest first. */
  runs: Run[];
}

const MOST_TRIGGERS = 5;
const ENOUGH_TO_TELL = MOST_TRIGGERS + 1;
const MOST_RUNS = 10;

const jobList = v.pipe(v.array(v.unknown(), 'Use a list of job keys.'), v.maxLength(1000, 'Ask for 1,000 at most.'));

/** Most jobs have a trigger or two, and one query finds them all. Those that it did not reach are asked for singly. */
function* firstTriggers(store: StoreReader, jobs: readonly KeyId[]): Procedure<Map<KeyId, TriggerRecord[]>> {
  const find = (of: readonly KeyId[]): Procedure<TriggerRecord[]> =>
    wait(store.findTriggers({ jobs: of, keys: USER_TRIGGERS, limit: of.length * ENOUGH_TO_TELL }));
  const found = jobs.length === 0 ? [] : yield* find(jobs);
  const isWhole = found.length < jobs.length * ENOUGH_TO_TELL;
  const byJob = new Map<KeyId, TriggerRecord[]>();
  for (const job of jobs) {
    const own = found.filter((trigger) => trigger.job === job);
    const wasReached = isWhole || own.length >= ENOUGH_TO_TELL || (own.length > 0 && job !== found.at(-1)?.job);
    byJob.set(job, wasReached ? own : yield* find([job]));
  }
  return byJob;
}

/** One entry for each key, in the order given. */
export function* getActivity(snapshot: Snapshot, jobs: readonly KeyInput[]): Procedure<JobActivity[]> {
  const { store } = snapshot;
  const keys = parseShape(jobList, jobs, 'list of jobs').map((job) => parseKey(job as KeyInput));
  const triggersByJob = yield* firstTriggers(store, [...new Set(keys)]);
  const activity: JobActivity[] = [];
  for (const job of keys) {
    const triggers = triggersByJob.get(job) ?? [];
    activity.push({
      job: splitKey(job),
      triggers: yield* toTriggerInfos(snapshot, triggers.slice(0, MOST_TRIGGERS)),
      moreTriggers: triggers.length > MOST_TRIGGERS,
      runs: (yield* wait(store.findRuns({ job, limit: MOST_RUNS }))).map(toRun),
    });
  }
  return activity;
}
