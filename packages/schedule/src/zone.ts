import { IANAZone } from 'luxon';
import { DAY, memoize, MINUTE, nearestName, quote, SchedulerError, SECOND } from '#values';

/** No zone has changed its clocks twice within six days since 1970, so a block this long holds one change at most. */
const BLOCK = 6 * DAY;

interface Block {
  before: number;
  /** Infinity when the clocks do not change. */
  changeAt: number;
  after: number;
}

/** Converts between instants and wall times. Asking Intl for an offset takes microseconds, so answers are kept. */
export class Zone {
  readonly #block: (index: number) => Block;

  constructor(lookUp: (time: number) => number) {
    const edge = memoize(16, (index: number) => lookUp(index * BLOCK));
    this.#block = memoize(8000, (index: number): Block => {
      const [before, after] = [edge(index), edge(index + 1)];
      if (before === after) return { before, changeAt: Infinity, after };
      let [early, late] = [index * BLOCK, (index + 1) * BLOCK];
      while (late - early > SECOND) {
        const middle = early + Math.floor((late - early) / 2 / SECOND) * SECOND;
        if (lookUp(middle) === before) early = middle;
        else late = middle;
      }
      return { before, changeAt: late, after };
    });
  }

  offsetAt(time: number): number {
    const block = this.#block(Math.floor(time / BLOCK));
    return time < block.changeAt ? block.before : block.after;
  }

  /** The first clock change in (`after`, `until`], or Infinity. */
  changeWithin(after: number, until: number): number {
    for (let index = Math.floor(after / BLOCK); index * BLOCK < until; index++) {
      const { changeAt } = this.#block(index);
      if (changeAt > after && changeAt <= until) return changeAt;
    }
    return Infinity;
  }

  wallAt(time: number): number {
    return time + this.offsetAt(time);
  }

  /** The latest wall time that the clocks have shown by `time`. While an hour repeats, that is the hour's end. */
  wallReachedBy(time: number): number {
    const wall = this.wallAt(time);
    const change = this.changeWithin(time - DAY, time);
    return change === Infinity ? wall : Math.max(wall, this.wallAt(change - 1));
  }

  /** When the clocks first reach `wall`: the end of the gap if it is skipped, its first pass if it is repeated. */
  instantOf(wall: number): number {
    const early = wall - this.offsetAt(wall - DAY);
    const change = this.changeWithin(wall - DAY, early);
    return change === Infinity ? early : Math.max(change, wall - this.offsetAt(change));
  }
}

// Intl also takes Java's abbreviations, in which BST is Bangladesh, and on some versions of Node bare offsets.
const MISLEADING = /^(?!UTC|UCT|GMT|[CEMW]ET|[EHM]ST|PRC|RO[CK])[a-z]{3}$|^[^a-z]/i;

function isZone(name: unknown): boolean {
  return typeof name === 'string' && name.length <= 100 && !MISLEADING.test(name) && IANAZone.isValidZone(name);
}

function nearestZone(typed: string): string | undefined {
  const names = Intl.supportedValuesOf('timeZone');
  const city = `/${typed.toLowerCase().replaceAll(' ', '_')}`;
  return names.find((name) => name.toLowerCase().endsWith(city)) ?? nearestName(typed, names);
}

export const zoneNamed = memoize(1000, (name: string, field: string): Zone => {
  if (name === 'UTC') return new Zone(() => 0); // Spares the tens of milliseconds that Intl takes to load.
  if (isZone(name)) {
    const zone = IANAZone.create(name);
    return new Zone((time) => Math.round(zone.offset(time) * MINUTE));
  }
  const nearest = typeof name === 'string' ? nearestZone(name) : undefined;
  throw new SchedulerError(`The zone ${quote(name)} is not an IANA time zone.`, {
    code: 'INVALID_ZONE',
    mend: nearest ? `Did you mean ${quote(nearest)}?` : "Use a name like 'Europe/Berlin', 'Asia/Shanghai' or 'UTC'.",
    field,
  });
});

export function checkZone(zone: string, field: string): string {
  zoneNamed(zone, field);
  return zone;
}

/** Milliseconds by which the zone's clocks are ahead of UTC. */
export function offsetAt(zone: string, time: number): number {
  return zoneNamed(zone, 'zone').offsetAt(time);
}

const hostZoneUnder = memoize(1, (setting: string | undefined): string => {
  const name = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (isZone(name)) return name;
  if (new Date().getTimezoneOffset() === 0) return 'UTC';
  throw new SchedulerError(`This host's time zone has no IANA name (TZ is ${quote(setting)}).`, {
    code: 'INVALID_ZONE',
    mend: "Give a zone, or set TZ to a name like 'Europe/Berlin'.",
    field: 'zone',
  });
});

export function hostZone(): string {
  return hostZoneUnder(process.env.TZ);
}
