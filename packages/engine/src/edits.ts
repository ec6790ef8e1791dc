import * as v from 'valibot';
import { checkName, type KeyInput, parseKey, placedUnder, SchedulerError } from '#values';
import { readAmendment } from './definitions/amendment.js';
import { readCalendar } from './definitions/calendar.js';
import { encodeData } from './definitions/job-data.js';
import { readJob } from './definitions/job-detail.js';
import { fields, flag, oneOf, parseShape } from './definitions/shape.js';
import { keysByPosition, keysMadeUp } from './definitions/trigger-keys.js';
import { readTrigger, type TriggerInput } from './definitions/trigger.js';
import { type JobInfo, toJobInfos } from './reads/job-view.js';
import { readRunId } from './reads/lookups.js';
import { toTriggerInfos, type TriggerInfo } from './reads/trigger-view.js';
import {
  requireJob,
  type ResumeOptions,
  setEverythingPaused,
  setGroupPaused,
  setJobPaused,
  setTriggerPaused,
} from './rules/pausing.js';
import { removeGroup, removeJob, removeTrigger } from './rules/removing.js';
import { changeTrigger } from './rules/rescheduling.js';
import { addTriggers, scheduleJob, type Stored } from './rules/scheduling.js';
import { removeCalendar, storeCalendar } from './rules/storing-calendars.js';
import { changeJob, type IfExists } from './rules/storing-jobs.js';
import { requireTrigger } from './rules/trigger-keeping.js';
import { fireAgain, fireNow } from './rules/waiting-fires.js';
import type { Edit } from './runtime/writer.js';
import type { Changing, Transactional } from './scheduler.js';

/*
 * Each call that changes the store, as a function from its arguments to an edit. The arguments are checked and
 * copied here, at the time of the call. The rules run later, inside the transaction.
 */

type EditsFor<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...parameters: never[]) => Promise<infer Result>
    ? (...parameters: never[]) => Edit<Result>
    : never;
};

const MOST_TRIGGERS_IN_A_CALL = 1_000_000;

const addOptions = fields({ ifExists: v.optional(oneOf(['error', 'keep', 'replace']), 'error') });
const resumeOptions = fields({ catchUp: v.optional(flag) });

function readIfExists(options: unknown): IfExists {
  return options === undefined ? 'error' : parseShape(addOptions, options, 'options').ifExists;
}

function readTriggers(triggers: unknown): TriggerInput[] {
  if (!Array.isArray(triggers)) return [readTrigger(triggers)];
  if (triggers.length > MOST_TRIGGERS_IN_A_CALL) {
    throw new SchedulerError(`One call was given ${triggers.length} triggers.`, {
      code: 'LIMIT_EXCEEDED',
      mend: 'Add them a million at most at a time. A thousand at a time is as fast.',
    });
  }
  const inputs: TriggerInput[] = [];
  try {
    for (const trigger of triggers) inputs.push(readTrigger(trigger));
  } catch (error) {
    throw placedUnder(`triggers[${inputs.length}]`, error);
  }
  return inputs;
}

function schedule(job: unknown, triggerList: unknown, options?: unknown): Edit<Stored> {
  const input = readJob(job);
  const triggers = keysByPosition(input.key, readTriggers(triggerList));
  const ifExists = readIfExists(options);
  if (triggers.length === 0 && input.durable === false) {
    throw new SchedulerError('A job that is not durable needs a trigger, or it would be removed at once.', {
      code: 'INVALID_ARGUMENT',
      mend: 'Leave durable out, or give scheduleJob a trigger.',
      field: 'durable',
    });
  }
  return {
    jobs: [input.key],
    triggers,
    apply: (ledger, rules) => scheduleJob(ledger, rules, input, triggers, ifExists),
  };
}

export const transactionalEdits: EditsFor<Transactional> = {
  addJob: (job: unknown, options: unknown) => schedule(job, [], options),
  scheduleJob: schedule,

  addTrigger(jobKey: KeyInput, triggerList: unknown, options: unknown) {
    const job = parseKey(jobKey);
    const triggers = keysMadeUp(job, readTriggers(triggerList));
    const ifExists = readIfExists(options);
    return { parents: [job], triggers, apply: (ledger, rules) => addTriggers(ledger, rules, job, triggers, ifExists) };
  },

  addCalendar(name: string, input: unknown, options: unknown) {
    const [calendar, ifExists] = [readCalendar(input), readIfExists(options)];
    checkName(name, 'name');
    return {
      *apply(ledger) {
        return { outcome: yield* storeCalendar(ledger, name, calendar, ifExists) };
      },
    };
  },

  deleteJob(key: KeyInput) {
    const job = parseKey(key);
    return { jobs: [job], apply: (ledger) => removeJob(ledger, job) };
  },

  unscheduleJob(key: KeyInput) {
    const trigger = parseKey(key);
    // Its job is not known yet. It locks so little, and comes in such numbers, that it shares commits all the same.
    return { parents: [], apply: (ledger) => removeTrigger(ledger, trigger) };
  },

  deleteGroup(group: string) {
    checkName(group, 'group');
    return { apply: (ledger) => removeGroup(ledger, group) };
  },

  deleteCalendar(name: string) {
    checkName(name, 'name');
    return { apply: (ledger) => removeCalendar(ledger, name) };
  },

  triggerJob(key: KeyInput, input: unknown) {
    const [job, data] = [parseKey(key), encodeData(input)];
    return {
      parents: [job],
      *apply(ledger, rules) {
        return { fireId: yield* fireNow(ledger, rules, job, data) };
      },
    };
  },
};

function readResume(options: unknown): ResumeOptions {
  return parseShape(resumeOptions, options ?? {}, 'options');
}

function jobPause(key: KeyInput, paused: boolean, options?: ResumeOptions): Edit<void> {
  const job = parseKey(key);
  return { apply: (ledger) => setJobPaused(ledger, job, paused, options) };
}

function triggerPause(key: KeyInput, paused: boolean, options?: ResumeOptions): Edit<void> {
  const trigger = parseKey(key);
  return {
    *apply(ledger) {
      yield* setTriggerPaused(ledger, yield* requireTrigger(ledger, trigger), paused, options);
    },
  };
}

function groupPause(group: string, paused: boolean, options?: ResumeOptions): Edit<void> {
  checkName(group, 'group');
  return { apply: (ledger) => setGroupPaused(ledger, group, paused, options) };
}

function globalPause(paused: boolean, options?: ResumeOptions): Edit<void> {
  return { apply: (ledger) => setEverythingPaused(ledger, paused, options) };
}

export const changingEdits: EditsFor<Changing> = {
  updateJob(key: KeyInput, changes: unknown) {
    const [job, amendment] = [parseKey(key), readAmendment(changes)];
    return {
      *apply(ledger, { vetting }) {
        yield* changeJob(ledger, vetting, job, amendment);
        return (yield* toJobInfos(ledger, [yield* requireJob(ledger, job)]))[0] as JobInfo;
      },
    };
  },

  rescheduleJob(key: KeyInput, changes: unknown) {
    const [trigger, amendment] = [parseKey(key), readAmendment(changes)];
    return {
      *apply(ledger, rules) {
        yield* changeTrigger(ledger, rules, trigger, amendment);
        return (yield* toTriggerInfos(ledger, [yield* requireTrigger(ledger, trigger)]))[0] as TriggerInfo;
      },
    };
  },

  retryRun(runId: unknown) {
    const id = readRunId(runId);
    return {
      *apply(ledger, rules) {
        return { fireId: yield* fireAgain(ledger, rules, id) };
      },
    };
  },

  pauseJob: (key: KeyInput) => jobPause(key, true),
  pauseTrigger: (key: KeyInput) => triggerPause(key, true),
  pauseGroup: (group: string) => groupPause(group, true),
  pauseAll: () => globalPause(true),
  resumeJob: (key: KeyInput, options: unknown) => jobPause(key, false, readResume(options)),
  resumeTrigger: (key: KeyInput, options: unknown) => triggerPause(key, false, readResume(options)),
  resumeGroup: (group: string, options: unknown) => groupPause(group, false, readResume(options)),
  resumeAll: (options: unknown) => globalPause(false, readResume(options)),
};
