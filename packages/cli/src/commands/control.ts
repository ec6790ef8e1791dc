import type { Scheduler } from '#engine';
import { formatKey, type Key, quote, SchedulerError } from '#values';
import { type StoreOptions, withClient } from '../client.js';
import { UsageError } from '../failure.js';
import { findJob, findTrigger, keyOf, type KeyOptions } from '../keys.js';
import { answer, note, safe } from '../terminal/text.js';
import { noteIfNoNode } from './schedule.js';

export interface ControlOptions extends StoreOptions, KeyOptions {
  trigger?: string;
  calendar?: string;
  all?: boolean;
  run?: number;
  catchUp?: boolean;
  yes?: boolean;
  data?: object;
}

type Target =
  | { kind: 'job' | 'trigger'; key: Key; owner: string | undefined }
  | { kind: 'group' | 'calendar'; name: string }
  | { kind: 'all' };

/** `--group` on its own is the whole group. With a name, it says where that name is. */
async function targetOf(client: Scheduler, job: string | undefined, options: ControlOptions): Promise<Target> {
  const { trigger, calendar, all, group } = options;
  const wholeGroup = (job ?? trigger) === undefined ? group : undefined;
  if ([job, trigger, calendar, all, wholeGroup].filter((given) => given !== undefined).length !== 1) {
    throw new UsageError('Name exactly one thing to act on.', 'Give a job, or one of the options in --help.');
  }
  if (calendar !== undefined) return { kind: 'calendar', name: calendar };
  if (wholeGroup !== undefined) return { kind: 'group', name: wholeGroup };
  if (all) return { kind: 'all' };
  const found = await (job === undefined
    ? findTrigger(client, trigger as string, options)
    : findJob(client, job, options));
  return { kind: job === undefined ? 'trigger' : 'job', key: keyOf(found), owner: found.owner };
}

function done(options: ControlOptions, action: 'Paused' | 'Resumed' | 'Deleted', target: Target): void {
  const what =
    target.kind === 'all' ? 'everything' : `${target.kind} ${'key' in target ? formatKey(target.key) : target.name}`;
  answer(options, { action: action.toLowerCase(), ...target }, () => [safe(`${action} ${what}.`)]);
}

async function noteIfEmpty(client: Scheduler, target: Target): Promise<void> {
  if (target.kind !== 'group' || (await client.listJobs({ group: target.name, limit: 1 })).items.length > 0) return;
  note(`There is no job in the group ${quote(target.name)}, so this matters only to jobs that are added to it.`);
}

/** A resume lifts only its own kind of pause. */
async function noteIfStillPaused(client: Scheduler, target: Target): Promise<void> {
  if (target.kind === 'job' || target.kind === 'trigger') {
    const jobKey = target.kind === 'job' ? target.key : (await client.getTrigger(target.key))?.job;
    const pauses = (jobKey && (await client.getJob(jobKey))?.pausedBy) ?? [];
    if (pauses.length > 0)
      return note(`It is still held by another pause: ${pauses.join(', ')}. See "escapement why".`);
    if (target.kind === 'trigger') return;
  }
  const scope = 'key' in target ? { job: target.key } : 'name' in target ? { group: target.name } : {};
  const [held] = (await client.listTriggers({ ...scope, state: 'paused', limit: 1 })).items;
  if (!held) return;
  note(`Another pause still holds ${quote(formatKey(held))}. See "escapement list triggers --state paused".`);
}

export function pause(job: string | undefined, options: ControlOptions): Promise<void> {
  return withClient(options, async (client) => {
    const target = await targetOf(client, job, options);
    if (target.kind === 'job') await client.pauseJob(target.key);
    else if (target.kind === 'trigger') await client.pauseTrigger(target.key);
    else if (target.kind === 'group') await client.pauseGroup(target.name);
    else await client.pauseAll();
    done(options, 'Paused', target);
    await noteIfEmpty(client, target);
  });
}

export function resume(job: string | undefined, options: ControlOptions): Promise<void> {
  return withClient(options, async (client) => {
    const target = await targetOf(client, job, options);
    const how = { catchUp: options.catchUp };
    if (target.kind === 'job') await client.resumeJob(target.key, how);
    else if (target.kind === 'trigger') await client.resumeTrigger(target.key, how);
    else if (target.kind === 'group') await client.resumeGroup(target.name, how);
    else await client.resumeAll(how);
    done(options, 'Resumed', target);
    await noteIfEmpty(client, target);
    await noteIfStillPaused(client, target);
  });
}

export function remove(job: string | undefined, options: ControlOptions): Promise<void> {
  return withClient(options, async (client) => {
    const target = await targetOf(client, job, options);
    let deleted = false;
    if (target.kind === 'job') deleted = await client.deleteJob(target.key);
    else if (target.kind === 'trigger') deleted = await client.unscheduleJob(target.key);
    else if (target.kind === 'calendar') deleted = await client.deleteCalendar(target.name);
    else if (target.kind === 'group') {
      // In a script, `delete --group billing $JOB` with JOB unset must not take the whole group.
      if (!options.yes) throw new UsageError(`This deletes every job in ${quote(target.name)}.`, 'Add --yes to do so.');
      deleted = await client.deleteGroup(target.name);
    }
    if (!deleted) {
      throw new SchedulerError(`There is no such ${target.kind}.`, {
        code: 'NOT_FOUND',
        mend: 'See "escapement list".',
      });
    }
    done(options, 'Deleted', target);
    if ('owner' in target && target.owner !== undefined) {
      note(`It is declared by ${target.owner}. Take it out there too, or it may come back.`);
    }
  });
}

export function trigger(key: string, options: ControlOptions): Promise<void> {
  return withClient(options, async (client) => {
    const job = keyOf(await findJob(client, key, options));
    const { fireId } = await client.triggerJob(job, options.data);
    answer(options, { job, fireId }, () => [safe(`Triggered ${formatKey(job)}, as the fire ${fireId}.`)]);
    await noteIfNoNode(client, job);
  });
}

export function interrupt(key: string | undefined, options: ControlOptions): Promise<void> {
  const { run: runId } = options;
  if ((key === undefined) === (runId === undefined))
    throw new UsageError('Say what to interrupt.', 'Give a job or --run.');
  return withClient(options, async (client) => {
    const target = runId === undefined ? keyOf(await findJob(client, key as string, options)) : { runId };
    const what = 'runId' in target ? `run ${target.runId}` : formatKey(target);
    if (!(await client.interrupt(target))) {
      throw new SchedulerError(`Nothing was interrupted: ${what} is not running.`, { code: 'NOT_FOUND' });
    }
    answer(options, { action: 'interrupted', ...target }, () => [safe(`Asked ${what} to stop.`)]);
  });
}
