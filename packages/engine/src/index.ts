// What the other packages build on. Users get public.ts.
export * from './public.js';

export type { Cancel, Simulation, Timers } from './clock.js';
export * from './store/job-store.js';
export * from './store/procedure.js';
export * from './store/records.js';
export { callback, fields, flag, parseShape } from './definitions/shape.js';
export { isAlive, nodeName, nodes, readNode } from './rules/node-records.js';
export { isCarrier } from './rules/pending-fire.js';
export { calendars } from './rules/snapshot.js';
export { blankTrigger } from './rules/trigger-draft.js';
