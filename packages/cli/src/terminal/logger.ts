import { type Logger, pino } from 'pino';
import type { Paint } from './table.js';
import { colors, type OutputOptions, print, safe, safeLines } from './text.js';
import { formatTime } from './times.js';

interface LogRecord {
  level: number;
  time: number;
  msg?: unknown;
  job?: unknown;
  err?: { stack?: unknown } | null;
  [field: string]: unknown;
}

const LEVEL_COLORS: Record<string, Paint> = { info: colors.green, warn: colors.yellow, error: colors.red };

/** Always the same, or said elsewhere in the line. They are in the JSON. */
const UNSHOWN = new Set(['pid', 'hostname', 'name', 'fireId', 'status', 'line', 'code']);

function readable({ level, time, msg, job, err, ...fields }: LogRecord): string {
  const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  const label = pino.levels.labels[level] ?? String(level);
  const message = text(msg ?? '');
  const details = Object.entries(fields)
    .filter(([name, value]) => !UNSHOWN.has(name) && !(name === 'trigger' && value === job))
    .filter(
      ([name, value]) => !(name === 'attempt' && value === 1) && !(name === 'file' && message.includes(text(value))),
    )
    .map(([name, value]) => `${name}=${text(value)}`);
  const head = [
    colors.dim(formatTime(new Date(time)).slice(11, 19)),
    (LEVEL_COLORS[label] ?? colors.dim)(label.padEnd(5)),
    job !== undefined && colors.bold(safe(text(job))),
    safe(message),
    details.length > 0 && colors.dim(safe(details.join(' '))),
  ];
  const line = head.filter(Boolean).join(' ');
  if (err === undefined) return line;
  const trace = text(err?.stack ?? err).split('\n');
  // The scheduler's own frames say nothing about why a job failed.
  const own = new URL('../../../', import.meta.url).href;
  const frames = trace.filter((frame) => !frame.includes(own) && !frame.includes('(node:'));
  return [line, ...frames.map((frame) => `${' '.repeat(15)}${safe(frame)}`)].join('\n');
}

/** Lines for people on a terminal, and JSON anywhere else. */
export function createLogger({ json, logLevel }: OutputOptions & { logLevel: string }): Logger {
  const forPeople = process.stdout.isTTY && !json;
  const write = (line: string): void =>
    print(forPeople ? readable(JSON.parse(line) as LogRecord) : safeLines(line.trimEnd()));
  return pino({ name: 'escapement', level: logLevel }, { write });
}
