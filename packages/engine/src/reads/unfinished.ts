import { byteOrder, type KeyId } from '#values';
import { carriersWithin, userKey } from '../rules/pending-fire.js';
import type { KeyRange, StoreReader } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';

export interface Stretch {
  triggers: TriggerRecord[];
  /** Where the stretch ends, if more may follow. */
  last: { job: KeyId; key: KeyId } | undefined;
}

/**
 * The first triggers in the range that have an unfinished fire, in key order. No index holds them, since keeping one
 * would be a large part of every fire's cost. Each has a run going on or a carrier waiting, and is found through that.
 */
export function* findUnfinished(
  store: StoreReader,
  keys: KeyRange,
  job: KeyId | undefined,
  limit: number,
): Procedure<Stretch> {
  const runs = yield* wait(store.findRuns({ job, status: 'running', limit: Number.MAX_SAFE_INTEGER }));
  const carriers = yield* wait(store.findTriggers({ keys: carriersWithin(keys), limit }));
  const waiting = carriers.map(({ key }) => userKey(key));
  const lastKnown = carriers.length === limit ? waiting.at(-1) : undefined;

  const inStretch = (key: KeyId): boolean =>
    byteOrder(key, keys.above) > 0 &&
    (keys.below === undefined || byteOrder(key, keys.below) < 0) &&
    (lastKnown === undefined || byteOrder(key, lastKnown) <= 0);
  const candidates = [...new Set([...runs.map(({ trigger }) => userKey(trigger)), ...waiting])].filter(inStretch);
  const found = yield* wait(store.triggers(candidates, 'none'));
  const triggers = found.filter((trigger) => trigger.unfinished > 0 && (job ?? trigger.job) === trigger.job);
  return {
    triggers: triggers.sort((a, b) => byteOrder(a.key, b.key)),
    last: lastKnown === undefined ? undefined : { job: '', key: lastKnown },
  };
}
