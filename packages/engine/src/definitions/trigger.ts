import * as v from 'valibot';
import { DEFAULT_MISFIRE_THRESHOLD, MISFIRE_POLICIES, type MisfirePolicy } from '#misfire';
import { CRON_DIALECTS, type Timing } from '#schedule';
import { checkName, type Duration, type Instant, parseMilliseconds } from '#values';
import { type Amendment, overlay } from './amendment.js';
import { encodeData, type Written } from './job-data.js';
import { description, duration, fields, flag, instant, oneOf, parseShape, text, wholeNumber } from './shape.js';

const OVERLAP_POLICIES = ['wait', 'skip', 'allow'] as const;
export type OverlapPolicy = (typeof OVERLAP_POLICIES)[number];

export const DEFAULT_PRIORITY = 5;
export const DEFAULT_MISFIRE: MisfirePolicy = 'fire-once';
export const DEFAULT_OVERLAP: OverlapPolicy = 'wait';

export interface TriggerSettings {
  description?: string;
  paused?: boolean;
  /** The name of a stored calendar. */
  calendar?: string;
  /** From 1 to 10. Among fires that are due, the higher goes first. */
  priority?: number;
  misfire?: MisfirePolicy;
  misfireThreshold?: Duration;
  /** What happens to a time that comes while the trigger's previous fire is unfinished. */
  overlap?: OverlapPolicy;
}

/** The part of a trigger that its record keeps as `definition`. */
export type TriggerSpec = Timing & TriggerSettings;

/** When to run a job. Its `data` is laid over the job's. */
export type Trigger<Data = object> = TriggerSpec & { name?: string; group?: string; data?: Data };

/** What is left out stays, and `null` puts a default back. */
export type TriggerChanges = { [Field in keyof TriggerSpec]?: TriggerSpec[Field] | null } & { data?: object | null };

const texts = v.array(text, 'Use a list of strings.');

export const triggerSchema = fields(
  {
    name: v.optional(text),
    group: v.optional(text),
    description: v.optional(description),
    at: v.optional(instant),
    cron: v.optional(text),
    dialect: v.optional(oneOf(CRON_DIALECTS)),
    every: v.optional(duration),
    between: v.optional(texts),
    on: v.optional(texts),
    fixedDelay: v.optional(duration),
    times: v.optional(wholeNumber(1, Number.MAX_SAFE_INTEGER)),
    zone: v.optional(text),
    startAt: v.optional(instant),
    startAfter: v.optional(duration),
    endAt: v.optional(instant),
    calendar: v.optional(text),
    onExcluded: v.optional(oneOf(['previous', 'next'])),
    jitter: v.optional(duration),
    priority: v.optional(wholeNumber(1, 10)),
    misfire: v.optional(oneOf(MISFIRE_POLICIES)),
    misfireThreshold: v.optional(duration),
    overlap: v.optional(oneOf(OVERLAP_POLICIES)),
    paused: v.optional(flag),
    data: v.optional(v.unknown()),
  },
  "{ cron: '0 9 * * *' }",
);

const SCHEDULE_KINDS = ['at', 'cron', 'every', 'fixedDelay'] as const;
const SCHEDULE_FIELDS = [...SCHEDULE_KINDS, 'dialect', 'between', 'on', 'times', 'startAfter'];

/** A trigger of a valid shape, detached from the caller's objects. Its schedule is checked when it is stored. */
export interface TriggerInput extends Written {
  name: string | undefined;
  group: string | undefined;
  spec: TriggerSpec;
}

function storable(value: Instant | undefined): number | string | undefined {
  return value instanceof Date ? value.getTime() : value;
}

export function readTrigger(trigger: unknown): TriggerInput {
  const { name, group, data, ...rest } = parseShape(triggerSchema, trigger, 'trigger');
  if (rest.at !== undefined) rest.at = storable(rest.at);
  if (rest.startAt !== undefined) rest.startAt = storable(rest.startAt);
  if (rest.endAt !== undefined) rest.endAt = storable(rest.endAt);
  const spec = rest as TriggerSpec;
  if (spec.calendar !== undefined) checkName(spec.calendar, 'calendar');
  thresholdOf(spec);
  return {
    name: name === undefined ? undefined : checkName(name, 'name'),
    group: group === undefined ? undefined : checkName(group, 'group'),
    spec,
    definition: JSON.stringify(spec),
    data: encodeData(data),
  };
}

export function readChangedTrigger(current: object, changes: Amendment): TriggerInput {
  const replacesSchedule = SCHEDULE_KINDS.some((kind) => (changes.fields[kind] ?? null) !== null);
  const kept = Object.entries(current).filter(([field]) => !(replacesSchedule && SCHEDULE_FIELDS.includes(field)));
  return readTrigger(overlay(Object.fromEntries(kept), changes));
}

/** A pause delays such a trigger's fire, where it would pass over a recurring one's. */
export function firesOnce({ at, times }: TriggerSpec): boolean {
  return at !== undefined || times === 1;
}

export function thresholdOf({ misfireThreshold }: TriggerSettings): number {
  return misfireThreshold === undefined
    ? DEFAULT_MISFIRE_THRESHOLD
    : parseMilliseconds(misfireThreshold, 'misfireThreshold');
}
