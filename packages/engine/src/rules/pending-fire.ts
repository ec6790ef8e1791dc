import { joinKey, type KeyId } from '#values';
import type { KeyRange } from '../store/job-store.js';

/** A fire, as it passes from one attempt to the next. */
export interface Fire {
  fireId: string;
  attempt: number;
  failures: number;
  crashes: number;
  scheduledAt: number;
  previousAt: number | null;
  missed: number;
  /** When the first attempt started. */
  firedAt: number;
  /** The id of the trigger that counts this fire as unfinished. A fire that was asked for by hand has none. */
  parentId: number | null;
}

/*
 * A fire that waits (a retry, a recovery, or one asked for by hand) is stored as a hidden one-off trigger, its carrier,
 * so that there is one way to claim. A carrier's key is a tab, the key of the fire's trigger, a tab and the fire's id.
 */

export const USER_TRIGGERS: KeyRange = { above: '\n' };
export const CARRIERS: KeyRange = { above: '', below: '\n' };

export function isCarrier(key: KeyId): boolean {
  return key[0] === '\t';
}

export function carrierKey(trigger: KeyId, fireId: string): KeyId {
  return `\t${trigger}\t${fireId}`;
}

export function carriersOf(trigger: KeyId): KeyRange {
  return { above: `\t${trigger}\t`, below: `\t${trigger}\n` };
}

/** The carriers of all the triggers in the range. */
export function carriersWithin({ above, below }: KeyRange): KeyRange {
  return { above: `\t${above}\n`, below: below === undefined ? CARRIERS.below : `\t${below}` };
}

/** The key of the trigger as users know it, given that or the key of a carrier. */
export function userKey(key: KeyId): KeyId {
  return isCarrier(key) ? key.slice(1, key.lastIndexOf('\t')) : key;
}

export function manualTriggerKey(fireId: string): KeyId {
  return joinKey('MANUAL', fireId);
}
