import { SchedulerError } from './errors.js';
import { quote } from './wording.js';

export const DEFAULT_GROUP = 'DEFAULT';
export const MAX_NAME_LENGTH = 200;

export interface Key {
  name: string;
  group: string;
}

/** A string is a name in the group `DEFAULT`. */
export type KeyInput = string | { name: string; group?: string | undefined };

/**
 * A key as one string: the group, a tab, the name. No name holds a tab and every allowed
 * character sorts after it, so ids sort by group and then by name.
 */
export type KeyId = string;

// Control characters, and halves of surrogate pairs, which a database would not give back unchanged.
const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;

export function checkName(name: unknown, field: string): string {
  if (typeof name !== 'string' || name.trim() === '') {
    throw new SchedulerError(`The ${field} must be a string that is not blank, but it is ${quote(name)}.`, {
      code: 'INVALID_ARGUMENT',
      field,
    });
  }
  if (name.length > MAX_NAME_LENGTH) {
    throw new SchedulerError(`The ${field} is ${name.length} characters long.`, {
      code: 'LIMIT_EXCEEDED',
      mend: `Keep it to ${MAX_NAME_LENGTH}.`,
      field,
    });
  }
  if (UNSTORABLE.test(name)) {
    throw new SchedulerError(`The ${field} ${quote(name)} holds a control character or broken Unicode.`, {
      code: 'INVALID_ARGUMENT',
      mend: 'Use printable text on one line.',
      field,
    });
  }
  return name;
}

export function joinKey(group: string, name: string): KeyId {
  return `${group}\t${name}`;
}

export function parseKey(key: KeyInput): KeyId {
  if (typeof key !== 'object' || key === null) return joinKey(DEFAULT_GROUP, checkName(key, 'name'));
  return joinKey(checkName(key.group ?? DEFAULT_GROUP, 'group'), checkName(key.name, 'name'));
}

export function splitKey(id: KeyId): Key {
  const tab = id.indexOf('\t');
  return { name: id.slice(tab + 1), group: id.slice(0, tab) };
}

export function groupOf(id: KeyId): string {
  return id.slice(0, id.indexOf('\t'));
}

/** Every id in the group sorts after `above` and before `below`. */
export function groupRange(group: string): { above: string; below: string } {
  return { above: `${group}\t`, below: `${group}\n` };
}

/** A key for people to read: `billing/invoice`, or the bare name in the default group. */
export function formatKey(key: KeyId | Key): string {
  const { group, name } = typeof key === 'string' ? splitKey(key) : key;
  return group === DEFAULT_GROUP ? name : `${group}/${name}`;
}

/** Compares as the databases do. JavaScript's own order differs for characters beyond U+FFFF. */
export function byteOrder(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}
