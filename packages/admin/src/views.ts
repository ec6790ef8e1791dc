import { describeTrigger, type JobInfo, type Run, type TriggerInfo } from '#engine';

export type TriggerView = TriggerInfo & {
  /** When it fires, in words. */
  schedule: string;
};

export interface JobView extends JobInfo {
  triggers: TriggerView[];
  moreTriggers: boolean;
}

export interface ListedJob extends JobView {
  /** Without their results and stacks, which may be large. */
  runs: Pick<Run, 'id' | 'status' | 'startedAt'>[];
}

function inWords(trigger: TriggerInfo): string {
  try {
    // Every stored trigger has a start, which says nothing about when it fires from now on.
    return describeTrigger({ ...trigger, startAt: undefined, startAfter: undefined });
  } catch {
    return 'A schedule that cannot be read';
  }
}

export function toTriggerView(trigger: TriggerInfo): TriggerView {
  return { ...trigger, schedule: inWords(trigger) };
}
