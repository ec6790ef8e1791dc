import type { MisfirePolicy } from '#misfire';
import { originOf, type Schedule } from '#schedule';
import { type Instant, type Key, splitKey } from '#values';
import { type JobDataMap, tryDecode } from '../definitions/job-data.js';
import {
  DEFAULT_MISFIRE,
  DEFAULT_OVERLAP,
  firesOnce,
  type OverlapPolicy,
  type TriggerSpec,
} from '../definitions/trigger.js';
import type { Snapshot } from '../rules/snapshot.js';
import { TriggerDraft } from '../rules/trigger-draft.js';
import type { Procedure } from '../store/procedure.js';
import type { TriggerRecord } from '../store/records.js';
import { loadProvenance, type Provenance, provenanceOf } from './job-view.js';
import { toDate } from './run-view.js';

export const TRIGGER_STATES = ['scheduled', 'running', 'paused', 'error'] as const;
export type TriggerState = (typeof TRIGGER_STATES)[number];

export function stateOf({ state, unfinished }: TriggerRecord, everythingPaused: boolean): TriggerState {
  if (state !== 'scheduled') return state;
  if (everythingPaused) return 'paused';
  return unfinished > 0 ? 'running' : 'scheduled';
}

interface TriggerFacts extends Key, Provenance {
  job: Key;
  at?: Date;
  zone: string;
  startAt: Date;
  endAt?: Date;
  data: JobDataMap;
  priority: number;
  misfire: MisfirePolicy;
  overlap: OverlapPolicy;
  /** Its own pause. `state` tells whether any pause holds it. */
  paused: boolean;
  /** `running` while a fire is unfinished, which includes waiting for a retry. */
  state: TriggerState;
  /** Without jitter. Null while it is paused, and when no time is known. */
  nextFireAt: Date | null;
  previousFireAt: Date | null;
  /** Why its state is `error`. */
  error: string | undefined;
}

/** A stored trigger. */
export type TriggerInfo = TriggerFacts & Schedule & Omit<TriggerSpec, keyof TriggerFacts | keyof Schedule>;

function instantsOf(spec: Partial<TriggerSpec>, zone: string): { at?: Date; endAt?: Date } {
  const read = (instant: Instant): Date =>
    new Date(originOf({ at: instant, startAt: instant }, { zone, now: 0 }).startAt);
  return {
    ...(spec.at !== undefined && { at: read(spec.at) }),
    ...(spec.endAt !== undefined && { endAt: read(spec.endAt) }),
  };
}

/** The next time, seen past any pause of everything that the trigger has yet to pass over. */
export function nextTimeOf(snapshot: Snapshot, draft: TriggerDraft): number | null {
  const { past } = snapshot.globalPause();
  if (draft.nextAt === null || firesOnce(draft.spec) || !draft.nextIsInGap(past)) return draft.nextAt;
  return draft.timetable(snapshot, past).next(draft.nextAt) ?? null;
}

function toTriggerInfo(snapshot: Snapshot, draft: TriggerDraft, everythingPaused: boolean): TriggerInfo {
  const { record, notes } = draft;
  const spec: Partial<TriggerSpec> = tryDecode(record.definition) ?? {};
  const state = stateOf(record, everythingPaused);
  const info = {
    ...splitKey(record.key),
    job: splitKey(record.job),
    misfire: DEFAULT_MISFIRE,
    overlap: DEFAULT_OVERLAP,
    ...spec,
    zone: record.zone,
    startAt: new Date(record.startAt),
    data: tryDecode(record.data) ?? {},
    priority: record.priority,
    paused: notes.paused ?? false,
    state,
    nextFireAt: null as Date | null,
    previousFireAt: toDate(record.previousAt),
    error: notes.fault,
    ...provenanceOf(snapshot, 'trigger', { ...record, owner: notes.owner }),
  };
  try {
    Object.assign(info, instantsOf(spec, record.zone));
    if (state === 'scheduled' || state === 'running') info.nextFireAt = toDate(nextTimeOf(snapshot, draft));
  } catch (error) {
    // It is damaged, and will be set aside when it is due. It can be listed and mended before that.
    info.error ??= (error as Error).message;
  }
  return info as TriggerInfo;
}

export function* toTriggerInfos(snapshot: Snapshot, triggers: readonly TriggerRecord[]): Procedure<TriggerInfo[]> {
  const drafts = triggers.map((trigger) => new TriggerDraft(trigger));
  const owned = drafts.map(({ key, notes }) => ({ key, owner: notes.owner }));
  yield* loadProvenance(snapshot, 'trigger', owned);
  const { since, past } = snapshot.globalPause();
  if (past.length > 0) yield* snapshot.loadCalendarsOf(triggers);
  return drafts.map((draft) => toTriggerInfo(snapshot, draft, since !== null));
}
