import type { JobDetail, Scheduler, Stored, Trigger, TriggerInfo } from '#engine';
import { formatKey, type Key, quote, SchedulerError } from '#values';
import { type StoreOptions, withClient } from '../client.js';
import { UsageError } from '../failure.js';
import { findJob, findTrigger, type KeyOptions, lookUpJob, lookUpTrigger, newKey } from '../keys.js';
import { answer, note, safe } from '../terminal/text.js';
import { formatMoment } from '../terminal/times.js';
import { scheduleInWords } from '../terminal/views.js';

/** Whatever else is in the options is a field of the trigger, under its name in the API. */
export interface RescheduleOptions extends StoreOptions, KeyOptions {
  data?: object;
}

export interface AddOptions extends RescheduleOptions, Pick<JobDetail, 'description' | 'timeout' | 'concurrency'> {
  type?: string;
  trigger?: string;
  attempts?: number;
  paused?: boolean;
  ifExists: 'error' | 'keep' | 'replace';
}

const OUTCOMES = { created: 'Added', replaced: 'Replaced', kept: 'Kept the stored', unchanged: 'No change to' };

/** A client stores any type, so this is where a mistyped one shows. */
export async function noteIfNoNode(client: Scheduler, job: Key): Promise<void> {
  const { reasons } = await client.explain(job).catch(() => ({ reasons: [] }));
  const stopping = reasons.filter(({ code }) => code === 'no-node' || code === 'nodes-on-standby');
  for (const { message } of stopping) note(message);
}

function describeStored({ outcome, job, triggers, nextFireAt }: Stored, subject: 'job' | 'trigger'): string {
  const what = subject === 'job' ? formatKey(job) : triggers.map(({ key }) => formatKey(key)).join(', ');
  const next = nextFireAt ? ` It fires next at ${formatMoment(nextFireAt)}.` : '';
  return safe(`${OUTCOMES[outcome]} ${subject} ${what}.${next}`);
}

function withOptionAsMend(error: unknown): never {
  if (!(error instanceof SchedulerError) || error.code !== 'ALREADY_EXISTS') throw error;
  const mend = 'Add --if-exists replace or --if-exists keep, or use another name.';
  throw new SchedulerError(error.problem, { code: error.code, mend });
}

export function add(key: string, options: AddOptions): Promise<void> {
  const { store: _store, json: _json, group: _group, type, trigger: name, ifExists, ...rest } = options;
  const { description, data, paused, timeout, concurrency, attempts, ...schedule } = rest;
  const hasTrigger = name !== undefined || Object.keys(schedule).length > 0;
  if (type === undefined && (!hasTrigger || (timeout ?? concurrency ?? attempts) !== undefined)) {
    throw new UsageError('A new job needs --type.', 'To add a trigger to a stored job, give only a schedule.');
  }
  return withClient(options, async (client) => {
    let stored: Stored;
    if (type === undefined) {
      const trigger = { ...schedule, name, description, data, paused } as Trigger;
      const job = await findJob(client, key, options, 'To add it, give --type.');
      stored = await client.addTrigger(job, trigger, { ifExists }).catch(withOptionAsMend);
    } else {
      const { name: jobName, group } = (await lookUpJob(client, key, options)) ?? newKey(key, options);
      const retry = attempts === undefined ? undefined : { attempts };
      const job = { name: jobName, group, type, description, data: { ...data }, paused, timeout, concurrency, retry };
      stored = await client
        .scheduleJob(job, hasTrigger ? [{ ...schedule, name } as Trigger] : [], { ifExists })
        .catch(withOptionAsMend);
    }
    answer(options, stored, () => [describeStored(stored, type === undefined ? 'trigger' : 'job')]);
    if (!options.json) await noteIfNoNode(client, stored.job);
  });
}

/** A job's key will do for its trigger's, if it has only one. */
async function triggerMeant(client: Scheduler, key: string, options: KeyOptions): Promise<TriggerInfo> {
  const job = (await lookUpTrigger(client, key, options)) ? undefined : await lookUpJob(client, key, options);
  if (!job) return findTrigger(client, key, options);
  const { items } = await client.listTriggers({ job, limit: 10 });
  if (items[0] && items.length === 1) return items[0];
  const names = items.map((trigger) => quote(formatKey(trigger))).join(', ');
  throw items.length === 0
    ? new UsageError(`The job ${quote(key)} has no trigger.`, 'Give it one with "escapement add".')
    : new UsageError(`The job ${quote(key)} has several triggers.`, `Name one, such as ${names}.`);
}

export function reschedule(key: string, options: RescheduleOptions): Promise<void> {
  const { store: _store, json: _json, group: _group, ...changes } = options;
  if (Object.keys(changes).length === 0) throw new UsageError('Say what to change.', 'Give --cron or --zone, say.');
  return withClient(options, async (client) => {
    const trigger = await client.rescheduleJob(await triggerMeant(client, key, options), changes);
    const next = trigger.nextFireAt
      ? `It fires next at ${formatMoment(trigger.nextFireAt, trigger.zone)}.`
      : `It is ${trigger.state}.`;
    answer(options, trigger, () => [safe(`Rescheduled ${formatKey(trigger)}: ${scheduleInWords(trigger)}.`), next]);
  });
}
