import { calendarSchema } from '#engine';
import { quote, suggest } from '#values';
import { type Contents, type Entry, isEntry } from '../contents.js';
import { jobEntrySchema } from '../file-shape.js';
import { Fault } from '../problems.js';
import type { Document } from './document.js';
import { type Shape, tidy } from './tidy.js';

const SECTIONS = ['jobs', 'calendars', 'owner'];

/** March 1973. A smaller number is a date without its dashes, or seconds, and would be due at once. */
const LEAST_EPOCH_MILLISECONDS = 1e11;

function checkSections(root: unknown, lineOf: (field: string) => number | undefined): asserts root is Entry {
  if (root === undefined || root === null) {
    throw new Fault(undefined, 'The file is empty.', 'To remove every job that it declared, write jobs: [].');
  }
  if (!isEntry(root)) throw new Fault(1, 'The file has no jobs or calendars at its top.', 'List the jobs under jobs.');
  const stray = Object.keys(root).find((key) => !SECTIONS.includes(key) && key !== '$schema' && !key.startsWith('x-'));
  if (stray !== undefined) {
    throw new Fault(lineOf(stray), `A schedule file has no section ${quote(stray)}.`, suggest(stray, SECTIONS));
  }
  if (root.jobs !== undefined && (typeof root.jobs !== 'object' || root.jobs === null)) {
    throw new Fault(lineOf('jobs'), 'There is no list under jobs.', 'To remove every job, write jobs: [].');
  }
  if (!isEntry(root.calendars ?? {})) {
    throw new Fault(lineOf('calendars'), 'The calendars are not given by name.', 'Put each under its name.');
  }
  if (root.owner !== undefined && typeof root.owner !== 'string') {
    throw new Fault(lineOf('owner'), `The owner cannot be ${quote(root.owner)}.`, 'Use a string.');
  }
}

function implausibleInstant(job: unknown): { field: string; value: number } | undefined {
  const triggers = isEntry(job) && Array.isArray(job.triggers) ? (job.triggers as unknown[]) : [];
  for (const [index, trigger] of triggers.entries()) {
    for (const key of ['at', 'startAt', 'endAt']) {
      const value = isEntry(trigger) ? trigger[key] : undefined;
      if (typeof value === 'number' && value !== 0 && value < LEAST_EPOCH_MILLISECONDS) {
        return { field: `triggers[${index}].${key}`, value };
      }
    }
  }
  return undefined;
}

/** Reads a file that has the shapes of the API. */
export function readNative(format: 'yaml' | 'json', document: Document): Contents {
  let known: Map<string, number> | undefined;
  const lines = (): Map<string, number> => (known ??= document.lines());
  const root = document.value;
  checkSections(root, (field) => lines().get(field));

  const calendars = Object.entries(root.calendars ?? {}).map(([name, calendar]): [string, unknown] => [
    name.trim(),
    tidy(calendarSchema as Shape, calendar),
  ]);
  const jobs = [root.jobs ?? []].flat().map((job) => tidy(jobEntrySchema as Shape, job));
  const contents: Contents = {
    format,
    owner: (root.owner as string | undefined)?.trim(),
    jobs,
    calendars: Object.fromEntries(calendars),
    findings: [],
    // Without its jobs, it may be the first half of a file.
    keep: root.jobs === undefined ? 'all' : [],
    lines,
  };
  if (isEntry(root.jobs)) {
    for (const [field, line] of new Map(lines())) lines().set(field.replace(/^jobs\b/, 'jobs[0]'), line);
  }

  for (const [index, job] of jobs.entries()) {
    const instant = implausibleInstant(job);
    if (!instant) continue;
    const line = lines().get(`jobs[${index}].${instant.field}`) ?? lines().get(`jobs[${index}]`);
    const problem = `The number ${instant.value} would be read as milliseconds since 1970.`;
    contents.findings.push(new Fault(line, problem, "Write the time like '2030-01-31T09:00'.").finding);
    jobs[index] = undefined;
  }
  return contents;
}
