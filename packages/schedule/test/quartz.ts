import { readFileSync } from 'node:fs';
import type { Timing, Weekday } from '../src/index.js';

/** A trigger as the vectors record it. */
export interface QuartzTrigger {
  kind: 'cron' | 'simple' | 'calendar-interval' | 'daily-time-interval';
  zone: string;
  startAt: string;
  endAt: string | null;
  expr: string;
  intervalMs: number;
  interval: number;
  unit: string;
  repeatCount?: number;
  startTimeOfDay: string;
  endTimeOfDay: string;
  daysOfWeek: Weekday[];
}

export function readVectors<Row>(file: URL): Row[] {
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
}

export function timingOf(trigger: QuartzTrigger): Timing {
  const { kind, zone, startAt, endAt, repeatCount = -1 } = trigger;
  // Quartz's simple and calendar-interval triggers stop short of their end time; its others include it.
  const shortfall = kind === 'simple' || kind === 'calendar-interval' ? 1 : 0;
  const limits = { zone, startAt, ...(endAt === null ? {} : { endAt: Date.parse(endAt) - shortfall }) };
  if (kind === 'cron') return { cron: trigger.expr, ...limits };
  if (trigger.intervalMs === 0) return { at: startAt, ...limits };
  const interval = {
    every: kind === 'simple' ? trigger.intervalMs : `${trigger.interval} ${trigger.unit}`,
    ...(repeatCount < 0 ? {} : { times: repeatCount + 1 }),
    ...limits,
  };
  if (kind !== 'daily-time-interval') return interval;
  return { ...interval, between: [trigger.startTimeOfDay, trigger.endTimeOfDay], on: trigger.daysOfWeek };
}
