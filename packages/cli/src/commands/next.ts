import { type CronDialect, describeTrigger, hostZone, nextFireTimes, offsetAt, originOf, type Timing } from '#schedule';
import { SchedulerError } from '#values';
import { answer, colors, type OutputOptions, safe } from '../terminal/text.js';
import { formatOffset, formatSpan, formatTime, fromNow } from '../terminal/times.js';

export interface NextOptions extends OutputOptions {
  zone?: string;
  dialect?: CronDialect;
  count: number;
  after?: string;
}

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

function timingOf(expression: string, { zone = hostZone(), dialect }: NextOptions): Timing {
  const every = (/^\s*@?every\s+(.*)$/i.exec(expression) ?? /^\s*(\d+ ?[a-z]+)\s*$/.exec(expression))?.[1];
  return every === undefined ? { cron: expression, dialect, zone } : { every, zone };
}

export function next(expression: string, options: NextOptions): void {
  const timing = timingOf(expression, options);
  const description = describeTrigger(timing);
  const { zone, startAt: after } = originOf(
    { ...timing, startAt: options.after },
    { zone: hostZone(), now: Date.now() },
  );
  const dates = nextFireTimes(timing, { after, count: options.count });
  if (dates.length === 0) {
    const problem = `It never fires after ${formatTime(new Date(after), zone)}.`;
    throw new SchedulerError(problem, { code: 'NEVER_FIRES', mend: 'Check its days, months and years.' });
  }

  const times = dates.map((at, index) => {
    const offset = offsetAt(zone, at.getTime());
    const clockChangeMs = offset - offsetAt(zone, dates[index - 1]?.getTime() ?? after);
    return { at, local: formatTime(at, zone), offset, clockChangeMs };
  });
  const lines = times.flatMap(({ at, local, offset, clockChangeMs: change }) => {
    const weekday = WEEKDAYS[new Date(at.getTime() + offset).getUTCDay()];
    const line = `${weekday} ${local}  ${colors.dim(fromNow(at))}`;
    if (change === 0) return line;
    const move = `${change > 0 ? 'forward' : 'back'} ${formatSpan(Math.abs(change))}`;
    return [
      colors.yellow(`    clocks go ${move}, from ${formatOffset(offset - change)} to ${formatOffset(offset)}`),
      line,
    ];
  });
  const value = {
    description,
    zone,
    times: times.map(({ at, local, clockChangeMs }) => ({ at, local, clockChangeMs })),
  };
  answer(options, value, () => [colors.bold(safe(description)), '', ...lines]);
}
