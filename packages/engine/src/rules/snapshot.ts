import { type Calendar, compileCalendar, type CompiledCalendar } from '#schedule';
import { formatKey, type KeyId, memoize, quote, SchedulerError } from '#values';
import { tryDecode } from '../definitions/job-data.js';
import type { StoreReader } from '../store/job-store.js';
import type { Procedure } from '../store/procedure.js';
import type { EntryRecord, JobRecord, TriggerRecord } from '../store/records.js';
import { EntryKind } from './entries.js';
import { Tracked } from './tracked.js';

/** Scheduled times from `from` up to but not including `until`, which a trigger passes over. */
export type Gap = readonly [from: number, until: number];

export interface GlobalPause {
  since: number | null;
  /** Earlier pauses. Each trigger passes over them when it next comes due, so that resuming touches one record. */
  past: Gap[];
}

export const calendars = new EntryKind<Calendar>('calendar');
export const groupPauses = new EntryKind<{ since: number }>('pause\tgroup');
export const globalPauses = new EntryKind<GlobalPause>('pause');
export const EVERYTHING = '*all';

const compile = memoize(500, (_key: string, entry: EntryRecord, zone: string) =>
  compileCalendar(calendars.parse(entry), zone),
);

export function notFound(what: 'job' | 'trigger', key: KeyId): SchedulerError {
  return new SchedulerError(`There is no ${what} ${quote(formatKey(key))}.`, {
    code: 'NOT_FOUND',
    mend: 'Check its name and group: a key given as a string is a name in the group DEFAULT.',
  });
}

export interface Setting {
  /** No other transaction runs at the same time. */
  alone: boolean;
  /** The clock is moved by hand. */
  simulated: boolean;
}

/** The records that one transaction or read has seen, at one moment. */
export class Snapshot {
  readonly jobs: Tracked<JobRecord>;
  readonly triggers: Tracked<TriggerRecord>;
  readonly entries: Tracked<EntryRecord>;
  private readonly calendarsByZone = new Map<EntryRecord, Map<string, CompiledCalendar>>();

  constructor(
    readonly store: StoreReader,
    readonly now: number,
    readonly setting: Setting,
  ) {
    const { alone } = setting;
    this.jobs = new Tracked((keys, lock) => store.jobs(keys, lock), alone);
    this.triggers = new Tracked((keys, lock) => store.triggers(keys, lock === 'none' ? lock : 'exclusive'), alone);
    this.entries = new Tracked((keys, lock) => store.entries(keys, lock), alone);
  }

  *loadCalendarsOf(triggers: readonly TriggerRecord[]): Procedure<void> {
    const keys: string[] = [];
    for (const { calendar } of triggers) if (calendar !== null) keys.push(calendars.key(calendar));
    yield* this.entries.load(keys, 'none');
  }

  /** A loaded calendar, as a trigger in `zone` reads it. */
  calendar(name: string, zone: string): CompiledCalendar {
    const entry = this.entries.get(calendars.key(name));
    if (!entry) {
      throw new SchedulerError(`There is no calendar ${quote(name)}.`, {
        code: 'NOT_FOUND',
        mend: 'Add it first, with addCalendar.',
        field: 'calendar',
      });
    }
    const byZone = this.calendarsByZone.get(entry) ?? new Map<string, CompiledCalendar>();
    const compiled = byZone.get(zone) ?? compile(zone + entry.value, entry, zone);
    this.calendarsByZone.set(entry, byZone.set(zone, compiled));
    return compiled;
  }

  /** Nothing is paused as far as a transaction knows that has not loaded this entry. */
  globalPause(): GlobalPause {
    return { since: null, past: [], ...tryDecode(this.entries.get(globalPauses.key(EVERYTHING))?.value ?? null) };
  }
}
