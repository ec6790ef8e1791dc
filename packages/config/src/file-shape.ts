import * as v from 'valibot';
import { fields, jobDetailSchema, triggerSchema } from '#engine';

/** A job in a file: the API's job, with the API's triggers. */
export const jobEntrySchema = fields({ ...jobDetailSchema.entries, triggers: v.optional(v.array(triggerSchema)) });
