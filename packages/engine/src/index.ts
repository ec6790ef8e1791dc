// What the other packages build on. Users get public.ts.
export * from './store/job-store.js';
export * from './store/procedure.js';
export * from './store/records.js';
