import type { Level } from 'pino';
import { formatKey, type Key } from '#values';
import type { Run } from '../reads/run-view.js';
import type { EventName, SchedulerEvents } from './event-types.js';

interface LogLine<Event> {
  level: Level | 'silent';
  /** For an event that an outage brings by the million. */
  mostPerSecond?: number;
  write: (event: Event) => [fields: object, message: string];
}

export function runBindings({ job, trigger, fireId }: Pick<Run, 'job' | 'trigger' | 'fireId'>): object {
  return { job: formatKey(job), trigger: formatKey(trigger), fireId };
}

function runFields(run: Run, error?: unknown): object {
  return {
    job: formatKey(run.job),
    trigger: formatKey(run.trigger),
    fireId: run.fireId,
    runId: run.id,
    attempt: run.attempt,
    status: run.status,
    durationMs: run.finishedAt ? run.finishedAt.getTime() - run.startedAt.getTime() : undefined,
    missed: run.missed || undefined,
    err: error,
  };
}

function keyLine(level: Level, message: string): LogLine<{ job: Key; trigger?: Key; error?: unknown }> {
  return {
    level,
    write: ({ job, trigger, error }) => [
      { job: formatKey(job), trigger: trigger && formatKey(trigger), err: error },
      message,
    ],
  };
}

function plainLine(level: Level, message: string): LogLine<object> {
  return { level, write: (event) => [event, message] };
}

function runLine(level: Level, message: string): LogLine<{ run: Run }> {
  return { level, write: ({ run }) => [runFields(run), message] };
}

/** What is logged for each event. */
export const LOG_LINES: { [Name in EventName]: LogLine<SchedulerEvents[Name]> } = {
  'run:started': runLine('debug', 'The run started.'),
  'run:succeeded': runLine('info', 'The run succeeded.'),
  'run:failed': {
    level: 'error',
    write: ({ run, error }) => [
      runFields(run, error),
      `The run did not succeed. ${run.retryAt ? `It runs again at ${run.retryAt.toISOString()}.` : 'It will not run again.'}`,
    ],
  },
  'run:finally-failed': { level: 'silent', write: () => [{}, ''] },
  'run:missed': {
    ...runLine('warn', 'The trigger misfired, and its policy dropped some of its times.'),
    mostPerSecond: 100,
  },
  'run:skipped': runLine('info', 'The fire was skipped.'),
  'job:added': keyLine('debug', 'The job was added.'),
  'job:changed': keyLine('debug', 'The job was changed.'),
  'job:paused': keyLine('info', 'The job was paused.'),
  'job:resumed': keyLine('info', 'The job was resumed.'),
  'job:removed': keyLine('debug', 'The job was removed.'),
  'trigger:added': keyLine('debug', 'The trigger was added.'),
  'trigger:changed': keyLine('debug', 'The trigger was changed.'),
  'trigger:paused': keyLine('info', 'The trigger was paused.'),
  'trigger:resumed': keyLine('info', 'The trigger was resumed.'),
  'trigger:removed': keyLine('debug', 'The trigger was removed.'),
  'trigger:completed': keyLine('debug', 'The trigger finished its last fire.'),
  'trigger:error': keyLine('error', 'The trigger cannot be read and was set aside. The others go on.'),
  'scheduler:started': plainLine('info', 'The scheduler started.'),
  'scheduler:standby': plainLine('info', 'The scheduler is on standby.'),
  'scheduler:shutdown': plainLine('info', 'The scheduler shut down.'),
  'store:error': {
    level: 'error',
    write: ({ error }) => [{ err: error }, 'The store failed. The scheduler tries again.'],
  },
  'store:recovered': plainLine('warn', 'The store works again.'),
  'node:recovered': plainLine('warn', 'A node went silent, and its runs were taken over.'),
  'lease:lost': plainLine(
    'error',
    'Another node took over the runs of this one. They are aborted here, and it rejoins.',
  ),
  'clock:jumped': plainLine('warn', 'The clock jumped.'),
};
