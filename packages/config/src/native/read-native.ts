import { calendarSchema } from '#engine';
import { quote, SECOND, suggest } from '#values';
import { type Contents, type Entry, isEntry, lineOfField } from '../contents.js';
import { jobEntrySchema } from '../file-shape.js';
import { Fault } from '../problems.js';
import type { Document } from './document.js';
import { type Shape, tidy } from './tidy.js';

const SECTIONS = ['jobs', 'calendars', 'owner'];

/** March 1973. A smaller number is a date without its dashes, or seconds, and would be due at once. */
const LEAST_EPOCH_MILLISECONDS = 1e11;

const INSTANTS = ['at', 'startAt', 'endAt'];
const INTERVALS = ['every', 'fixedDelay'];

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
  if (isEntry(root.jobs) && Object.values(root.jobs).some((job) => isEntry(job) && 'type' in job) && !root.jobs.name) {
    throw new Fault(lineOf('jobs'), 'The jobs are given by name, not as a list.', 'Begin each with "- name:".');
  }
  if (!isEntry(root.calendars ?? {})) {
    throw new Fault(lineOf('calendars'), 'The calendars are not given by name.', 'Put each under its name.');
  }
  if (root.owner !== undefined && typeof root.owner !== 'string') {
    throw new Fault(lineOf('owner'), `The owner cannot be ${quote(root.owner)}.`, 'Use a string.');
  }
}

/** The first number in a job that would be read as milliseconds, and can hardly be meant so. */
function implausibleNumber(job: unknown): { field: string; problem: string; mend: string } | undefined {
  if (!isEntry(job)) return undefined;
  const triggers = Array.isArray(job.triggers) ? (job.triggers as unknown[]) : [];
  const numbers = [
    ...numbersIn(job, '', ['timeout']),
    ...triggers.flatMap((trigger, index) => numbersIn(trigger, `triggers[${index}].`, [...INSTANTS, ...INTERVALS])),
  ];
  for (const { field, key, value } of numbers) {
    const problem = `The number ${value} would be read as milliseconds`;
    if (INSTANTS.includes(key) && value < LEAST_EPOCH_MILLISECONDS) {
      return { field, problem: `${problem} since 1970.`, mend: "Write the time like '2030-01-31T09:00'." };
    }
    if (value < SECOND) {
      return { field, problem: `${problem}.`, mend: `Give it a unit, as in ${value}s, ${value}m or ${value}ms.` };
    }
  }
  return undefined;
}

function numbersIn(entry: unknown, parent: string, keys: string[]): { field: string; key: string; value: number }[] {
  return keys.flatMap((key) => {
    const value = isEntry(entry) ? entry[key] : undefined;
    return typeof value === 'number' && value !== 0 ? { field: parent + key, key, value } : [];
  });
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
    const fault = implausibleNumber(job);
    if (!fault) continue;
    const line = lineOfField(lines(), `jobs[${index}].${fault.field}`);
    contents.findings.push(new Fault(line, fault.problem, fault.mend).finding);
    jobs[index] = undefined;
  }
  return contents;
}
