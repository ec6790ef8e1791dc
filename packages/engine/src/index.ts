// What the other packages build on. Users get public.ts.
export * from './public.js';

export type { Cancel, Simulation, Timers } from './clock.js';
export * from './store/job-store.js';
export * from './store/procedure.js';
export * from './store/records.js';
export { UNFINISHED_COPY } from './store/open-store.js';
export { callback, fields, flag, parseShape } from './definitions/shape.js';
export { isAlive, nodeName, nodes, readNode } from './rules/node-records.js';
export { isCarrier } from './rules/pending-fire.js';
export { calendars } from './rules/snapshot.js';
export { blankTrigger } from './rules/trigger-draft.js';

// For the test kit and the NestJS module, which run job types and type them as a scheduler does.
export { decodeData } from './definitions/job-data.js';
export { readJob } from './definitions/job-detail.js';
export { callOf } from './jobs/job-method.js';
export { jobClassesOf, toRegistry } from './jobs/job-registry.js';
export type { CheckedJobType, DataOf, JobTypes } from './jobs/job-typing.js';
export { type FactoryOption, readOptions, type SchedulerSettings } from './options.js';
export type { Claim } from './rules/claiming.js';
export { runSettingsOf } from './rules/run-settings.js';
export { ActiveRun } from './runtime/active-run.js';
export { Executor } from './runtime/executor.js';
export type { AnyJobs } from './scheduler.js';
export { calendarSchema } from './definitions/calendar.js';
export { MAX_DATA_BYTES } from './definitions/job-data.js';
export { jobDetailSchema } from './definitions/job-detail.js';
export { duration, instant, oneOf, text, wholeNumber } from './definitions/shape.js';
export { triggerSchema } from './definitions/trigger.js';
export { formatPath } from './definitions/shape.js';
export { TRIGGER_STATES } from './reads/trigger-view.js';
