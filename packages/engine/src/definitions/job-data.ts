import { isDeepStrictEqual } from 'node:util';
import { messageOf, quote, SchedulerError } from '#values';
import { formatPath } from './shape.js';

/** The data that a job is given. Only JSON is stored. */
export type JobDataMap = Record<string, unknown>;

export const MAX_DATA_BYTES = 1024 * 1024;
const MAX_DATA_DEPTH = 64;

function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  // Not compared with Object.prototype, which differs from one realm to the next.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function tooLarge(): SchedulerError {
  return new SchedulerError('The data takes more than 1 MiB as JSON.', {
    code: 'LIMIT_EXCEEDED',
    mend: 'Store it elsewhere and give the job its id.',
    field: 'data',
  });
}

function mendFor(value: unknown): string {
  if (value instanceof Date) return 'Use date.toISOString() or date.getTime().';
  if (value instanceof Map || value instanceof Set) return 'Use a plain object or an array.';
  return typeof value === 'bigint'
    ? 'Use a string.'
    : 'Use plain objects, arrays, strings, finite numbers, booleans and null.';
}

/** Finds the first value that JSON would give back changed. */
class JsonCheck {
  private readonly path: PropertyKey[] = ['data'];
  private readonly ancestors: object[] = [];
  private leastBytes = 0;

  visit(value: unknown): void {
    this.leastBytes += typeof value === 'string' ? value.length + 2 : 1;
    if (this.leastBytes > MAX_DATA_BYTES) throw tooLarge();
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return;
    if (typeof value !== 'object' || !(Array.isArray(value) || isPlainObject(value))) {
      const kind = typeof value === 'object' ? `a ${value.constructor?.name ?? 'class instance'}` : quote(value);
      this.refuse(`is ${kind}, which would not come back from JSON as it is`, mendFor(value));
    }
    if (this.ancestors.includes(value)) this.refuse('refers back to an object that holds it', 'Break the cycle.');
    if (this.ancestors.length >= MAX_DATA_DEPTH) {
      throw new SchedulerError(`The data is nested more than ${MAX_DATA_DEPTH} levels deep.`, {
        code: 'LIMIT_EXCEEDED',
        mend: 'Flatten it.',
        field: 'data',
      });
    }

    this.ancestors.push(value);
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) this.visitChild(index, value[index]);
    } else {
      for (const key of Object.keys(value)) {
        const child = (value as JobDataMap)[key];
        // An undefined property reads the same once it is left out.
        if (child !== undefined) this.visitChild(key, child);
      }
    }
    this.ancestors.pop();
  }

  private visitChild(key: PropertyKey, child: unknown): void {
    this.path.push(key);
    this.visit(child);
    this.path.pop();
  }

  private refuse(fault: string, mend: string): never {
    const field = formatPath(this.path);
    throw new SchedulerError(`The value at ${field} ${fault}.`, { code: 'INVALID_DATA', mend, field });
  }
}

/** Data as it is stored: JSON, or null when there is none. */
export function encodeData(data: unknown): string | null {
  if (data === undefined) return null;
  if (typeof data !== 'object' || data === null || Array.isArray(data)) {
    throw new SchedulerError(`The data must be an object, but it is ${quote(data)}.`, {
      code: 'INVALID_DATA',
      mend: 'Put it under a key: { value: … }.',
      field: 'data',
    });
  }
  new JsonCheck().visit(data);
  const json = JSON.stringify(data);
  if (json.length * 3 > MAX_DATA_BYTES && Buffer.byteLength(json) > MAX_DATA_BYTES) throw tooLarge();
  return json === '{}' ? null : json;
}

export function decodeData(json: string | null): JobDataMap {
  try {
    return json === null ? {} : (JSON.parse(json) as JobDataMap);
  } catch (cause) {
    throw new SchedulerError(`The stored data cannot be read: ${messageOf(cause)}.`, {
      code: 'UNREADABLE_RECORD',
      mend: "Store the job or its trigger again with { ifExists: 'replace' }.",
      cause,
    });
  }
}

/** A private copy of what a run sees: the job's data, then its saved data, then the trigger's. */
export function dataForRun(
  job: { data: string | null; savedData: string | null },
  triggerData: string | null,
): JobDataMap {
  if (job.data === null && job.savedData === null) return decodeData(triggerData);
  return { ...decodeData(job.data), ...decodeData(job.savedData), ...decodeData(triggerData) };
}

/** Stored JSON, or undefined when it is damaged, so that a damaged record can still be shown and replaced. */
export function tryDecode(json: string | null): JobDataMap | undefined {
  try {
    const value = decodeData(json);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The order of keys is no difference. */
export function sameJson(left: string | null, right: string | null): boolean {
  return left === right || isDeepStrictEqual(tryDecode(left), tryDecode(right));
}

export interface Written {
  readonly definition: string;
  readonly data: string | null;
}

export function sameAsWritten(left: Written, right: Written): boolean {
  return sameJson(left.definition, right.definition) && sameJson(left.data, right.data);
}
