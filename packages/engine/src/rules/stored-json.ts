import { messageOf, SchedulerError } from '#values';

/** Reads a JSON object that the engine once wrote. `what` names it in the error, as in "trigger's definition". */
export function parseStored<T extends object>(json: string, what: string): T {
  try {
    const value: unknown = JSON.parse(json);
    if (typeof value !== 'object' || value === null) throw new TypeError('it is not an object');
    return value as T;
  } catch (cause) {
    throw new SchedulerError(`The stored ${what} cannot be read: ${messageOf(cause)}.`, {
      code: 'UNREADABLE_RECORD',
      mend: "Store it again with { ifExists: 'replace' }, or delete it.",
      cause,
    });
  }
}

export function encodeNotes(notes: object): string | null {
  for (const key in notes) {
    if ((notes as Record<string, unknown>)[key] !== undefined) return JSON.stringify(notes);
  }
  return null;
}
