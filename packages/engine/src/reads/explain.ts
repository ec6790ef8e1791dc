import { compileTimetable, describeTrigger } from '#schedule';
import { DAY, formatKey, groupOf, type Key, type KeyInput, parseKey, quote, SECOND, splitKey } from '#values';
import { DEFAULT_OVERLAP } from '../definitions/trigger.js';
import { liveNodes, nodeName, type NodeRecord } from '../rules/node-records.js';
import { CARRIERS, USER_TRIGGERS, userKey } from '../rules/pending-fire.js';
import { EVERYTHING, globalPauses, notFound, type Snapshot } from '../rules/snapshot.js';
import { TriggerDraft } from '../rules/trigger-draft.js';
import type { KeyRange } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { JobRecord, RunRecord } from '../store/records.js';
import { toDate } from './run-view.js';
import { nextTimeOf } from './trigger-view.js';

/** In the order in which they are given: what stops the job altogether comes first. */
const REASON_CODES = [
  'all-paused',
  'group-paused',
  'job-paused',
  'no-node',
  'nodes-on-standby',
  'trigger-error',
  'concurrency',
  'overlap',
  'running',
  'retry',
  'overdue',
  'scheduled',
  'calendar',
  'trigger-paused',
  'no-trigger',
  'clock-jumped',
  'more-triggers',
] as const;

export interface Reason {
  code: (typeof REASON_CODES)[number];
  message: string;
  trigger?: Key;
  runId?: number;
}

/** Why a job is or is not running. */
export interface Explanation {
  job: Key;
  /** The messages of `reasons`, one to a line. */
  summary: string;
  reasons: Reason[];
  nextFireAt: Date | null;
}

const MOST_EXPLAINED = 20;

const iso = (time: number): string => new Date(time).toISOString();

function pauseReasons(snapshot: Snapshot, job: JobRecord): Reason[] {
  const { since } = snapshot.globalPause();
  const reasons: Reason[] = [];
  if (since !== null)
    reasons.push({ code: 'all-paused', message: `Everything has been paused since ${iso(since)}, by pauseAll.` });
  if (job.groupPaused)
    reasons.push({ code: 'group-paused', message: `Its group ${quote(groupOf(job.key))} is paused.` });
  if (job.paused) reasons.push({ code: 'job-paused', message: 'The job is paused.' });
  return reasons;
}

function nodeReasons(nodes: readonly NodeRecord[], job: JobRecord, now: number): Reason[] {
  const able = nodes.filter((node) => node.types.includes(job.type));
  const reasons: Reason[] = able.flatMap(({ id, clockJump }) => {
    if (!clockJump || Math.abs(now - clockJump.at) > DAY) return [];
    const size = `${Math.round(Math.abs(clockJump.milliseconds) / SECOND)} s ${clockJump.milliseconds > 0 ? 'forward' : 'back'}`;
    return {
      code: 'clock-jumped',
      message: `The clock of the node ${quote(nodeName(id))} jumped ${size}, to ${iso(clockJump.at)}.`,
    };
  });
  if (able.length === 0) {
    const hint = nodes.length === 0 ? ' No scheduler is running on this store.' : '';
    reasons.push({ code: 'no-node', message: `No live node has its job type ${quote(job.type)}.${hint}` });
  } else if (able.every((node) => node.state === 'standby')) {
    reasons.push({
      code: 'nodes-on-standby',
      message: `Every node that has its job type ${quote(job.type)} is on standby.`,
    });
  }
  return reasons;
}

function runReasons(job: JobRecord, running: readonly RunRecord[], count: number): Reason[] {
  const reasons = running.map(({ id, node, startedAt, attempt }): Reason => {
    const message = `Run ${id} (attempt ${attempt}) has been running on ${quote(nodeName(node))} since ${iso(startedAt)}.`;
    return { code: 'running', message, runId: id };
  });
  if (job.concurrency === null || count < job.concurrency) return reasons;
  const ids = running.map((run) => run.id).join(', ');
  return [
    ...reasons,
    {
      code: 'concurrency',
      message: `It is at its concurrency of ${job.concurrency}, so other fires wait on run ${ids}.`,
    },
  ];
}

function waitingFireReasons({ key, nextAt, notes: { fire, fault } }: TriggerDraft): Reason[] {
  const trigger = splitKey(userKey(key));
  if (fault !== undefined)
    return [{ code: 'trigger-error', trigger, message: `A waiting fire was set aside. ${fault}` }];
  if (!fire || nextAt === null) return [];
  return [
    { code: 'retry', trigger, message: `Attempt ${fire.attempt} at the fire ${fire.fireId} is due at ${iso(nextAt)}.` },
  ];
}

/** Says so if the schedule's next time is one that the calendar excludes. */
function exclusion(snapshot: Snapshot, draft: TriggerDraft): string | undefined {
  if (draft.calendar === null) return undefined;
  const { next } = compileTimetable({ ...draft.spec, onExcluded: undefined }, draft.origin);
  const time = next(Math.max(draft.doneUntil, snapshot.now - 1));
  const reason = time === undefined ? undefined : snapshot.calendar(draft.calendar, draft.zone).reasonFor(time);
  if (time === undefined || reason === undefined) return undefined;
  const fate = draft.spec.onExcluded ? `moves to the ${draft.spec.onExcluded} open day` : 'is dropped';
  return `is excluded at ${iso(time)} by the calendar ${quote(draft.calendar)} (${reason}), so that fire ${fate}`;
}

function triggerReasons(
  snapshot: Snapshot,
  draft: TriggerDraft,
  running: readonly RunRecord[],
  held: boolean,
): Reason[] {
  const reasons: Reason[] = [];
  const say = (code: Reason['code'], words: string, runId?: number): void => {
    reasons.push({
      code,
      trigger: splitKey(draft.key),
      message: `The trigger ${quote(formatKey(draft.key))} ${words}`,
      ...(runId && { runId }),
    });
  };
  try {
    if (draft.notes.fault !== undefined) say('trigger-error', `was set aside. ${draft.notes.fault}`);
    if (draft.notes.paused) say('trigger-paused', 'is paused.');
    if (held || reasons.length > 0) return reasons;

    const next = nextTimeOf(snapshot, draft);
    const excluded = exclusion(snapshot, draft);
    const blocked = draft.unfinished > 0 && (draft.spec.overlap ?? DEFAULT_OVERLAP) !== 'allow';
    if (excluded) say('calendar', `${excluded}.`);
    if (blocked && (next === null ? draft.spec.fixedDelay !== undefined : next <= snapshot.now)) {
      const runId = running.find((run) => userKey(run.trigger) === draft.key)?.id;
      say(
        'overlap',
        `is waiting on ${runId === undefined ? 'the retry of its last fire' : `run ${runId}`} before it fires again.`,
        runId,
      );
    } else if (next !== null && (draft.record.dueAt ?? next) <= snapshot.now && next <= snapshot.now) {
      say('overdue', `has been due since ${iso(next)}, and fires as soon as a node has a free slot for it.`);
    } else if (next !== null) {
      say(
        'scheduled',
        `fires next at ${iso(next)}. ${describeTrigger({ ...draft.spec, zone: draft.zone })}.`.replace(/\.\.$/, '.'),
      );
    } else if (draft.spent && !excluded) {
      say('calendar', `has no time left that the calendar ${quote(draft.calendar)} allows.`);
    }
  } catch (error) {
    say('trigger-error', `cannot be read. ${(error as Error).message}`);
  }
  return reasons;
}

export function* explain(snapshot: Snapshot, jobKey: KeyInput): Procedure<Explanation> {
  const { store } = snapshot;
  const key = parseKey(jobKey);
  const job = yield* snapshot.jobs.read(key, 'none');
  if (!job) throw notFound('job', key);
  function* triggersIn(keys: KeyRange): Procedure<TriggerDraft[]> {
    const found = yield* wait(store.findTriggers({ jobs: [key], keys, limit: MOST_EXPLAINED + 1 }));
    yield* snapshot.loadCalendarsOf(found);
    return found.map((trigger) => new TriggerDraft(trigger));
  }
  const triggers = yield* triggersIn(USER_TRIGGERS);
  const carriers = yield* triggersIn(CARRIERS);
  const running = yield* wait(
    store.findRuns({ job: key, status: 'running', oldestFirst: true, limit: MOST_EXPLAINED }),
  );
  const runningCount = (yield* wait(store.countRunning([key]))).get(key) ?? 0;
  yield* snapshot.entries.load([globalPauses.key(EVERYTHING)], 'none');

  const pauses = pauseReasons(snapshot, job);
  const explained = triggers.slice(0, MOST_EXPLAINED);
  const reasons = [
    ...pauses,
    ...nodeReasons(yield* liveNodes(snapshot), job, snapshot.now),
    ...runReasons(job, running, runningCount),
    ...carriers.flatMap(waitingFireReasons),
    ...explained.flatMap((draft) => triggerReasons(snapshot, draft, running, pauses.length > 0)),
  ];
  if (triggers.length === 0)
    reasons.push({ code: 'no-trigger', message: 'It has no trigger, so it runs only through triggerJob.' });
  if (triggers.length > MOST_EXPLAINED) {
    reasons.push({
      code: 'more-triggers',
      message: `Only its first ${MOST_EXPLAINED} triggers by key are explained here.`,
    });
  }
  reasons.sort((a, b) => REASON_CODES.indexOf(a.code) - REASON_CODES.indexOf(b.code));

  const timed = new Set(
    reasons.flatMap(({ code, trigger }) =>
      ['scheduled', 'overdue', 'overlap'].includes(code) && trigger ? parseKey(trigger) : [],
    ),
  );
  const times = explained.flatMap((draft) => (timed.has(draft.key) ? (nextTimeOf(snapshot, draft) ?? []) : []));
  const summary = reasons.map(({ message }) => message).join('\n');
  return { job: splitKey(key), summary, reasons, nextFireAt: toDate(times.length > 0 ? Math.min(...times) : null) };
}
