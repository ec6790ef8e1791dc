import { ChartColumn } from 'lucide-preact';
import type { VNode } from 'preact';
import { Empty } from '../components/layout.js';
import { durationOf, formatDuration, formatInstant, plural } from '../lib/format.js';
import { OUTCOMES } from '../lib/outcomes.js';
import { runLink } from '../lib/place.js';
import { now } from '../lib/session.js';
import type { Run } from '../lib/types.js';
import { BarChart } from './bar-chart.js';

/** Takes the runs newest first. */
export function DurationChart({ runs }: { runs: readonly Run[] }): VNode {
  const timed = runs.toReversed().flatMap((run) => {
    const duration = durationOf(run, now.peek());
    return duration === undefined ? [] : { run, duration };
  });
  if (timed.length === 0) return <Empty icon={ChartColumn} title="Nothing to chart yet" />;

  const sorted = timed.map(({ duration }) => duration).sort((a, b) => a - b);
  const [median, longest] = [sorted[sorted.length >> 1] ?? 0, sorted.at(-1) ?? 0].map(formatDuration);
  const summary = `Last ${plural(timed.length, 'run')}: median ${median}, longest ${longest}`;
  const bars = timed.map(({ run, duration }) => ({
    key: run.id,
    parts: [{ tone: OUTCOMES[run.status].tone, value: duration }],
    title: `${OUTCOMES[run.status].label}, ${formatDuration(duration)}\n${formatInstant(run.startedAt)}`,
    href: runLink(run.id),
  }));
  return (
    <div class="padded">
      <BarChart summary={summary} bars={bars} format={formatDuration} />
      <p class="caption">{summary}</p>
    </div>
  );
}
