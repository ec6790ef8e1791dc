import { readMilliseconds } from './read.js';
import type { Timing } from './types.js';

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The delay of one fire, from 0 to `jitter`. It is a hash, so every node, before and after a restart, agrees on it. */
export function jitterFor(timing: Timing, seed: string, scheduledAt: number): number {
  if (timing.jitter === undefined) return 0;
  let hash = seed.length;
  for (let index = 0; index < seed.length; index++) hash = mix(hash, seed.charCodeAt(index));
  hash = mix(mix(mix(hash, scheduledAt), scheduledAt / 2 ** 32), 0);
  return Math.floor(((hash >>> 0) / 2 ** 32) * (readMilliseconds(timing.jitter, 'jitter') + 1));
}
