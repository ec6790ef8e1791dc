export { decideFire, type DueTrigger, type FireDecision } from './decide-fire.js';
export { latestTime, timesBetween, type DroppedTimes } from './dropped-times.js';
export * from './policies.js';
