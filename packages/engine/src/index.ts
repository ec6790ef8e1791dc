// What the other packages build on. Users get public.ts.
export * from './public.js';

export type { Cancel, Simulation, Timers } from './clock.js';
export * from './store/job-store.js';
export * from './store/procedure.js';
export * from './store/records.js';
