import type { VNode } from 'preact';
import { JobName, Time } from '../components/labels.js';
import { formatClock, formatInstant, idOf } from '../lib/format.js';
import { now } from '../lib/session.js';
import type { Key, UpcomingFire } from '../lib/types.js';

const HOUR = 3_600_000;
const SPAN = 24 * HOUR;

interface Row {
  job: Key;
  next: string;
  times: Set<string>;
}

function byJob(fires: readonly UpcomingFire[]): Row[] {
  const rows = new Map<string, Row>();
  for (const { job, dueAt, later } of fires) {
    const row = rows.get(idOf(job)) ?? { job, next: dueAt, times: new Set() };
    for (const time of [dueAt, ...later]) row.times.add(time);
    rows.set(idOf(job), row);
  }
  return [...rows.values()];
}

/** Every fourth hour of the local day, clear of the ends. */
function hourMarks(start: number): number[] {
  const first = new Date(start).setMinutes(0, 0, 0) + HOUR;
  const hours = Array.from({ length: 23 }, (_, index) => first + index * HOUR);
  return hours.filter((time) => new Date(time).getHours() % 4 === 0);
}

/** Takes the fires soonest first. */
export function Timeline({ fires }: { fires: readonly UpcomingFire[] }): VNode {
  const start = now.peek();
  const marks = hourMarks(start);
  const at = (time: number): { left: string } => ({ left: `${Math.max(0, (100 * (time - start)) / SPAN)}%` });
  return (
    <ol class="timeline" tabIndex={0} aria-label="Jobs in the order of their next fire">
      <li class="hours" aria-hidden="true">
        <div class="track">
          {marks.map((time) => (
            <span key={time} style={at(time)}>
              {formatClock(time)}
            </span>
          ))}
        </div>
      </li>
      {byJob(fires).map(({ job, next, times }) => (
        <li key={idOf(job)}>
          <JobName job={job} />
          <Time at={next} />
          <div class="track" aria-hidden="true">
            {marks.map((time) => (
              <b key={time} style={at(time)} />
            ))}
            {[...times].map((time) => (
              <i key={time} style={at(Date.parse(time))} title={formatInstant(time)} />
            ))}
          </div>
        </li>
      ))}
    </ol>
  );
}
