import * as v from 'valibot';
import { calendarSchema, jobDetailSchema, RUN_STATUSES, TRIGGER_STATES, triggerSchema } from '#engine';

/* What the API answers, for the OpenAPI document. The tests hold every answer that they get against these. */

const text = v.string();
const flag = v.boolean();
const count = v.pipe(v.number(), v.integer());
const instant = v.pipe(v.string(), v.isoTimestamp());
const data = v.record(text, v.unknown());
const key = v.object({ name: text, group: text });
const provenance = { owner: v.optional(text), edited: flag };
const outcome = v.picklist(['created', 'replaced', 'kept', 'unchanged']);
const pauses = v.array(v.picklist(['job', 'group', 'all']));

export const list = (item: v.GenericSchema): v.GenericSchema => v.object({ items: v.array(item) });
export const page = (item: v.GenericSchema): v.GenericSchema =>
  v.object({ items: v.array(item), cursor: v.optional(text) });

export const trigger = v.object({
  ...triggerSchema.entries,
  ...key.entries,
  ...provenance,
  job: key,
  data,
  schedule: text,
  state: v.picklist(TRIGGER_STATES),
  nextFireAt: v.nullable(instant),
  previousFireAt: v.nullable(instant),
  error: v.optional(text),
});

const runError = v.object({
  name: text,
  message: text,
  code: v.optional(text),
  stack: v.optional(text),
  cause: v.optional(data),
});

export const run = v.object({
  id: count,
  fireId: text,
  job: key,
  type: text,
  trigger: key,
  node: text,
  attempt: count,
  status: v.picklist(RUN_STATUSES),
  scheduledAt: instant,
  startedAt: instant,
  finishedAt: v.nullable(instant),
  result: v.optional(v.unknown()),
  error: v.optional(runError),
  retryAt: v.nullable(instant),
  retryable: flag,
  missed: count,
  missedUntil: v.nullable(instant),
  missedCapped: flag,
});

export const job = v.object({
  ...jobDetailSchema.entries,
  ...key.entries,
  ...provenance,
  data,
  savedData: data,
  pausedBy: pauses,
});

const firstTriggers = { triggers: v.array(trigger), moreTriggers: flag };
export const jobWithTriggers = v.object({ ...job.entries, ...firstTriggers });
export const listedJob = v.object({
  ...job.entries,
  ...v.partial(v.object({ ...firstTriggers, runs: v.array(v.pick(run, ['id', 'status', 'startedAt'])) })).entries,
});

export const stored = v.object({
  outcome,
  job: key,
  triggers: v.array(v.object({ key, outcome, nextFireAt: v.nullable(instant) })),
  nextFireAt: v.nullable(instant),
});

export const explanation = v.object({
  job: key,
  summary: text,
  reasons: v.array(v.object({ code: text, message: text, trigger: v.optional(key), runId: v.optional(count) })),
  nextFireAt: v.nullable(instant),
});

export const fire = v.object({ fireId: text });
export const interruption = v.object({ interrupted: flag });
export const group = v.object({ name: text, paused: flag });
export const calendar = v.object({ name: text, ...calendarSchema.entries });
export const storedCalendar = v.object({ outcome });
export const jobType = v.object({ name: text, nodes: v.array(text) });
export const preview = v.object({ description: text, zone: text, times: v.array(instant) });
export const upcoming = v.object({ job: key, trigger: key, attempt: count, dueAt: instant, later: v.array(instant) });
export const runCount = v.object({
  from: instant,
  until: instant,
  counts: v.object(v.entriesFromList(RUN_STATUSES, count)),
});
export const status = v.object({ now: instant, zone: text, pausedSince: v.nullable(instant), readOnly: flag });
export const document = data;

export const node = v.object({
  id: text,
  state: v.picklist(['started', 'standby', 'silent']),
  types: v.array(text),
  concurrency: count,
  startedAt: instant,
  seenAt: instant,
});

export const health = v.object({
  healthy: flag,
  reason: v.optional(text),
  state: text,
  node: text,
  running: count,
  lastPassAt: v.nullable(instant),
});

export const problem = v.object({ title: text, status: count, detail: text, code: text, field: v.optional(text) });
