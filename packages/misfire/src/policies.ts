import type { Timetable } from '#schedule';
import { MINUTE, quote, SchedulerError, suggest } from '#values';

export const MISFIRE_POLICIES = ['fire-once', 'skip', 'fire-all', 'restart-keep-count', 'restart-drop-missed'] as const;

/** What becomes of a trigger's due times when it is too late for them. */
export type MisfirePolicy = (typeof MISFIRE_POLICIES)[number];

export const DEFAULT_MISFIRE_THRESHOLD = MINUTE;

export function checkMisfirePolicy(policy: MisfirePolicy, timetable: Timetable): void {
  if (!MISFIRE_POLICIES.includes(policy)) {
    throw new SchedulerError(`${quote(policy)} is not a misfire policy.`, {
      code: 'INVALID_ARGUMENT',
      mend: suggest(String(policy), MISFIRE_POLICIES),
      field: 'misfire',
    });
  }
  if (policy.startsWith('restart') && timetable.kind !== 'every') {
    throw new SchedulerError(`The misfire policy ${quote(policy)} goes only with every, and without between.`, {
      code: 'INVALID_SCHEDULE',
      mend: "Use 'fire-once', 'skip' or 'fire-all'.",
      field: 'misfire',
    });
  }
}
