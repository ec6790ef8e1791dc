export * from './compile.js';
export type * from './dialect.js';
export { sharedValue } from './edits.js';
export * from './joining.js';
export * from './migrations.js';
export * from './options.js';
export * from './schema.js';
export * from './shared-resource.js';
export * from './sql-transaction.js';
