import type { KeyInput } from '#engine';
import type { Finding } from './problems.js';

export type Entry = Record<string, unknown>;

/** What a reader makes of a file. The entries have the shapes of the API, and `sync` is what checks them. */
export interface Contents {
  format: 'yaml' | 'json' | 'quartz' | 'spring' | 'task-list';
  owner?: string | undefined;
  /** Undefined stands in for an entry that is already among the `findings`. With one there, nothing is removed. */
  jobs: unknown[];
  calendars: Entry;
  findings: Finding[];
  /** The jobs that could not be read, whose stored versions stay. `all` if it is not certain which they are. */
  keep: KeyInput[] | 'all';
  /** The line of each field, such as `jobs[3].triggers[0].cron`. It is worked out only when a problem needs it. */
  lines(): ReadonlyMap<string, number>;
}

export function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The line of the field or, if it is missing from the file, of the nearest thing that should hold it. */
export function lineOfField(lines: ReadonlyMap<string, number>, field = ''): number | undefined {
  const ends = [...field.matchAll(/[.[]|$/g)].map(({ index }) => index);
  const known = ends.findLast((end) => lines.has(field.slice(0, end)));
  return known === undefined ? undefined : lines.get(field.slice(0, known));
}
