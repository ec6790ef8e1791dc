import { compileTimetable, jitterFor, type Origin, type Timetable } from '#schedule';
import { type KeyId, memoize } from '#values';
import { firesOnce, type TriggerSpec } from '../definitions/trigger.js';
import type { JobRecord, TriggerRecord, StoredState } from '../store/records.js';
import type { Fire } from './pending-fire.js';
import type { Gap, Snapshot } from './snapshot.js';
import { encodeNotes, parseStored } from './stored-json.js';

export interface TriggerNotes {
  /** How many of its `times` were used up before `startAt`. */
  used?: number;
  /** The trigger's own pause. */
  paused?: true;
  /** Set while any pause (its own, its job's or its group's) holds it. */
  heldSince?: number;
  gaps?: Gap[];
  /** The latest time that was passed over without a run. */
  passedAt?: number;
  /** The `sync` owner that declared it. */
  owner?: string;
  /** The span that scheduled it, as a W3C `traceparent`. */
  trace?: string;
  /** Why it was set aside. */
  fault?: string;
  /** What a carrier carries. */
  fire?: Fire;
}

/** Triggers that fall due together often share a definition. */
const specOf = memoize(256, (definition: string) => parseStored<TriggerSpec>(definition, "trigger's definition"));

function withoutGaps(timetable: Timetable, gaps: readonly Gap[]): Timetable {
  const next = (after: number): number | undefined => {
    let time = timetable.next(after);
    for (let gap = gapAround(gaps, time); gap; gap = gapAround(gaps, time)) time = timetable.next(gap[1] - 1);
    return time;
  };
  return { ...timetable, next };
}

function gapAround(gaps: readonly Gap[], time: number | undefined): Gap | undefined {
  return time === undefined ? undefined : gaps.find(([from, until]) => from <= time && time < until);
}

/** A trigger record, opened up for change. `toRecord` works out where it then belongs. */
export class TriggerDraft {
  definition: string;
  data: string | null;
  calendar: string | null;
  priority: number;
  zone: string;
  startAt: number;
  nextAt: number | null;
  previousAt: number | null;
  unfinished: number;
  readonly notes: TriggerNotes;

  private parsedSpec: TriggerSpec | undefined;

  constructor(readonly record: TriggerRecord) {
    this.definition = record.definition;
    this.data = record.data;
    this.calendar = record.calendar;
    this.priority = record.priority;
    this.zone = record.zone;
    this.startAt = record.startAt;
    this.nextAt = record.nextAt;
    this.previousAt = record.previousAt;
    this.unfinished = record.unfinished;
    this.notes = record.notes === null ? {} : readNotes(record.notes);
  }

  get key(): KeyId {
    return this.record.key;
  }

  get spec(): TriggerSpec {
    return (this.parsedSpec ??= specOf(this.definition));
  }

  redefine(definition: string, spec: TriggerSpec): void {
    this.definition = definition;
    this.parsedSpec = spec;
  }

  get origin(): Origin {
    return { zone: this.zone, startAt: this.startAt, used: this.notes.used ?? 0 };
  }

  set origin({ zone, startAt, used }: Origin) {
    this.zone = zone;
    this.startAt = startAt;
    this.notes.used = used || undefined;
  }

  /** No time up to this one will fire. */
  get doneUntil(): number {
    return Math.max(this.previousAt ?? -1, this.notes.passedAt ?? -1);
  }

  /** It has no time left and no fire unfinished. */
  get spent(): boolean {
    return this.nextAt === null && this.unfinished === 0;
  }

  /** Its calendar must be loaded. A one-off is never passed over, so gaps do not apply to it. */
  timetable(snapshot: Snapshot, globalGaps: readonly Gap[] = []): Timetable {
    const calendar = this.calendar === null ? undefined : snapshot.calendar(this.calendar, this.zone);
    const timetable = compileTimetable(this.spec, this.origin, calendar);
    const gaps = this.gapsAhead(globalGaps);
    return gaps.length === 0 || firesOnce(this.spec) ? timetable : withoutGaps(timetable, gaps);
  }

  private gapsAhead(globalGaps: readonly Gap[]): readonly Gap[] {
    const own = this.notes.gaps ?? [];
    if (globalGaps.length === 0) return own;
    const earliest = Math.max(this.record.createdAt, this.doneUntil);
    return [...own, ...globalGaps.filter(([, until]) => until > earliest)];
  }

  nextIsInGap(globalGaps: readonly Gap[] = []): boolean {
    return gapAround(this.gapsAhead(globalGaps), this.nextAt ?? undefined) !== undefined;
  }

  /** Moves on from `time`, which has been fired or passed over. */
  advance(time: number, next: number | undefined): void {
    this.nextAt = next ?? null;
    if (time !== this.previousAt) this.notes.passedAt = time;
    else if (this.notes.passedAt !== undefined) this.notes.passedAt = undefined;
    if (!this.notes.gaps) return;
    const ahead = this.notes.gaps.filter(([, until]) => until > (this.nextAt ?? Infinity));
    for (const [, until] of this.notes.gaps) {
      if (until <= (this.nextAt ?? 0) && until - 1 > this.doneUntil) this.notes.passedAt = until - 1;
    }
    this.notes.gaps = ahead.length > 0 ? ahead : undefined;
  }

  /** Takes the gap's times out of the schedule. Times that were owed before it stay owed. */
  passOver(gap: Gap, snapshot: Snapshot): void {
    if (this.nextAt === null || this.nextAt >= gap[1] || gap[0] >= gap[1]) return;
    this.notes.gaps = [...(this.notes.gaps ?? []), gap];
    if (firesOnce(this.spec) || !this.nextIsInGap()) return;
    this.advance(this.nextAt, this.timetable(snapshot).next(this.nextAt));
  }

  private get state(): StoredState {
    if (this.notes.fault !== undefined) return 'error';
    return this.notes.heldSince === undefined ? 'scheduled' : 'paused';
  }

  /** Its next time has to wait for a fire that is unfinished. */
  get blocked(): boolean {
    return this.unfinished > 0 && this.nextAt !== null && this.spec.overlap !== 'allow';
  }

  private get dueAt(): number | null {
    const { nextAt, record } = this;
    if (nextAt === null || this.notes.fire || this.notes.fault !== undefined) return nextAt;
    const unmoved = nextAt === record.nextAt && this.definition === record.definition && record.state !== 'error';
    return unmoved ? record.dueAt : nextAt + jitterFor(this.spec, record.key, nextAt);
  }

  /**
   * Without its job, a trigger cannot be claimed. A blocked one leaves its lane only once it is due. Most fires end
   * before that, and then their end moves the trigger in no index.
   */
  toRecord(job: JobRecord | undefined, now: number): TriggerRecord {
    const { record, state, dueAt } = this;
    const waiting = state === 'scheduled' && dueAt !== null && job !== undefined;
    const claimable = waiting && !((dueAt <= now || job.concurrency !== null) && this.blocked);
    return {
      id: record.id,
      key: record.key,
      job: record.job,
      definition: this.definition,
      data: this.data,
      calendar: this.calendar,
      priority: this.priority,
      zone: this.zone,
      startAt: this.startAt,
      createdAt: record.createdAt,
      state,
      nextAt: this.nextAt,
      dueAt,
      previousAt: this.previousAt,
      unfinished: this.unfinished,
      lane: claimable && job.concurrency === null ? job.type : null,
      queue: claimable && job.concurrency !== null ? job.key : null,
      notes: encodeNotes(this.notes),
    };
  }
}

function readNotes(json: string): TriggerNotes {
  try {
    return parseStored<TriggerNotes>(json, "trigger's notes");
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

export function blankTrigger(key: KeyId, job: KeyId, now: number): TriggerRecord {
  return {
    id: 0,
    key,
    job,
    definition: '{}',
    data: null,
    calendar: null,
    priority: 1,
    zone: 'UTC',
    startAt: now,
    createdAt: now,
    state: 'scheduled',
    nextAt: null,
    dueAt: null,
    previousAt: null,
    unfinished: 0,
    lane: null,
    queue: null,
    notes: null,
  };
}
