import type { VNode } from 'preact';
import { formatClock, formatCount, formatInstant } from '../lib/format.js';
import { OUTCOMES, STATUSES, type Tone } from '../lib/outcomes.js';
import type { RunCount } from '../lib/types.js';
import { type Bar, BarChart } from './bar-chart.js';

const SERIES: readonly (readonly [Tone, string])[] = [
  ['good', 'Succeeded'],
  ['bad', 'Failed'],
  ['warn', 'Missed or interrupted'],
  ['quiet', 'Skipped'],
  ['busy', 'Running'],
];

const weekday = new Intl.DateTimeFormat(undefined, { weekday: 'short' });

export function countOf(tone: Tone, periods: readonly RunCount[]): number {
  const statuses = STATUSES.filter((status) => OUTCOMES[status].tone === tone);
  return periods.flatMap(({ counts }) => statuses.map((status) => counts[status])).reduce((a, b) => a + b, 0);
}

function toBar(period: RunCount, tick: string | undefined): Bar {
  const lines = STATUSES.filter((status) => period.counts[status] > 0).map(
    (status) => `${OUTCOMES[status].label}: ${period.counts[status].toLocaleString('en')}`,
  );
  return {
    key: period.from,
    parts: SERIES.map(([tone]) => ({ tone, value: countOf(tone, [period]) })).filter(({ value }) => value > 0),
    title: [`From ${formatInstant(period.from)}`, ...lines].join('\n'),
    tick,
  };
}

export function OutcomeChart({ periods, byDay }: { periods: readonly RunCount[]; byDay: boolean }): VNode {
  const tickOf = ({ from }: RunCount): string => (byDay ? weekday.format(new Date(from)) : formatClock(from));
  const bars = periods.map((period, index) => toBar(period, index % 4 === 1 ? tickOf(period) : undefined));
  const totals = SERIES.map(([tone, label]) => ({ tone, label, count: countOf(tone, periods) }));
  return (
    <div class="padded">
      <BarChart
        summary={totals.map(({ label, count }) => `${label}: ${count}`).join(', ')}
        bars={bars}
        format={formatCount}
      />
      <ul class="legend">
        {totals
          .filter(({ count }) => count > 0)
          .map(({ tone, label, count }) => (
            <li key={tone} class={tone}>
              {label} <b>{formatCount(count)}</b>
            </li>
          ))}
      </ul>
    </div>
  );
}
