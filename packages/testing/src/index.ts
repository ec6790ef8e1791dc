export * from './conformance/index.js';
export { type ManualClock, manualClock, type ManualClockOptions } from './manual-clock.js';
