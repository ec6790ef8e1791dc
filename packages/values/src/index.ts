export * from './durations.js';
export * from './errors.js';
export * from './ids.js';
export * from './instants.js';
export * from './keys.js';
export * from './memoize.js';
export * from './wording.js';
