export * from './conformance/index.js';
export { type ManualClock, manualClock, type ManualClockOptions } from './manual-clock.js';
export { runJob, type RunJobOptions, type RunJobResult } from './run-job.js';
