import { createScheduler, memoryStore, type JobContext } from 'escapement';
import { manualClock } from 'escapement/testing';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';

const logger = pino({ level: 'silent' });

/** A running scheduler on a manual clock, whose job type `note` records its runs. */
export async function setUp(now: string | number) {
  const clock = manualClock(now);
  const runs: { scheduledAt: string; startedAt: string; missed: number }[] = [];
  const note = ({ scheduledAt, missed }: JobContext) => {
    runs.push({ scheduledAt: scheduledAt.toISOString(), startedAt: new Date(clock.now()).toISOString(), missed });
  };
  const scheduler = await createScheduler({ store: memoryStore(), jobs: { note }, clock, zone: 'UTC', logger });
  onTestFinished(() => scheduler.shutdown());
  await scheduler.start();

  const nextFireAt = async () => (await scheduler.getTrigger(JOB.name))?.nextFireAt ?? undefined;

  /** As after an outage: nothing runs on the way. */
  const wakeAt = async (time: string | Date) => {
    clock.jump(time);
    await clock.advance(0);
  };

  /** Fires on schedule until there have been `count` runs in all, or the trigger ends. */
  const runUntil = async (count: number) => {
    for (let next = await nextFireAt(); next && runs.length < count; next = await nextFireAt()) await wakeAt(next);
  };

  return { scheduler, clock, runs, nextFireAt, wakeAt, runUntil };
}

export const JOB = { name: 'job', type: 'note' } as const;
