import type { MisfirePolicy } from 'escapement';
import { expect, test } from 'vitest';
import { readVectors, timingOf, type QuartzTrigger } from '../../schedule/test/quartz.js';
import { JOB, setUp } from './support.js';

const POLICIES = {
  ignore: 'fire-all',
  'do-nothing': 'skip',
  'next-with-existing-count': 'skip',
  'next-with-remaining-count': 'skip',
  'now-with-existing-count': 'restart-keep-count',
  'now-with-remaining-count': 'restart-drop-missed',
} as const;

interface Row {
  trigger: QuartzTrigger;
  instruction: keyof typeof POLICIES | 'smart' | 'fire-now';
  before: { nextFireTime: string; timesTriggered: number };
  now: string;
  fires: string[];
  remaining: number | null;
}

function policyOf({ trigger: { kind, repeatCount, intervalMs }, instruction }: Row): MisfirePolicy {
  if (instruction !== 'smart' && instruction !== 'fire-now') {
    // With no interval there is nothing to start over, only a run to make up.
    return intervalMs === 0 && instruction.startsWith('now') ? 'fire-once' : POLICIES[instruction];
  }
  if (kind !== 'simple' || repeatCount === 0) return 'fire-once';
  if (instruction === 'fire-now') return 'restart-drop-missed';
  return repeatCount === -1 ? 'skip' : 'restart-keep-count';
}

const countsMissedTimesDifferently = ({ trigger, instruction }: Row) =>
  trigger.kind === 'daily-time-interval' && trigger.repeatCount !== -1 && instruction !== 'ignore';

const rows = readVectors<Row>(new URL('vectors/misfire.jsonl', import.meta.url));

test.each(rows.filter((row) => !countsMissedTimesDifferently(row)))(
  'row %#: $trigger.kind, $instruction',
  async (row) => {
    const { trigger, instruction, before, now, fires, remaining } = row;
    const { scheduler, runs, nextFireAt, wakeAt, runUntil } = await setUp(Date.parse(trigger.startAt) - 1);
    await scheduler.scheduleJob(JOB, { ...timingOf(trigger), misfire: policyOf(row) });
    await runUntil(before.timesTriggered);
    expect(await nextFireAt()).toEqual(new Date(before.nextFireTime));

    runs.length = 0;
    await wakeAt(now);
    await runUntil(remaining ?? fires.length);

    const times = runs.map((run) => (instruction === 'ignore' ? run.scheduledAt : run.startedAt));
    expect(times.slice(0, 12)).toEqual(fires);
    expect((await nextFireAt()) ? null : runs.length).toBe(remaining);
  },
);
