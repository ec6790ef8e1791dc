import type { JobInfo, Scheduler, TriggerInfo } from '#engine';
import { DEFAULT_GROUP, formatKey, type Key, nearestName, quote, SchedulerError } from '#values';
import { UsageError } from './failure.js';

export interface KeyOptions {
  group?: string;
}

const MOST_SUGGESTED_FROM = 1000;

/** Keys are written as they are listed, `group/name`. Either part may itself hold a slash. */
function readingsOf(text: string, { group }: KeyOptions): [Key, ...Key[]] {
  if (group !== undefined) return [{ group, name: text }];
  const splits = [...text.matchAll(/(?<=\S.*)\/(?=.*\S)/g)].map(({ index }) => ({
    group: text.slice(0, index),
    name: text.slice(index + 1),
  }));
  const whole = { group: DEFAULT_GROUP, name: text };
  return splits[0] ? [splits[0], ...splits.slice(1), whole] : [whole];
}

export function newKey(text: string, options: KeyOptions): Key {
  return readingsOf(text, options)[0];
}

async function lookUp<Found extends Key>(
  text: string,
  options: KeyOptions,
  get: (key: Key) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const found = (await Promise.all(readingsOf(text, options).map(get))).filter((each) => each !== undefined);
  if (found.length <= 1) return found[0];
  const groups = found.map(({ group }) => quote(group)).join(' or ');
  throw new UsageError(`${quote(text)} could be in the group ${groups}.`, 'Give the bare name, and --group.');
}

function notFound(
  kind: string,
  text: string,
  known: readonly Key[],
  otherwise = `See "escapement list ${kind}s".`,
): SchedulerError {
  const sameName = known.find(({ name }) => name === text);
  const nearest = sameName ? formatKey(sameName) : nearestName(text, known.map(formatKey));
  const mend = nearest === undefined ? otherwise : `Did you mean ${quote(nearest)}?`;
  return new SchedulerError(`There is no ${kind} ${quote(text)}.`, { code: 'NOT_FOUND', mend });
}

export function lookUpJob(client: Scheduler, text: string, options: KeyOptions): Promise<JobInfo | undefined> {
  return lookUp(text, options, (key) => client.getJob(key));
}

/** `mend` is for when no stored job has a name like it. */
export async function findJob(client: Scheduler, text: string, options: KeyOptions, mend?: string): Promise<JobInfo> {
  const job = await lookUpJob(client, text, options);
  if (job) return job;
  throw notFound('job', text, (await client.listJobs({ limit: MOST_SUGGESTED_FROM })).items, mend);
}

export function lookUpTrigger(client: Scheduler, text: string, options: KeyOptions): Promise<TriggerInfo | undefined> {
  return lookUp(text, options, (key) => client.getTrigger(key));
}

export async function findTrigger(client: Scheduler, text: string, options: KeyOptions): Promise<TriggerInfo> {
  const trigger = await lookUpTrigger(client, text, options);
  if (trigger) return trigger;
  throw notFound('trigger', text, (await client.listTriggers({ limit: MOST_SUGGESTED_FROM })).items);
}

export function keyOf({ name, group }: Key): Key {
  return { name, group };
}
