import * as v from 'valibot';
import { fields, flag, jobDetailSchema, oneOf, text, triggerSchema, wholeNumber } from '#engine';

type Nullish<Entries extends v.ObjectEntries> = { [Name in keyof Entries]: v.NullishSchema<Entries[Name], undefined> };

/** Every field but the key may be left out, or be `null` to put its default back. */
function changesTo<Entries extends v.ObjectEntries>(entries: Entries): v.GenericSchema<unknown, object> {
  const changeable = Object.entries(entries).filter(([field]) => field !== 'name' && field !== 'group');
  return fields(
    Object.fromEntries(changeable.map(([field, schema]) => [field, v.nullish(schema)])) as Nullish<Entries>,
  );
}

export const newJob = fields({
  ...jobDetailSchema.entries,
  triggers: v.optional(v.array(triggerSchema, 'Use a list of triggers.'), []),
});
export const jobKey = fields({ name: text, group: v.optional(text) });
export const newTrigger = fields({
  job: v.union([text, jobKey], 'Use a name, or { name, group }.'),
  ...triggerSchema.entries,
});
export const jobChanges = changesTo(jobDetailSchema.entries);
export const triggerChanges = changesTo(triggerSchema.entries);
export const resuming = fields({ catchUp: v.optional(flag) });
export const nothing = fields({});

/** A number in a query. What is not one is left as text, for the message to quote. */
export function count(most: number): v.OptionalSchema<v.GenericSchema<string, number>, undefined> {
  const toNumber = v.transform((input: string) => (/^\d+$/.test(input) ? Number(input) : input) as number);
  return v.optional(v.pipe(text, toNumber, wholeNumber(1, most)));
}

export const optionalText = v.optional(text);
export const paging = { limit: count(1000), cursor: optionalText };
export const adding = { ifExists: v.optional(oneOf(['error', 'keep', 'replace'])) };

/** A job's key in a query: `job` is its name, and `jobGroup` its group. */
export const ofJob = { job: optionalText, jobGroup: optionalText };

export function withJobKey<Query extends { job?: string | undefined; jobGroup?: string | undefined }>({
  job,
  jobGroup,
  ...rest
}: Query): Omit<Query, 'job' | 'jobGroup'> & { job?: { name: string; group: string | undefined } } {
  // A group by itself is passed on, for the scheduler to refuse as a key without a name.
  return job === undefined && jobGroup === undefined
    ? rest
    : { ...rest, job: { name: job as string, group: jobGroup } };
}
