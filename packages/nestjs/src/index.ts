export { EscapementModule } from './module.js';
export type { EscapementAsyncOptions, EscapementOptions } from './options.js';
export { Scheduled, type ScheduledOptions } from './scheduled.js';
export { SchedulerService } from './scheduler-service.js';
