import * as v from 'valibot';
import { type Key, type KeyInput, parseKey, splitKey } from '#values';
import { parseShape } from '../definitions/shape.js';
import { USER_TRIGGERS } from '../rules/pending-fire.js';
import type { Snapshot } from '../rules/snapshot.js';
import { type Procedure, wait } from '../store/procedure.js';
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
const MOST_RUNS = 10;

const jobList = v.pipe(v.array(v.unknown(), 'Use a list of job keys.'), v.maxLength(1000, 'Ask for 1,000 at most.'));

/** One entry for each key, in the order given. */
export function* getActivity(snapshot: Snapshot, jobs: readonly KeyInput[]): Procedure<JobActivity[]> {
  const { store } = snapshot;
  const keys = parseShape(jobList, jobs, 'list of jobs').map((job) => parseKey(job as KeyInput));
  const activity: JobActivity[] = [];
  for (const job of keys) {
    const query = { jobs: [job], keys: USER_TRIGGERS, limit: MOST_TRIGGERS + 1 };
    const triggers = yield* wait(store.findTriggers(query, 'none'));
    activity.push({
      job: splitKey(job),
      triggers: yield* toTriggerInfos(snapshot, triggers.slice(0, MOST_TRIGGERS)),
      moreTriggers: triggers.length > MOST_TRIGGERS,
      runs: (yield* wait(store.findRuns({ job, limit: MOST_RUNS }))).map(toRun),
    });
  }
  return activity;
}
