/* oxlint-disable typescript/no-unsafe-declaration-merging -- The class is only a token, and has no instances. */
import type { AnyJobs, Scheduler } from '#engine';

export interface SchedulerService<Jobs = AnyJobs> extends Scheduler<Jobs> {}

/** The scheduler, as providers inject it. */
// oxlint-disable-next-line no-unused-vars
export abstract class SchedulerService<Jobs = AnyJobs> {}
