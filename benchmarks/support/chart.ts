import { rounded } from './report.js';

export interface Bar {
  label: string;
  value: number;
  ours: boolean;
}

const [WIDTH, LABELS, ROW] = [760, 250, 24];

/** A bar chart as SVG, with a panel for each title. Each panel has its own scale. */
export function barChart(panels: ReadonlyMap<string, readonly Bar[]>): string {
  const parts: string[] = [];
  let y = 8;
  for (const [title, bars] of panels) {
    parts.push(`<text x="16" y="${y + 22}" font-weight="bold">${title}</text>`);
    y += 34;
    const scale = (WIDTH - LABELS - 90) / Math.max(...bars.map(({ value }) => value));
    for (const { label, value, ours } of bars) {
      const length = Math.max(1, Math.round(value * scale));
      parts.push(
        `<text x="${LABELS - 10}" y="${y + 14}" text-anchor="end">${label}</text>`,
        `<rect x="${LABELS}" y="${y}" width="${length}" height="18" rx="2" fill="${ours ? '#2563eb' : '#9ca3af'}"/>`,
        `<text x="${LABELS + length + 8}" y="${y + 14}">${rounded(value)}</text>`,
      );
      y += ROW;
    }
  }
  const size = `width="${WIDTH}" height="${y + 12}"`;
  const open = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#111827">`;
  return [open, `<rect ${size} fill="#fff"/>`, ...parts, '</svg>', ''].join('\n');
}
