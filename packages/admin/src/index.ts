export type { Authorize } from './access.js';
export { type Admin, type AdminOptions, createAdmin } from './create-admin.js';
export { type AdminServer, serveAdmin, type ServeOptions } from './serve-admin.js';
