import { hostZone, offsetAt } from '#schedule';
import { DAY, HOUR, MINUTE, SECOND } from '#values';

export function formatOffset(offset: number): string {
  return (offset < 0 ? '-' : '+') + new Date(Math.abs(offset)).toISOString().slice(11, 16);
}

/** The wall time in the zone, as in `2030-01-31 09:00:00 +08:00`. */
export function formatTime(time: Date, zone = hostZone()): string {
  const offset = offsetAt(zone, time.getTime());
  const wall = new Date(time.getTime() + offset).toISOString();
  return `${wall.slice(0, 10)} ${wall.slice(11, 19)} ${formatOffset(offset)}`;
}

/** In its two largest units, as in `3h 20m`. */
export function formatSpan(milliseconds: number): string {
  if (milliseconds < SECOND) return `${Math.round(milliseconds)}ms`;
  const amounts = [
    [milliseconds / DAY, 'd'],
    [(milliseconds % DAY) / HOUR, 'h'],
    [(milliseconds % HOUR) / MINUTE, 'm'],
    [(milliseconds % MINUTE) / SECOND, 's'],
  ] as const;
  const first = amounts.findIndex(([amount]) => amount >= 1);
  const shown = amounts.slice(first, first + 2).filter(([amount]) => amount >= 1);
  return shown.map(([amount, unit]) => `${Math.floor(amount)}${unit}`).join(' ');
}

export function fromNow(time: Date): string {
  const ahead = time.getTime() - Date.now();
  if (Math.abs(ahead) < SECOND) return 'now';
  return ahead > 0 ? `in ${formatSpan(ahead)}` : `${formatSpan(-ahead)} ago`;
}

export function formatMoment(time: Date, zone?: string): string {
  return `${formatTime(time, zone)} (${fromNow(time)})`;
}
