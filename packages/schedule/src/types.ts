import type { Duration, Instant } from '#values';

export type Weekday = 'SUN' | 'MON' | 'TUE' | 'WED' | 'THU' | 'FRI' | 'SAT';

/** Decides what weekday numbers mean, and how the two day fields combine. */
export type CronDialect = 'quartz' | 'spring' | 'unix';

/** Two times of day, `'HH:MM'` or `'HH:MM:SS'`, both included. If the second is the earlier, it is on the next day. */
export type TimeRange = readonly [from: string, to: string];

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** A union whose members refuse one another's keys. */
type OneOf<Union, Keys extends PropertyKey = KeysOf<Union>> = Union extends unknown
  ? Union & { [Key in Exclude<Keys, keyof Union>]?: never }
  : never;

export type Schedule = OneOf<
  | { at: Instant }
  | { cron: string; dialect?: CronDialect }
  | { every: Duration; times?: number }
  | { every: Duration; between: TimeRange; on?: readonly Weekday[]; times?: number }
  | { fixedDelay: Duration; times?: number }
>;

/** The parts of a trigger that decide when it fires. */
export type Timing = Schedule & {
  /** An IANA name such as `'Europe/Berlin'`. */
  zone?: string;
  startAt?: Instant;
  /** In place of `startAt`: starts this long after the trigger is stored. Declaring it again does not restart it. */
  startAfter?: Duration;
  /** A fire exactly at this instant still happens. */
  endAt?: Instant;
  /** Moves a fire that the calendar excludes to the same wall time on the nearest open day, instead of dropping it. */
  onExcluded?: 'previous' | 'next';
  /** Delays each fire by up to this long. */
  jitter?: Duration;
};

export type CalendarRule = OneOf<
  | { dates: readonly string[] }
  | { daysOfWeek: readonly Weekday[] }
  | { daysOfMonth: readonly number[] }
  | { daysOfYear: readonly string[] }
  | { between: TimeRange }
  | { outside: TimeRange }
  | { cron: string; dialect?: CronDialect }
> & { zone?: string };

/** Times at which a trigger must not fire. Without a zone, it is read in the zone of each trigger that uses it. */
export interface Calendar {
  zone?: string;
  exclude: readonly CalendarRule[];
}

/** What is settled when a trigger is stored. It overrides the trigger's own `zone` and `startAt`. */
export interface Origin {
  zone: string;
  startAt: number;
  /** How many of `times` were used up before `startAt`. */
  used: number;
}
