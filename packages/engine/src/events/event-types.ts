import type { Key } from '#values';
import type { Run } from '../reads/run-view.js';

interface JobEvent {
  job: Key;
}

interface TriggerEvent extends JobEvent {
  trigger: Key;
}

interface RunEvent {
  run: Run;
}

interface FailureEvent extends RunEvent {
  /** What the job threw, or why it was stopped. */
  error: unknown;
}

/** A scheduler reports what it did itself, once that is committed. */
export interface SchedulerEvents {
  'run:started': RunEvent;
  'run:succeeded': RunEvent;
  /** An attempt failed, timed out, was interrupted or crashed. `run.retryAt` tells whether another follows. */
  'run:failed': FailureEvent;
  /** The same, when no other attempt follows. */
  'run:finally-failed': FailureEvent;
  'run:missed': RunEvent;
  'run:skipped': RunEvent;
  'job:added': JobEvent;
  'job:changed': JobEvent;
  'job:paused': JobEvent;
  'job:resumed': JobEvent;
  'job:removed': JobEvent;
  'trigger:added': TriggerEvent;
  'trigger:changed': TriggerEvent;
  'trigger:paused': TriggerEvent;
  'trigger:resumed': TriggerEvent;
  'trigger:removed': TriggerEvent;
  'trigger:completed': TriggerEvent;
  /** The trigger's record could not be read, and it was set aside. */
  'trigger:error': TriggerEvent & { error: unknown };
  'scheduler:started': { node: string };
  'scheduler:standby': { node: string };
  'scheduler:shutdown': { node: string };
  'store:error': { error: unknown };
  'store:recovered': { node: string };
  /** This node took over the runs of one that had gone silent. */
  'node:recovered': { node: string; runs: number };
  /** Another node took over this one's runs. */
  'lease:lost': { node: string };
  'clock:jumped': { milliseconds: number };
}

export type EventName = keyof SchedulerEvents;

export type Listener<Name extends EventName> = (event: SchedulerEvents[Name]) => unknown;
