import { DateTime } from 'luxon';
import type { MisfirePolicy } from '#engine';
import { DEFAULT_GROUP, type Key, SECOND, suggest } from '#values';
import type { Entry } from '../contents.js';
import type { Element } from './element.js';
import { Fields } from './fields.js';
import { elapsed, type JobList, type Translated } from './job-list.js';
import { readDataMap } from './quartz-data.js';

const COMMON_FIELDS = [
  'name',
  'group',
  'description',
  'job-name',
  'job-group',
  'priority',
  'calendar-name',
  'job-data-map',
  'volatility',
  'start-time',
  'start-time-seconds-in-future',
  'end-time',
  'misfire-instruction',
] as const;

const OWN_FIELDS = {
  simple: ['repeat-count', 'repeat-interval'],
  cron: ['cron-expression', 'time-zone'],
  'calendar-interval': ['repeat-interval', 'repeat-interval-unit', 'time-zone'],
} as const;

type Kind = keyof typeof OWN_FIELDS;
export type TriggerFields = Fields<(typeof COMMON_FIELDS)[number] | (typeof OWN_FIELDS)[Kind][number]>;

/** `date-interval` is what 1.8 calls a calendar interval. */
export const TRIGGER_KINDS = [...Object.keys(OWN_FIELDS), 'date-interval'];

const UNITS = ['MILLISECOND', 'SECOND', 'MINUTE', 'HOUR', 'DAY', 'WEEK', 'MONTH', 'YEAR'];
const HAS_OFFSET = /T.*[Z+-]/i;

type Instructions = Record<string, MisfirePolicy>;

const ON_A_CALENDAR: Instructions = { SMART_POLICY: 'fire-once', FIRE_ONCE_NOW: 'fire-once', DO_NOTHING: 'skip' };

function simpleInstructions(repeats: number): Instructions {
  const restart = (policy: MisfirePolicy): MisfirePolicy => (repeats === 0 ? 'fire-once' : policy);
  return {
    SMART_POLICY: repeats === -1 ? 'skip' : restart('restart-keep-count'),
    FIRE_NOW: restart('restart-drop-missed'),
    RESCHEDULE_NOW_WITH_EXISTING_REPEAT_COUNT: restart('restart-keep-count'),
    RESCHEDULE_NOW_WITH_REMAINING_REPEAT_COUNT: restart('restart-drop-missed'),
    RESCHEDULE_NEXT_WITH_EXISTING_COUNT: 'skip',
    RESCHEDULE_NEXT_WITH_REMAINING_COUNT: 'skip',
  };
}

function misfireOf(trigger: TriggerFields, ofItsKind: Instructions): MisfirePolicy | undefined {
  const instructions: Instructions = { ...ofItsKind, IGNORE_MISFIRE_POLICY: 'fire-all' };
  const written = trigger.text('misfire-instruction') ?? 'SMART_POLICY';
  const name = written.toUpperCase().replace('MISFIRE_INSTRUCTION_', '');
  const policy = instructions[name] ?? trigger.refuse('misfire-instruction', suggest(name, Object.keys(instructions)));
  return policy === 'fire-once' ? undefined : policy;
}

/** Quartz never fires an interval at its end time, whereas `endAt` is inclusive. */
function justBefore(end: string | undefined): string | undefined {
  if (end === undefined) return undefined;
  const time = DateTime.fromISO(end.replace(' ', 'T'), { zone: 'UTC', setZone: true });
  return time.minus(1).toISO({ includeOffset: HAS_OFFSET.test(end.replace(' ', 'T')) }) ?? end;
}

/** Java's `GMT+8` is IANA's `Etc/GMT-8`. */
function zoneOf(trigger: TriggerFields): string | undefined {
  const zone = trigger.text('time-zone');
  const [, sign, hours] = /^GMT([+-])(\d\d?)(?::?00)?$/.exec(zone ?? '') ?? [];
  return hours === undefined ? zone : `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}`;
}

function simpleSchedule(trigger: TriggerFields, { startAt, startAfter, endAt }: Entry): Entry {
  const repeats = trigger.integer('repeat-count', -1) ?? 0;
  const interval = trigger.integer('repeat-interval', repeats === 0 ? 0 : 1);
  const misfire = misfireOf(trigger, simpleInstructions(repeats));
  if (repeats === 0 && startAt !== undefined) return { at: startAt, endAt, misfire };
  if (repeats !== 0) trigger.required('repeat-interval');
  const times = repeats === -1 ? undefined : repeats + 1;
  return { every: elapsed(interval || SECOND), times, startAt, startAfter, endAt, misfire };
}

function calendarInterval(trigger: TriggerFields): string {
  trigger.required('repeat-interval');
  const count = trigger.integer('repeat-interval', 1);
  const unit = trigger.required('repeat-interval-unit').toUpperCase();
  if (!UNITS.includes(unit)) trigger.refuse('repeat-interval-unit', suggest(unit, UNITS));
  return `${count} ${unit.toLowerCase()}${count === 1 ? '' : 's'}`;
}

function scheduleOf(kind: Kind, trigger: TriggerFields): Entry {
  const seconds = trigger.integer('start-time-seconds-in-future', 0);
  const end = trigger.text('end-time');
  const bounds = {
    startAt: seconds === undefined ? trigger.text('start-time') : undefined,
    startAfter: seconds ? elapsed(seconds * SECOND) : undefined,
    endAt: kind === 'cron' ? end : justBefore(end),
  };
  if (kind === 'simple') return simpleSchedule(trigger, bounds);
  const rhythm =
    kind === 'cron'
      ? { cron: trigger.required('cron-expression'), dialect: 'quartz' }
      : { every: calendarInterval(trigger) };
  return { ...rhythm, zone: zoneOf(trigger), ...bounds, misfire: misfireOf(trigger, ON_A_CALENDAR) };
}

function priorityOf(trigger: TriggerFields, list: JobList): number | undefined {
  const priority = trigger.integer('priority', -Infinity);
  if (priority === undefined) return undefined;
  const nearest = Math.min(10, Math.max(1, priority));
  if (nearest !== priority) {
    list.warn(trigger.line('priority'), `The priority ${priority} is read as ${nearest}.`, 'Use 1 to 10.');
  }
  return nearest;
}

export function reportVolatility(fields: Pick<Fields<'volatility'>, 'flag' | 'line'>, list: JobList): void {
  if (!fields.flag('volatility')) return;
  list.warn(fields.line('volatility'), 'Nothing is volatile here: this entry outlives a restart.', 'Remove the flag.');
}

function reportLocalTimes(trigger: TriggerFields, list: JobList): void {
  for (const name of trigger.text('time-zone') === undefined ? [] : (['start-time', 'end-time'] as const)) {
    const time = trigger.text(name);
    if (time === undefined || HAS_OFFSET.test(time)) continue;
    const problem = `The ${name} is read in the trigger's time-zone, where Quartz reads it in the server's.`;
    list.warn(trigger.line(name), problem, 'End it with Z or an offset such as +08:00.');
  }
}

function kindOf({ name }: Element): Kind {
  return name === 'date-interval' ? 'calendar-interval' : (name as Kind);
}

export function triggerFields(element: Element, list: JobList): TriggerFields {
  return new Fields(element, [...COMMON_FIELDS, ...OWN_FIELDS[kindOf(element)]], list.findings);
}

export function translateTrigger(element: Element, trigger: TriggerFields, job: Key, list: JobList): Translated {
  const group = trigger.text('group') ?? DEFAULT_GROUP;
  reportVolatility(trigger, list);
  reportLocalTimes(trigger, list);
  const entry = {
    name: trigger.required('name'),
    group: group === job.group ? undefined : group,
    description: trigger.text('description'),
    ...scheduleOf(kindOf(element), trigger),
    calendar: trigger.text('calendar-name'),
    priority: priorityOf(trigger, list),
    data: readDataMap(trigger.get('job-data-map'), list.findings),
  };
  const lines = {
    cron: trigger.line('cron-expression'),
    every: trigger.line('repeat-interval'),
    zone: trigger.line('time-zone'),
    at: trigger.line('start-time'),
    startAt: trigger.line('start-time'),
    endAt: trigger.line('end-time'),
    calendar: trigger.line('calendar-name'),
  };
  return { entry, line: element.line, lines };
}
