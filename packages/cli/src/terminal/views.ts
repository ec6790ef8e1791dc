import type { JobInfo, Run, TriggerInfo } from '#engine';
import { describeTrigger, hostZone } from '#schedule';
import { formatKey } from '#values';
import { type Cell, stateCell, table } from './table.js';
import { colors } from './text.js';
import { formatSpan, formatTime } from './times.js';

/** A stored trigger always has a start and a zone, which are worth words only when they are not the obvious ones. */
export function scheduleInWords(trigger: TriggerInfo): string {
  if (trigger.error !== undefined) return trigger.error;
  const startAt = trigger.startAt.getTime() > Date.now() ? trigger.startAt : undefined;
  const zone = trigger.zone === hostZone() ? undefined : trigger.zone;
  const words = describeTrigger({ ...trigger, startAt, zone });
  return trigger.calendar === undefined ? words : `${words}, calendar ${trigger.calendar}`;
}

export const TRIGGER_HEADINGS = ['STATE', 'NEXT FIRE', 'SCHEDULE'];

export function triggerCells(trigger: TriggerInfo, label = ''): Cell[] {
  const { state, nextFireAt, zone } = trigger;
  return [stateCell(state), nextFireAt ? formatTime(nextFireAt, zone) : '-', label + scheduleInWords(trigger)];
}

export interface ListedJob extends JobInfo {
  triggers: TriggerInfo[];
  moreTriggers?: boolean;
}

/** A line for each trigger, with its job on the first. */
export function jobTable(jobs: readonly ListedJob[]): string[] {
  const rows = jobs.flatMap((job): Cell[][] => {
    const lines = job.triggers.map((trigger) =>
      triggerCells(trigger, trigger.name === job.name ? '' : `${trigger.name}: `),
    );
    if (lines.length === 0) lines.push([job.pausedBy.length > 0 ? stateCell('paused') : '-', '-', 'No trigger']);
    if (job.moreTriggers) lines.push(['', '', ['… and more triggers', colors.dim]]);
    return lines.map((cells, index) => [...(index === 0 ? [formatKey(job), job.type] : ['', '']), ...cells]);
  });
  return table(['JOB', 'TYPE', ...TRIGGER_HEADINGS], rows);
}

export const RUN_HEADINGS = ['RUN', 'STARTED', 'STATUS', 'TOOK', 'JOB', 'DETAIL'];

function detailOf({ attempt, error, result, missed, missedCapped, retryAt }: Run): string {
  const parts = [
    attempt > 1 && `attempt ${attempt}`,
    error?.message.replace(/\.$/, ''),
    retryAt && `retry at ${formatTime(retryAt)}`,
    missed > 0 && `${missed}${missedCapped ? '+' : ''} dropped`,
    result !== undefined && JSON.stringify(result),
  ];
  return parts.filter(Boolean).join('; ');
}

export function runCells(run: Run): Cell[] {
  const took = run.finishedAt ? formatSpan(run.finishedAt.getTime() - run.startedAt.getTime()) : '-';
  return [String(run.id), formatTime(run.startedAt), stateCell(run.status), took, formatKey(run.job), detailOf(run)];
}
