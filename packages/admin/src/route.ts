import type * as v from 'valibot';
import type { Key, Scheduler } from '#engine';

type Output<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

export interface Call<Query, Body> {
  scheduler: Scheduler;
  /** The `:group` and `:name` of the path, where it has them. */
  key: Key;
  /** Its `:id`. */
  id: number;
  query: Query;
  body: Body;
  readOnly: boolean;
}

/** One endpoint. The router checks requests with these schemas, and the OpenAPI document is made from them. */
export interface Route<
  Query extends v.ObjectEntries = v.ObjectEntries,
  Body extends v.GenericSchema = v.GenericSchema,
> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api`. */
  path: string;
  summary: string;
  query?: Query;
  /** An empty body is read as `{}`. */
  body?: Body;
  /** Without one, the answer is a 204. */
  answer?: v.GenericSchema;
  /** The status when it is not 200 or 204. `created` is a 201 if the answer's `outcome` says so. */
  status?: 'created' | 202;
  /** It changes nothing, though its method is not GET. */
  onlyReads?: true;
  handle(call: Call<Output<Query>, v.InferOutput<Body>>): unknown;
}

/** Infers the types of `handle`'s arguments from the schemas. */
export function route<Query extends v.ObjectEntries, Body extends v.GenericSchema>(
  definition: Route<Query, Body>,
): Route {
  return definition;
}
