import { quote, SchedulerError, suggest } from '#values';

/** Refuses options that a store does not have, and values of the wrong type. */
export function checkOptions(
  options: unknown,
  types: Readonly<Record<string, 'string' | 'boolean' | 'duration'>>,
): void {
  if (typeof options !== 'object' || options === null) {
    throw new SchedulerError(`The store's options must be an object, but they are ${quote(options)}.`, {
      code: 'INVALID_ARGUMENT',
    });
  }
  for (const [field, value] of Object.entries(options)) {
    if (!Object.hasOwn(types, field)) {
      const mend = suggest(field, Object.keys(types));
      throw new SchedulerError(`The store has no option ${quote(field)}.`, { code: 'UNKNOWN_OPTION', mend, field });
    }
    // Durations are checked when they are parsed.
    if (value === undefined || types[field] === 'duration' || typeof value === types[field]) continue;
    throw new SchedulerError(`The store's option ${field} must be a ${types[field]}, but it is ${quote(value)}.`, {
      code: 'INVALID_ARGUMENT',
      field,
    });
  }
}
