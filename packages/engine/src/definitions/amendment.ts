import * as v from 'valibot';
import { SchedulerError } from '#values';
import { decodeData, encodeData } from './job-data.js';
import { flag, parseShape } from './shape.js';

/** Changes to a stored job or trigger. They are checked in full once they are laid over what is stored. */
export interface Amendment {
  fields: Record<string, unknown>;
  /** Kept apart, because a pause is no part of the definition. */
  paused: boolean | undefined;
}

const amendmentSchema = v.looseObject({ paused: v.nullish(flag) }, 'Use an object.');

export function readAmendment(changes: unknown): Amendment {
  const { paused, data, ...rest } = parseShape(amendmentSchema, changes, 'changes');
  const field = ['name', 'group'].find((part) => rest[part] !== undefined);
  if (field !== undefined) {
    throw new SchedulerError(`A ${field} is part of the key, and cannot be changed.`, {
      code: 'UNKNOWN_OPTION',
      mend: 'Add it under the new key and remove the old one.',
      field,
    });
  }
  const copiedData = data === undefined || data === null ? data : decodeData(encodeData(data));
  return { fields: { ...rest, data: copiedData }, paused: paused === null ? false : paused };
}

/** What is undefined stays, and what is null goes. */
export function overlay(current: object, { fields }: Amendment): object {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return { ...current, ...Object.fromEntries(given.map(([field, value]) => [field, value ?? undefined])) };
}
