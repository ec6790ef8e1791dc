import { writeFileSync } from 'node:fs';
import { type Bar, barChart } from '../support/chart.js';
import { measure, type Outcome } from '../support/measure.js';
import { figure, printTable, ratio } from '../support/report.js';
import type { StoreName, Trial } from '../trial/trial.js';

/* The workloads that run beside the peers. */

export interface SuiteOptions {
  rounds: number;
  stores: readonly StoreName[];
  /** Where `drain` draws its chart. */
  chart: string | undefined;
}

type Entry = Pick<Trial, 'library' | 'count'> & Partial<Trial>;

export const STORE_NAMES = { memory: 'memory', sqlite: 'SQLite', postgres: 'PostgreSQL', redis: 'Redis' };

function labelOf({ library, store, tuned, fullSync, workload, count }: Trial): string {
  const name = { escapement: 'Escapement', bullmq: 'BullMQ', quartz: 'Quartz' }[library as string] ?? library;
  const notes = [
    store === 'redis' && 'on Redis',
    !tuned && 'defaults',
    fullSync && 'synchronous=FULL',
    workload === 'recurring' && count.toLocaleString('en-US'),
  ];
  return [name, ...notes.filter(Boolean)].join(', ');
}

/** The first entry is the one that the others are compared with. */
async function compare(
  options: SuiteOptions,
  common: Pick<Trial, 'workload' | 'store'> & Partial<Trial>,
  entries: Entry[],
): Promise<{ trial: Trial; label: string; outcome: Outcome }[]> {
  if (!options.stores.includes(common.store)) return [];
  const trials = entries.map((entry): Trial => ({ tuned: true, ...common, ...entry }));
  const outcomes = await measure(trials, options.rounds);
  return trials.map((trial, index) => ({ trial, label: labelOf(trial), outcome: outcomes[index] ?? '' }));
}

async function compareRates(
  title: string,
  unit: string,
  ...parameters: Parameters<typeof compare>
): ReturnType<typeof compare> {
  const results = await compare(...parameters);
  const rows = results.map(({ trial, label, outcome }) => [
    label,
    figure(outcome),
    trial.library === 'escapement' ? '' : ratio(results[0]?.outcome, outcome),
  ]);
  if (rows.length > 0)
    printTable(`${title}, ${STORE_NAMES[parameters[1].store]}`, ['Library', unit, 'First row over this'], rows);
  return results;
}

const ours = (count: number, more: Partial<Trial> = {}): Entry => ({ library: 'escapement', count, ...more });

export async function drain(options: SuiteOptions): Promise<void> {
  const peers: [StoreName, Entry[]][] = [
    [
      'sqlite',
      [
        { library: 'plainjob', count: 50_000 },
        { library: 'plainjob', count: 10_000, fullSync: true },
        { library: 'bullmq', store: 'redis', count: 50_000 },
      ],
    ],
    [
      'postgres',
      [
        { library: 'graphile-worker', count: 200_000 },
        { library: 'pg-boss', count: 200_000 },
        { library: 'quartz', count: 1000 },
      ],
    ],
    ['memory', [{ library: 'quartz', count: 200_000 }]],
  ];
  const panels = new Map<string, Bar[]>();
  for (const [store, entries] of peers) {
    const all = [ours(store === 'sqlite' ? 500_000 : 200_000), ours(100_000, { tuned: false }), ...entries];
    const results = await compareRates('Draining due one-offs', 'Fires/s', options, { workload: 'drain', store }, all);
    const bars = results.flatMap(({ trial, label, outcome }) =>
      typeof outcome === 'string' ? [] : { label, value: outcome.value, ours: trial.library === 'escapement' },
    );
    if (bars.length > 0) panels.set(`Fires a second, ${STORE_NAMES[store]}`, bars);
  }
  if (options.chart) writeFileSync(options.chart, barChart(panels));
}

export async function shapes(options: SuiteOptions): Promise<void> {
  const variants: [string, Partial<Trial>, number][] = [
    ['a job for each trigger', { manyJobs: true }, 1],
    ['10 kB of data', { dataBytes: 10_000 }, 0.2],
    ['jobs that take 20 ms', { workMs: 20 }, 1],
  ];
  for (const [title, shape, share] of variants) {
    const peerCount = (count: number): number => (shape.workMs ? count / 100 : count * share);
    const both = [ours(100_000 * share), ours(shape.workMs ? 10_000 : 50_000 * share, { tuned: false })];
    await compareRates(`Draining ${title}`, 'Fires/s', options, { workload: 'drain', store: 'sqlite', ...shape }, [
      ...both,
      { library: 'plainjob', count: peerCount(20_000) },
    ]);
    await compareRates(`Draining ${title}`, 'Fires/s', options, { workload: 'drain', store: 'postgres', ...shape }, [
      ...both,
      { library: 'graphile-worker', count: peerCount(100_000) },
      { library: 'pg-boss', count: 100_000 * share },
    ]);
  }
}

export async function scheduling(options: SuiteOptions): Promise<void> {
  const defaults = { tuned: false };
  const kinds: [string, Pick<Trial, 'workload' | 'callers'>, number][] = [
    ['one awaited call at a time', { workload: 'schedule' }, 3000],
    ['with 100 callers at once', { workload: 'schedule', callers: 100 }, 20_000],
    ['in bulk, 1,000 a call', { workload: 'bulk' }, 150_000],
  ];
  for (const [title, kind, count] of kinds) {
    await compareRates(`Scheduling ${title}`, 'Triggers/s', options, { ...kind, store: 'sqlite' }, [
      ours(count, defaults),
      { library: 'plainjob', count, fullSync: true },
      { library: 'plainjob', count },
    ]);
    await compareRates(`Scheduling ${title}`, 'Triggers/s', options, { ...kind, store: 'postgres' }, [
      ours(count, defaults),
      { library: 'graphile-worker', count },
      { library: 'pg-boss', count },
    ]);
  }
}

export async function recurring(options: SuiteOptions): Promise<void> {
  const count = 10_000;
  const peers: [StoreName, Entry[]][] = [
    [
      'sqlite',
      [
        ours(40_000),
        ours(count, { tuned: false }),
        { library: 'plainjob', count },
        { library: 'bullmq', store: 'redis', count },
      ],
    ],
    ['postgres', [ours(20_000), ours(count, { tuned: false }), { library: 'pg-boss', count }]],
  ];
  for (const [store, entries] of peers) {
    const results = await compare(options, { workload: 'recurring', store }, entries);
    const rows = results.map(({ label, outcome }) => [label, figure(outcome), figure(outcome, 'p99')]);
    if (rows.length > 0)
      printTable(
        `Every-second crons, ${STORE_NAMES[store]}`,
        ['Library, triggers', 'Delivered, %', 'p99 lateness, ms'],
        rows,
      );
  }
}

export async function lateness(options: SuiteOptions): Promise<void> {
  const peers: [StoreName, Trial['library'][]][] = [
    ['sqlite', ['escapement', 'plainjob']],
    ['postgres', ['escapement', 'quartz', 'graphile-worker']],
  ];
  for (const [store, libraries] of peers) {
    const entries = libraries.map((library) => ({ library, count: 200 }));
    const results = await compare(options, { workload: 'lateness', store, tuned: false }, entries);
    const rows = results.map(({ label, outcome }) => [label, figure(outcome), figure(outcome, 'p50')]);
    if (rows.length > 0)
      printTable(`Lateness when idle, ${STORE_NAMES[store]}`, ['Library', 'p99, ms', 'p50, ms'], rows);
  }
}
