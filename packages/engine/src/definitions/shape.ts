import * as v from 'valibot';
import { quote, SchedulerError, suggest } from '#values';
import { adviceOn } from './foreign-options.js';

/** An object that refuses keys it does not know, and can name the key that was probably meant. */
export function fields<const Entries extends v.ObjectEntries>(
  entries: Entries,
  example?: string,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, (issue) => {
    const known = Object.keys(entries);
    const typed = String(issue.input);
    if (issue.expected === 'never') return adviceOn(typed, known) ?? suggest(typed, known);
    return issue.expected === 'Object'
      ? `Use an object, as in ${example ?? `{ ${known.slice(0, 3).join(', ')} }`}.`
      : '';
  });
}

export function oneOf<const Names extends readonly string[]>(
  names: Names,
): v.PicklistSchema<Names, v.ErrorMessage<v.PicklistIssue>> {
  return v.picklist(names, (issue) => suggest(String(issue.input), names));
}

export function wholeNumber(least: number, most: number): v.GenericSchema<number> {
  // Made on demand, since the first toLocaleString in a process is slow.
  const mend = (): string => `Use a whole number from ${least} to ${most.toLocaleString('en-US')}.`;
  return v.pipe(v.number(mend), v.integer(mend), v.minValue(least, mend), v.maxValue(most, mend));
}

export const text = v.string('Use a string.');
export const flag = v.boolean('Use true or false.');
export const description = v.pipe(text, v.maxLength(2000, 'Keep it to 2,000 characters.'));
export const duration = v.union([v.number(), v.string()], "Use milliseconds, or text like '30s'.");
export const instant = v.union([v.number(), v.date(), v.string()], 'Use a valid Date, epoch milliseconds or ISO text.');
export const callback = v.function('Use a function.');

export function formatPath(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => {
    if (typeof key === 'number') return `[${key}]`;
    return /^[\p{L}_$][\p{L}\d_$]{0,99}$/u.test(String(key)) ? `.${String(key)}` : `[${quote(key)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

/** Checks a caller's input. `subject` names it in messages, as in "trigger". The output has its keys in a fixed order. */
export function parseShape<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  subject: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  // A misspelt key also shows up as a missing one, and the misspelling is the better thing to report.
  const issues: v.BaseIssue<unknown>[] = result.issues;
  throw toError(issues.find(isUnknownKey) ?? result.issues[0], subject, []);
}

function isUnknownKey(issue: v.BaseIssue<unknown>): boolean {
  return issue.type === 'strict_object' && issue.expected === 'never';
}

function toError(issue: v.BaseIssue<unknown>, subject: string, parents: PropertyKey[]): SchedulerError {
  const path = [...parents, ...(issue.path ?? []).map((step) => step.key as PropertyKey)];
  const inner = issue.issues?.find((candidate) => candidate.path !== undefined);
  if (inner) return toError(inner, subject, path);

  const field = formatPath(path) || undefined;
  const mend = issue.message || undefined;
  if (isUnknownKey(issue)) {
    return new SchedulerError(`The ${subject} has no option ${quote(field)}.`, { code: 'UNKNOWN_OPTION', mend, field });
  }
  const code = issue.type === 'max_length' ? 'LIMIT_EXCEEDED' : 'INVALID_ARGUMENT';
  if (issue.input === undefined && field !== undefined) {
    return new SchedulerError(`The ${subject} has no ${field}.`, { code, mend: mend ?? 'Give it one.', field });
  }
  const what = field === undefined ? `The ${subject}` : `The ${field} of the ${subject}`;
  const fault = issue.type === 'max_length' ? 'is too long' : `cannot be ${quote(issue.input)}`;
  return new SchedulerError(`${what} ${fault}.`, { code, mend: mend ?? 'Use an object.', field });
}
