import { Fault } from '../lib/api.js';

/* Forms hold text. An empty field is left out of a request, and the server judges the rest. */

export type Fields = Record<string, unknown>;

export const showText = (value: string | number | undefined): string => String(value ?? '');
export const showJson = (data: object): string => (Object.keys(data).length === 0 ? '' : JSON.stringify(data, null, 2));

/** A bare number gets its unit, since a form takes none without one. */
export function showDuration(value: string | number | undefined): string {
  return typeof value === 'number' ? `${value}ms` : (value ?? '');
}

export const readText = (text: string): string | undefined => text.trim() || undefined;

/** What is not a number stays text, for the server to refuse beside the field. */
export function readNumber(text: string): number | string | undefined {
  return readText(text) && (Number.isFinite(Number(text)) ? Number(text) : text);
}

export function readJson(text: string, field: string): unknown {
  try {
    return readText(text) && JSON.parse(text);
  } catch (error) {
    throw new Fault(`This is not JSON: ${(error as Error).message}`, field);
  }
}

/**
 * Only what the operator changed, with `null` for what was emptied. Anything more would write defaults into the
 * definition, and overwrite what someone else has changed meanwhile.
 */
export function changesBetween(before: Fields, after: Fields): Fields {
  const fields = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const changed = fields.filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]));
  return Object.fromEntries(changed.map((field) => [field, after[field] ?? null]));
}
