import type { FactoryProvider, ModuleMetadata } from '@nestjs/common';
import type { Calendar, JobType, SchedulerSettings } from '#engine';
import { type Duration, parseMilliseconds, quote, SchedulerError } from '#values';

export interface EscapementOptions extends SchedulerSettings {
  /** Job types besides the `@Scheduled` methods. Each class must be a provider of some module. */
  jobs?: Record<string, JobType<never>>;
  /** Declared along with the `@Scheduled` methods, which can name them. */
  calendars?: Record<string, Calendar>;
  /** Who declares. Different applications on one store need different owners. `'nestjs'` by default. */
  owner?: string;
  /** A client manages the store, and declares and runs nothing. `'worker'` by default. */
  role?: 'worker' | 'client';
  /** How long runs get to end when the application closes. 30 seconds by default. */
  shutdownTimeout?: Duration;
}

export interface EscapementAsyncOptions {
  imports?: ModuleMetadata['imports'];
  inject?: FactoryProvider['inject'];
  useFactory: (...dependencies: never[]) => EscapementOptions | Promise<EscapementOptions>;
}

export interface ModuleConfig {
  /** What `createScheduler` is left to check. */
  settings: SchedulerSettings;
  jobs: Record<string, JobType<never>>;
  calendars: Record<string, Calendar>;
  owner: string;
  isClient: boolean;
  shutdownTimeout: number;
}

export function readModuleOptions(options: EscapementOptions): ModuleConfig {
  const {
    jobs = {},
    calendars = {},
    owner = 'nestjs',
    role = 'worker',
    shutdownTimeout = '30s',
    ...settings
  } = options;
  if (role !== 'worker' && role !== 'client') {
    throw new SchedulerError(`The role cannot be ${quote(role)}.`, {
      code: 'INVALID_ARGUMENT',
      mend: "Use 'worker' or 'client'.",
      field: 'role',
    });
  }
  if ('jobFactory' in settings) {
    throw new SchedulerError("The module has no option 'jobFactory': Nest's container makes the jobs.", {
      code: 'UNKNOWN_OPTION',
      mend: 'Leave it out, and list the job classes as providers.',
      field: 'jobFactory',
    });
  }
  return {
    settings,
    jobs,
    calendars,
    owner,
    isClient: role === 'client',
    shutdownTimeout: parseMilliseconds(shutdownTimeout, 'shutdownTimeout'),
  };
}
