import { DEFAULT_GROUP, formatKey, type Key, quote } from '#values';
import { Fault } from '../problems.js';
import type { Element } from './element.js';
import { Fields } from './fields.js';
import type { JobList } from './job-list.js';
import { readDataMap } from './quartz-data.js';
import { reportVolatility, translateTrigger, TRIGGER_KINDS, triggerFields } from './quartz-trigger.js';

const JOB_FIELDS = [
  'name',
  'group',
  'description',
  'job-class',
  'volatility',
  'durability',
  'recover',
  'job-data-map',
] as const;

function readJob(element: Element, list: JobList, concerns: (key: Key) => void): void {
  const job = new Fields(element, JOB_FIELDS, list.findings);
  const key = { name: job.required('name'), group: job.text('group') ?? DEFAULT_GROUP };
  concerns(key);
  reportVolatility(job, list);
  // Both are false by default in Quartz, and true by default in a declaration.
  const entry = {
    type: list.typeOfClass(job.required('job-class'), job.line('job-class')),
    description: job.text('description'),
    durable: job.flag('durability') ? undefined : false,
    recover: job.flag('recover') ? undefined : false,
    data: readDataMap(job.get('job-data-map'), list.findings),
  };
  list.addJob(key, { entry, line: element.line });
}

function readTrigger(element: Element, list: JobList, concerns: (key: Key) => void): void {
  const trigger = triggerFields(element, list);
  const job = { name: trigger.required('job-name'), group: trigger.text('job-group') ?? DEFAULT_GROUP };
  if (!list.has(job)) {
    const problem = `The trigger is for the job ${quote(formatKey(job))}, which could not be found in this file.`;
    throw new Fault(trigger.line('job-name'), problem, 'Check its job-name and job-group.', 'NOT_FOUND');
  }
  concerns(job);
  list.addTrigger(job, translateTrigger(element, trigger, job, list));
}

function reportDirectives(element: Element, list: JobList): void {
  // `ignore-duplicates` matters only when nothing is overwritten.
  const directives = new Fields(element, ['overwrite-existing-data', 'ignore-duplicates'], list.findings);
  if (directives.flag('overwrite-existing-data') !== false) return;
  const problem = 'An entry that changes in the file always replaces the stored one.';
  list.warn(directives.line('overwrite-existing-data'), problem, 'Remove overwrite-existing-data.');
}

/** Reads `<job-scheduling-data>`, 1.8 and 2.0. */
export function readQuartz(root: Element, list: JobList): void {
  const entries: Element[][] = [];
  for (const section of list.childrenOf(root, ['schedule', 'pre-processing-commands', 'processing-directives'])) {
    if (section.name === 'schedule') entries.push(list.childrenOf(section, ['job', 'trigger']));
    else if (section.name === 'processing-directives')
      list.attempt(() => reportDirectives(section, list), section.line);
    else {
      for (const { name, line } of section.children) {
        list.warn(line, `The command <${name}> is not carried out.`, 'What you take out of the file is removed.');
      }
    }
  }
  const named = (name: string): Element[] => entries.flat().filter((entry) => entry.name === name);
  for (const job of named('job')) list.attempt((concerns) => readJob(job, list, concerns), job.line);
  for (const trigger of named('trigger').flatMap((wrapper) => list.childrenOf(wrapper, TRIGGER_KINDS))) {
    list.attempt((concerns) => readTrigger(trigger, list, concerns), trigger.line);
  }
  list.refuseJobsThatWouldVanish();
}
