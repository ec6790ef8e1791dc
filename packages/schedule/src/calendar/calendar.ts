import { underField } from '#values';
import { readList } from '../read.js';
import type { Calendar } from '../types.js';
import { checkZone, zoneNamed } from '../zone.js';
import { compileRule } from './rules.js';

export interface CompiledCalendar {
  excludes: (time: number) => boolean;
  /** The first rule that excludes `time`, in words that follow "the calendar excludes": "every Sunday (UTC)". */
  reasonFor: (time: number) => string | undefined;
  /** A later instant, before which `excludes` keeps its answer. It lets a search pass a holiday in one step. */
  steadyUntil: (time: number) => number;
}

const MAX_RULES = 100;

export function compileCalendar(calendar: Calendar, defaultZone: string): CompiledCalendar {
  const calendarZone = checkZone(calendar.zone ?? defaultZone, 'zone');
  const rules = readList(calendar.exclude, 'exclude', MAX_RULES).map((given, index) =>
    underField(`exclude[${index}]`, () => {
      const rule = compileRule(given);
      const zoneName = given.zone ?? calendarZone;
      return { rule, zoneName, zone: zoneNamed(zoneName, 'zone') };
    }),
  );
  const excluding = (time: number): (typeof rules)[number] | undefined =>
    rules.find(({ rule, zone }) => rule.excludes(zone.wallAt(time)));

  return {
    excludes: (time) => excluding(time) !== undefined,
    reasonFor(time) {
      const found = excluding(time);
      return found && `${found.rule.describe(found.zone.wallAt(time))} (${found.zoneName})`;
    },
    steadyUntil(time) {
      let [closedUntil, openUntil] = [time, Infinity];
      for (const { rule, zone } of rules) {
        const wall = zone.wallAt(time);
        const end = time + rule.steadyUntil(wall) - wall;
        const until = Math.min(end, zone.changeWithin(time, end));
        if (rule.excludes(wall)) closedUntil = Math.max(closedUntil, until);
        else openUntil = Math.min(openUntil, until);
      }
      return closedUntil > time ? closedUntil : openUntil;
    },
  };
}
