import { isEntry } from '../contents.js';

/** The parts of a valibot schema that tell what kind of value it wants. */
export interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  entries?: Record<string, Shape>;
  options?: readonly (Shape | string)[];
}

const FLAGS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

export function flagOf(text: string): boolean | undefined {
  return FLAGS.get(text.toLowerCase());
}

function tidyText(shape: Shape, text: string): unknown {
  switch (shape.type) {
    case 'boolean':
      return flagOf(text) ?? text;
    case 'number':
      return /^\d+(\.\d+)?$/.test(text) ? Number(text) : text;
    case 'picklist':
      return shape.options?.find((option) => option === text.toLowerCase()) ?? text;
    default:
      return text;
  }
}

/**
 * Reads what people type as what the API wants, where only one thing can be meant: stray spaces, `'TRUE'`, `'5'`, and
 * a lone item in place of a list. The rest is left for the API's own checks, and `data` is never touched.
 */
export function tidy(shape: Shape, value: unknown): unknown {
  if (shape.wrapped) return tidy(shape.wrapped, value);
  if (shape.type === 'unknown' || value === null) return value;
  const { item, entries, options } = shape;
  if (item) return (Array.isArray(value) ? (value as unknown[]) : [value]).map((each) => tidy(item, each));
  if (typeof value === 'string') return tidyText(shape, value.trim());
  if (!isEntry(value)) return value;
  if (shape.type === 'union') return (options as Shape[]).reduce<unknown>((now, option) => tidy(option, now), value);
  if (!entries) return value;
  const fields = Object.entries(value).map(([key, field]) => {
    const wanted = Object.hasOwn(entries, key) ? entries[key] : undefined;
    return [key, wanted ? tidy(wanted, field) : field];
  });
  return Object.fromEntries(fields);
}
