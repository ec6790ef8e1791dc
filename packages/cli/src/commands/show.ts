import type { Run, Scheduler, TriggerInfo } from '#engine';
import { formatKey, SchedulerError } from '#values';
import { type StoreOptions, withClient } from '../client.js';
import { UsageError } from '../failure.js';
import { findJob, findTrigger, type KeyOptions } from '../keys.js';
import { type Cell, columns, table } from '../terminal/table.js';
import { answer, colors, note, safe, safeLines } from '../terminal/text.js';
import { formatMoment } from '../terminal/times.js';
import { RUN_HEADINGS, runCells, scheduleInWords, TRIGGER_HEADINGS, triggerCells } from '../terminal/views.js';

export interface ShowOptions extends StoreOptions, KeyOptions {
  trigger?: string;
  run?: number;
}

const MOST_TRIGGERS = 50;
const MOST_RUNS = 5;

function inWords(value: unknown, zone?: string): string {
  if (value instanceof Date) return formatMoment(value, zone);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A title, and under it the facts that have a value. */
function sheet(title: string, facts: Record<string, unknown>, zone?: string): string[] {
  const rows = Object.entries(facts)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([label, value]) => [label, inWords(value, zone)] as const)
    .filter(([, text]) => !['', '{}', '[]'].includes(text))
    .map(([label, text]): Cell[] => [[label, colors.dim], text]);
  return [colors.bold(safe(title)), ...columns(rows).map((line) => `  ${line}`)];
}

function declaredBy({ owner, edited }: Pick<TriggerInfo, 'owner' | 'edited'>): string | undefined {
  return owner && (edited ? `${owner}, and edited since` : owner);
}

async function showJob(client: Scheduler, key: string, options: ShowOptions): Promise<void> {
  const job = await findJob(client, key, options);
  const triggers = await client.listTriggers({ job, limit: MOST_TRIGGERS });
  const runs = (await client.listRuns({ job, limit: MOST_RUNS })).items;
  const moreTriggers = triggers.cursor !== undefined;
  const { name: _name, group: _group, paused: _paused, owner: _owner, edited: _edited, pausedBy, ...facts } = job;
  const triggerRows = triggers.items.map((trigger) => [formatKey(trigger), ...triggerCells(trigger)]);
  answer(options, { ...job, triggers: triggers.items, moreTriggers, runs }, () => [
    ...sheet(formatKey(job), { ...facts, pausedBy: pausedBy.join(', '), declaredBy: declaredBy(job) }),
    '',
    ...(triggerRows.length > 0 ? table(['TRIGGER', ...TRIGGER_HEADINGS], triggerRows) : ['It has no trigger.']),
    ...(moreTriggers ? [colors.dim('… and more: see "escapement list triggers --job".')] : []),
    '',
    ...(runs.length > 0 ? table(RUN_HEADINGS, runs.map(runCells)) : ['It has no runs in the history.']),
  ]);
}

function triggerSheet(trigger: TriggerInfo): string[] {
  const { name: _name, group: _group, paused: _paused, owner: _owner, edited: _edited, job, state, ...facts } = trigger;
  const first = { job: formatKey(job), state, schedule: scheduleInWords(trigger) };
  return sheet(formatKey(trigger), { ...first, ...facts, declaredBy: declaredBy(trigger) }, trigger.zone);
}

function runSheet({ id, job, trigger, error, missed, missedCapped, ...facts }: Run): string[] {
  const dropped = missed > 0 ? `${missed}${missedCapped ? ' or more' : ''}` : undefined;
  const lines = sheet(`Run ${id}`, { job: formatKey(job), trigger: formatKey(trigger), ...facts, dropped });
  for (let cause = error; cause; cause = cause.cause) {
    lines.push('', (cause === error ? '' : 'Caused by ') + safeLines(cause.stack ?? `${cause.name}: ${cause.message}`));
  }
  return lines;
}

export function show(key: string | undefined, options: ShowOptions): Promise<void> {
  const { trigger: triggerKey, run: runId } = options;
  if ([key, triggerKey, runId].filter((target) => target !== undefined).length !== 1) {
    throw new UsageError('Say what to show.', 'Give one of a job, --trigger or --run.');
  }
  return withClient(options, async (client) => {
    if (key !== undefined) return showJob(client, key, options);
    if (triggerKey !== undefined) {
      const trigger = await findTrigger(client, triggerKey, options);
      return answer(options, trigger, () => triggerSheet(trigger));
    }
    const run = await client.getRun(runId as number);
    if (!run)
      throw new SchedulerError(`There is no run ${runId}.`, { code: 'NOT_FOUND', mend: 'See "escapement runs".' });
    return answer(options, run, () => runSheet(run));
  });
}

export function why(key: string, options: StoreOptions & KeyOptions): Promise<void> {
  return withClient(options, async (client) => {
    const job = await findJob(client, key, options);
    const explanation = await client.explain(job);
    answer(options, explanation, () => explanation.reasons.map(({ message }) => safe(message)));

    // A job that fires on time and fails looks, to whoever waits for its work, like one that does not run.
    const [last] = (await client.listRuns({ job, limit: 1 })).items;
    if (last?.error) note(`Its last run did not succeed. See "escapement show --run ${last.id}".`);
  });
}
