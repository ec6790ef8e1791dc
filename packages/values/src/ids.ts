import { randomBytes } from 'node:crypto';

// Ids from one process follow each other, which keeps inserts on the same few pages of an index.
const prefix =
  Math.floor(Date.now() / 1000).toString(36) + randomBytes(6).readUIntBE(0, 6).toString(36).padStart(10, '0');
let counter = 36 ** 4;

/** Unique among all processes. It names fires, starts of a node, and triggers that were given no name. */
export function uniqueId(): string {
  return prefix + (counter++).toString(36);
}
