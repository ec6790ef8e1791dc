import * as v from 'valibot';
import type { Calendar } from '#schedule';
import { checkName, groupRange, type KeyId, type KeyInput, parseKey } from '#values';
import { tryDecode } from '../definitions/job-data.js';
import { fields, oneOf, parseShape, text } from '../definitions/shape.js';
import { allNodes, isAlive, leaseClock, nodeName } from '../rules/node-records.js';
import { USER_TRIGGERS } from '../rules/pending-fire.js';
import { calendars, type Snapshot } from '../rules/snapshot.js';
import type { KeyRange, TriggerQuery } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import { RUN_STATUSES, type RunStatus, type TriggerRecord } from '../store/records.js';
import { searchJobs } from './job-search.js';
import { type JobInfo, toJobInfos } from './job-view.js';
import { type Page, pageFields, type PageQuery, readCursor, storedKey, toPage } from './paging.js';
import { type Run, toRun } from './run-view.js';
import { pausedSince } from './status.js';
import { stateOf, toTriggerInfos, TRIGGER_STATES, type TriggerInfo, type TriggerState } from './trigger-view.js';
import { findUnfinished, type Stretch } from './unfinished.js';

export interface JobFilter extends PageQuery {
  group?: string;
  type?: string;
  state?: 'active' | 'paused';
  /**
   * Text in the key, type or description, in any case. With a closing `*` it is the exact start of the name, which is
   * found at once among millions. A call looks at 5,000 jobs at most, so a short or empty page may have a cursor.
   */
  search?: string;
}

export interface TriggerFilter extends PageQuery {
  job?: KeyInput;
  /** The trigger's own group. */
  group?: string;
  type?: string;
  state?: TriggerState;
  calendar?: string;
}

export interface RunFilter extends PageQuery {
  job?: KeyInput;
  /** The job's group. */
  group?: string;
  type?: string;
  status?: RunStatus;
}

export interface NodeFilter extends PageQuery {
  type?: string;
}

export interface NodeInfo {
  /** Its `nodeId`. */
  id: string;
  /** A `silent` node has let its lease run out, and its runs are about to be taken over. */
  state: 'started' | 'standby' | 'silent';
  types: string[];
  concurrency: number;
  startedAt: Date;
  seenAt: Date;
}

export interface CalendarInfo extends Calendar {
  name: string;
}

function name(field: string): v.OptionalSchema<v.GenericSchema<string>, undefined> {
  return v.optional(
    v.pipe(
      text,
      v.transform((input) => checkName(input, field)),
    ),
  );
}

const job = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((key): KeyId => parseKey(key as KeyInput)),
  ),
);
const [group, type] = [name('group'), name('type')];

const jobFilter = fields({
  group,
  type,
  state: v.optional(oneOf(['active', 'paused'])),
  search: name('search'),
  ...pageFields,
});
const triggerFilter = fields({
  job,
  group,
  type,
  state: v.optional(oneOf(TRIGGER_STATES)),
  calendar: name('calendar'),
  ...pageFields,
});
const runFilter = fields({ job, group, type, status: v.optional(oneOf(RUN_STATUSES)), ...pageFields });
const nodeFilter = fields({ type, ...pageFields });

export function* listJobs(snapshot: Snapshot, filter: JobFilter = {}): Procedure<Page<JobInfo>> {
  const { group, type, state, search, limit, cursor } = parseShape(jobFilter, filter, 'filter');
  const everythingPaused = state !== undefined && (yield* pausedSince(snapshot)) !== null;
  if (everythingPaused && state === 'active') return { items: [], cursor: undefined };
  const range = group === undefined ? { above: '' } : groupRange(group);
  const keys = { ...range, above: readCursor(cursor, storedKey) ?? range.above };
  const paused = state === undefined || everythingPaused ? undefined : state === 'paused';
  const query = { keys, type, paused, limit };
  const page =
    search === undefined
      ? toPage(yield* wait(snapshot.store.findJobs({ ...query, limit: limit + 1 }, 'none')), limit, (last) => last.key)
      : yield* searchJobs(snapshot.store, query, search);
  return { ...page, items: yield* toJobInfos(snapshot, page.items) };
}

export function* listTriggers(snapshot: Snapshot, filter: TriggerFilter = {}): Procedure<Page<TriggerInfo>> {
  const { job, group, type, state, calendar, limit, cursor } = parseShape(triggerFilter, filter, 'filter');
  const everythingPaused = state !== undefined && state !== 'error' && (yield* pausedSince(snapshot)) !== null;
  if (everythingPaused && state !== 'paused') return { items: [], cursor: undefined };
  const keys = group === undefined ? USER_TRIGGERS : groupRange(group);
  const query = { keys, job, type, calendar, limit: limit + 1 };

  const found: TriggerRecord[] = [];
  let after = readCursor(cursor, v.object({ job: storedKey, key: storedKey }));
  do {
    const { triggers, last } = yield* state === 'running'
      ? stretchOfUnfinished(snapshot, { ...query, after })
      : stretchOfStored(snapshot, { ...query, after, state: everythingPaused ? undefined : state });
    for (const trigger of triggers) if (!state || stateOf(trigger, everythingPaused) === state) found.push(trigger);
    after = last;
  } while (after && found.length <= limit);
  const page = toPage(found, limit, (last) => ({ job: last.job, key: last.key }));
  return { ...page, items: yield* toTriggerInfos(snapshot, page.items) };
}

type StretchQuery = Omit<TriggerQuery, 'jobs'> & { keys: KeyRange; job: KeyId | undefined };

function* stretchOfStored({ store }: Snapshot, { job, ...query }: StretchQuery): Procedure<Stretch> {
  const triggers = yield* wait(store.findTriggers({ ...query, jobs: job === undefined ? undefined : [job] }));
  return { triggers, last: triggers.length === query.limit ? triggers.at(-1) : undefined };
}

function* stretchOfUnfinished(snapshot: Snapshot, query: StretchQuery): Procedure<Stretch> {
  const { keys, job, type, calendar, after, limit } = query;
  const { triggers, last } = yield* findUnfinished(
    snapshot.store,
    { ...keys, above: after?.key ?? keys.above },
    job,
    limit,
  );
  yield* snapshot.jobs.load(type === undefined ? [] : triggers.map((trigger) => trigger.job), 'none');
  const passes = (trigger: TriggerRecord): boolean =>
    (type === undefined || snapshot.jobs.get(trigger.job)?.type === type) &&
    (calendar ?? trigger.calendar) === trigger.calendar;
  return { triggers: triggers.filter(passes), last };
}

/** Newest first. */
export function* listRuns(snapshot: Snapshot, filter: RunFilter = {}): Procedure<Page<Run>> {
  const { limit, cursor, ...query } = parseShape(runFilter, filter, 'filter');
  const after = readCursor(cursor, v.pipe(v.number(), v.safeInteger()));
  const page = toPage(
    yield* wait(snapshot.store.findRuns({ ...query, after, limit: limit + 1 })),
    limit,
    (last) => last.id,
  );
  return { ...page, items: page.items.map(toRun) };
}

export function* listNodes(snapshot: Snapshot, filter: NodeFilter = {}): Procedure<Page<NodeInfo>> {
  const { type, limit, cursor } = parseShape(nodeFilter, filter, 'filter');
  const now = yield* leaseClock(snapshot);
  const nodes = (yield* allNodes(snapshot)).filter((node) => type === undefined || node.types.includes(type));
  const after = readCursor(cursor, storedKey) ?? '';
  const following = nodes.filter((node) => node.id > after).sort((a, b) => (a.id < b.id ? -1 : 1));
  const page = toPage(following, limit, (last) => last.id);
  const items = page.items.map((node): NodeInfo => ({
    id: nodeName(node.id),
    state: node.state !== 'stopped' && isAlive(node, now) ? node.state : 'silent',
    types: node.types,
    concurrency: node.concurrency,
    startedAt: new Date(node.startedAt),
    seenAt: new Date(node.seenAt),
  }));
  return { ...page, items };
}

export function* listCalendars(snapshot: Snapshot, query: PageQuery = {}): Procedure<Page<CalendarInfo>> {
  const { limit, cursor } = parseShape(fields(pageFields), query, 'filter');
  const keys = { ...calendars.range, above: calendars.key(readCursor(cursor, storedKey) ?? '') };
  const page = toPage(yield* wait(snapshot.store.findEntries(keys, limit + 1)), limit, (last) =>
    calendars.nameOf(last),
  );
  return {
    ...page,
    items: page.items.map((entry) => ({ name: calendars.nameOf(entry), exclude: [], ...tryDecode(entry.value) })),
  };
}
