import * as v from 'valibot';
import { quote, SchedulerError } from '#values';
import { text, wholeNumber } from '../definitions/shape.js';

export interface PageQuery {
  /** 100 by default, and 10,000 at most. */
  limit?: number;
  /** From the page before, with the same filters. */
  cursor?: string | undefined;
}

export interface Page<Item> {
  items: Item[];
  /** Undefined on the last page. */
  cursor: string | undefined;
}

export const pageFields = { limit: v.optional(wholeNumber(1, 10_000), 100), cursor: v.nullish(text) };

export const storedKey = v.pipe(v.string(), v.excludes('\0'));

export function toCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

/** The position that a cursor stands for. */
export function readCursor<T>(cursor: string | null | undefined, position: v.GenericSchema<T>): T | undefined {
  if (cursor === undefined || cursor === null) return undefined;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), position), Buffer.from(cursor, 'base64url').toString());
  if (parsed.success) return parsed.output;
  throw new SchedulerError(`The cursor ${quote(cursor)} is not from this list.`, {
    code: 'INVALID_ARGUMENT',
    mend: 'Pass the cursor of the page before, unchanged.',
    field: 'cursor',
  });
}

/** `found` was read with one record more than `limit`, which tells whether another page follows. */
export function toPage<T>(found: readonly T[], limit: number, positionOf: (last: T) => unknown): Page<T> {
  const items = found.slice(0, limit);
  const last = found.length > limit ? items.at(-1) : undefined;
  return { items, cursor: last && toCursor(positionOf(last)) };
}
