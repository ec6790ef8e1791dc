import { inspect } from 'node:util';
import { distance } from 'fastest-levenshtein';

const LONGEST_QUOTE = 120;
const LONGEST_LIST = 12;

/** A user's value as it appears in a message: on one line, cut short, with control characters escaped. */
export function quote(value: unknown): string {
  const text = inspect(value, { depth: 1, breakLength: Infinity, maxStringLength: LONGEST_QUOTE, maxArrayLength: 8 });
  return text.length > 2 * LONGEST_QUOTE ? `${text.slice(0, 2 * LONGEST_QUOTE)}…` : text;
}

/** The valid name that `typed` is most likely a slip for, if any is close. */
export function nearestName(typed: string, names: Iterable<string>): string | undefined {
  const lowered = typed.slice(0, LONGEST_QUOTE).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(lowered.length / 3)) + 1;
  for (const name of names) {
    const edits = distance(lowered, name.toLowerCase());
    if (edits < least && edits < name.length) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** The mend for a name that is not among `names`: the nearest one, or else the choices. */
export function suggest(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  const more = names.length > LONGEST_LIST ? ', …' : '';
  return `Use one of ${names.slice(0, LONGEST_LIST).map(quote).join(', ')}${more}.`;
}
