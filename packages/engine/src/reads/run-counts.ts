import * as v from 'valibot';
import { type Duration, HOUR, parseMilliseconds, SchedulerError } from '#values';
import { duration, fields, parseShape, wholeNumber } from '../definitions/shape.js';
import type { Snapshot } from '../rules/snapshot.js';
import { type Procedure, wait } from '../store/procedure.js';
import { RUN_STATUSES, type RunStatus } from '../store/records.js';

export interface RunCountQuery {
  /** The length of each period. An hour by default. */
  every?: Duration;
  /** 24 by default, and 100 at most. The last is the one that is going on. */
  periods?: number;
}

/** The runs in the history that started in one period, by the status that they have now. */
export interface RunCount {
  from: Date;
  until: Date;
  /** From 2,000 in a period, `succeeded` may be reckoned from run ids, and be slightly high. */
  counts: Record<RunStatus, number>;
}

const countQuery = fields({ every: v.optional(duration, HOUR), periods: v.optional(wholeNumber(1, 100), 24) });

function readLength(every: Duration): number {
  const length = parseMilliseconds(every, 'every');
  if (length > 0) return length;
  throw new SchedulerError('A period cannot have a length of 0.', {
    code: 'INVALID_ARGUMENT',
    mend: "Use a duration such as '1h'.",
    field: 'every',
  });
}

/** Oldest first. Periods begin at whole multiples of their length, so they stay put from one call to the next. */
export function* countRuns(snapshot: Snapshot, query: RunCountQuery = {}): Procedure<RunCount[]> {
  const { every, periods } = parseShape(countQuery, query, 'query');
  const length = readLength(every);
  const first = (Math.floor(snapshot.now / length) - periods + 1) * length;
  const edgeAt = (index: number): number => first + index * length;
  const edges = Array.from({ length: periods + 1 }, (_, index) => edgeAt(index));
  return (yield* wait(snapshot.store.tallyRuns(edges))).map((tally, index) => ({
    from: new Date(edgeAt(index)),
    until: new Date(edgeAt(index + 1)),
    counts: Object.fromEntries(RUN_STATUSES.map((status) => [status, tally[status] ?? 0])) as RunCount['counts'],
  }));
}
