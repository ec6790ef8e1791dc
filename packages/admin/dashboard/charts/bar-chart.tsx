import type { VNode } from 'preact';
import type { Tone } from '../lib/outcomes.js';

export interface Bar {
  key: string | number;
  /** From the bottom up. */
  parts: { tone: Tone; value: number }[];
  title: string;
  tick?: string | undefined;
  href?: string;
}

interface ChartProps {
  /** What it shows, for those who cannot see it. */
  summary: string;
  bars: readonly Bar[];
  format: (value: number) => string;
}

/** A round number at or above `most` whose half is round too. */
function ceiling(most: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(most, 2)));
  const steps = magnitude === 1 ? [2, 4, 6, 8] : [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8];
  return magnitude * (steps.find((step) => step * magnitude >= most) ?? 10);
}

export function BarChart({ summary, bars, format }: ChartProps): VNode {
  const top = ceiling(Math.max(...bars.map(({ parts }) => parts.reduce((sum, { value }) => sum + value, 0))));
  return (
    <div class="chart" role="img" aria-label={summary}>
      <div class="scale">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{format(value)}</span>
        ))}
      </div>
      <div class="bars">
        {bars.map(({ key, parts, title, tick, href }) => (
          <a key={key} class="bar" title={title} href={href} tabIndex={-1}>
            {parts.map(({ tone, value }) => (
              <i key={tone} class={tone} style={{ height: `${(100 * value) / top}%` }} />
            ))}
            {tick !== undefined && <span class="tick">{tick}</span>}
          </a>
        ))}
      </div>
    </div>
  );
}
