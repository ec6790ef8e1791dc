import { now } from '../lib/session.js';
import type { Trigger } from '../lib/types.js';
import {
  changesBetween,
  type Fields,
  readJson,
  readNumber,
  readText,
  showDuration,
  showJson,
  showText,
} from './form-values.js';

export const BLANK_TRIGGER = {
  kind: 'cron',
  cron: '',
  dialect: '',
  every: '',
  between: '',
  on: '',
  fixedDelay: '',
  at: '',
  times: '',
  zone: '',
  startAt: '',
  endAt: '',
  calendar: '',
  onExcluded: '',
  jitter: '',
  priority: '',
  misfire: '',
  misfireThreshold: '',
  overlap: '',
  description: '',
  data: '',
};

const RHYTHM = ['at', 'cron', 'dialect', 'every', 'between', 'on', 'fixedDelay', 'startAt', 'zone'];

export type TriggerForm = typeof BLANK_TRIGGER;

export function toTriggerForm(trigger: Trigger): TriggerForm {
  const kinds = ['cron', 'every', 'fixedDelay', 'at'] as const;
  const isAhead = Date.parse(trigger.startAt) > now.peek();
  return {
    kind: kinds.find((kind) => trigger[kind] !== undefined) ?? 'cron',
    cron: showText(trigger.cron),
    dialect: showText(trigger.dialect),
    every: showDuration(trigger.every),
    between: trigger.between?.join('-') ?? '',
    on: trigger.on?.join(', ') ?? '',
    fixedDelay: showDuration(trigger.fixedDelay),
    at: showText(trigger.at),
    times: showText(trigger.times),
    zone: trigger.zone,
    // A start that has passed matters only to an interval, which is counted from it.
    startAt: trigger.every !== undefined || (trigger.at === undefined && isAhead) ? trigger.startAt : '',
    endAt: showText(trigger.endAt),
    calendar: showText(trigger.calendar),
    onExcluded: showText(trigger.onExcluded),
    jitter: showDuration(trigger.jitter),
    priority: showText(trigger.priority),
    misfire: trigger.misfire === 'fire-once' ? '' : trigger.misfire,
    misfireThreshold: showDuration(trigger.misfireThreshold),
    overlap: trigger.overlap === 'wait' ? '' : trigger.overlap,
    description: showText(trigger.description),
    data: showJson(trigger.data),
  };
}

const readInstant = (text: string): string | undefined => readText(text)?.replace(/^(\S+) +(?=\d)/, '$1T');

function readSchedule(form: TriggerForm): Fields {
  const times = readNumber(form.times);
  switch (form.kind) {
    case 'at':
      return { at: readInstant(form.at) ?? '' };
    case 'fixedDelay':
      return { fixedDelay: form.fixedDelay.trim(), times };
    case 'every': {
      const between = readText(form.between)?.split(/\s*(?:-|–|to)\s*/);
      const on = readText(form.on)
        ?.toUpperCase()
        .split(/[\s,]+/);
      return { every: form.every.trim(), between, on, times };
    }
    default:
      return { cron: form.cron.trim(), dialect: readText(form.dialect) };
  }
}

/** The fields that decide when it fires. */
export function readTiming(form: TriggerForm): Fields {
  return {
    ...readSchedule(form),
    zone: readText(form.zone),
    startAt: form.kind === 'at' ? undefined : readInstant(form.startAt),
    endAt: readInstant(form.endAt),
    calendar: form.calendar || undefined,
    onExcluded: form.calendar ? readText(form.onExcluded) : undefined,
    jitter: readText(form.jitter),
  };
}

export function readTrigger(form: TriggerForm): Fields {
  return {
    ...readTiming(form),
    priority: readNumber(form.priority),
    misfire: readText(form.misfire),
    misfireThreshold: readText(form.misfireThreshold),
    overlap: readText(form.overlap),
    description: readText(form.description),
    data: readJson(form.data, 'data'),
  };
}

export function triggerChanges(before: TriggerForm, after: TriggerForm): Fields {
  const changes = changesBetween(readTrigger(before), readTrigger(after));
  if (!RHYTHM.some((field) => field in changes)) return changes;
  // An interval must count from the start that the preview showed, and a one-off has none.
  const start = after.kind === 'every' || after.kind === 'at' ? { startAt: readTiming(after).startAt ?? null } : {};
  // A new schedule replaces the old one whole, so its unchanged parts go with it.
  const schedule = Object.entries(readSchedule(after)).filter(([, value]) => value !== undefined);
  return { ...changes, ...Object.fromEntries(schedule), ...start };
}
