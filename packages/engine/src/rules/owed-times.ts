import { latestTime } from '#misfire';
import { compileTimetable } from '#schedule';
import { LAST_INSTANT } from '#values';
import type { TriggerSpec } from '../definitions/trigger.js';
import type { TriggerDraft } from './trigger-draft.js';

/** The latest time that is neither overdue nor still to come. */
export function goneBy({ doneUntil, nextAt }: TriggerDraft, now: number): number {
  return Math.max(doneUntil, Math.min(nextAt ?? now, now) - 1);
}

/**
 * The time after which a trigger's fires are still to come, whatever its calendar now says. A moved fire stands for
 * a time other than its own, and neither may fire again.
 */
export function owedAfter(draft: TriggerDraft, spec: TriggerSpec): number {
  const { nextAt, doneUntil } = draft;
  const unmoved = compileTimetable(spec, draft.origin);
  const unfired = unmoved.next(doneUntil) ?? LAST_INSTANT;
  if (spec.onExcluded !== 'previous') return Math.max(doneUntil, Math.min(unfired, nextAt ?? LAST_INSTANT) - 1);

  // Fires only move back, so every time before the next fire has had its own.
  const until = nextAt ?? (draft.unfinished > 0 ? LAST_INSTANT : 0);
  return draft.previousAt !== null && unfired < until ? latestTime(unmoved, unfired, until - 1) : doneUntil;
}
