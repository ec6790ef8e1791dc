import type { EventName, JobContext, Run, Scheduler, SchedulerEvents } from 'escapement';
import { type FaultyStore, faultyStore } from './faulty-store.js';
import { clockTime, type World } from './harness.js';

export interface FaultyNode {
  scheduler: Scheduler;
  store: FaultyStore;
  /** From now on nothing of it reaches the store, as if its process had been killed. */
  kill: () => void;
}

export async function faultyNode(world: World, options?: Parameters<World['started']>[0]): Promise<FaultyNode> {
  const store = faultyStore(world.openStore());
  const scheduler = await world.started({ ...options, store });
  const kill = (): void => {
    store.down = true;
    void scheduler.shutdown({ timeout: 0 });
  };
  return { scheduler, store, kill };
}

/** A job type that notes its context, takes this long, and heeds its signal. */
export function taking({ clock, runs }: World, duration: string) {
  return (context: JobContext) => {
    runs.push(context);
    return clock.sleep(duration, context.signal);
  };
}

/** The same, but it carries on when it is aborted. */
export function stubbornlyTaking({ clock, runs }: World, duration: string) {
  return (context: JobContext) => {
    runs.push(context);
    return clock.sleep(duration);
  };
}

export function collect<Name extends EventName>(scheduler: Scheduler, name: Name): SchedulerEvents[Name][] {
  const events: SchedulerEvents[Name][] = [];
  scheduler.on(name, (event) => events.push(event));
  return events;
}

/** Oldest first. */
export async function history(scheduler: Scheduler, job?: string): Promise<Run[]> {
  return (await scheduler.listRuns({ job, limit: 1000 })).items.reverse();
}

/** Each run as its start and its status, as in `09:00:30 failed`. */
export async function timeline(scheduler: Scheduler, job?: string): Promise<string[]> {
  return (await history(scheduler, job)).map((run) => `${clockTime(run.startedAt)} ${run.status}`);
}
