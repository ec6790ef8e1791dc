import { measure, type Outcome } from '../support/measure.js';
import { figure, printTable, ratio } from '../support/report.js';
import type { Ballast, StoreName, Trial } from '../trial/trial.js';
import { STORE_NAMES, type SuiteOptions } from './versus.js';

/* Escapement by itself, with its default settings. The long trials run once. */

function trial(store: StoreName, workload: Trial['workload'], count: number, more: Partial<Trial> = {}): Trial {
  return { library: 'escapement', tuned: false, store, workload, count, ...more };
}

function persistent({ stores }: SuiteOptions): StoreName[] {
  return stores.filter((store) => store !== 'memory');
}

function namesIn(outcome: Outcome | undefined): string[] {
  return typeof outcome === 'object' ? Object.keys(outcome).filter((name) => name !== 'value') : [String(outcome)];
}

export async function idle(options: SuiteOptions): Promise<void> {
  const stores = persistent(options);
  const outcomes = await measure(
    stores.map((store) => trial(store, 'idle', 20)),
    1,
  );
  printTable(
    'Idle for 20 seconds',
    ['Store', 'CPU, % of a core'],
    stores.map((store, index) => [STORE_NAMES[store], figure(outcomes[index])]),
  );
}

export async function size(options: SuiteOptions): Promise<void> {
  const ballasts: (Ballast | undefined)[] = [undefined, 'future', 'paused', 'capped', 'unserved'];
  for (const store of persistent(options)) {
    const drains = ballasts.map((ballast) => trial(store, 'drain', 100_000, { ballast, phase: 'measure' }));
    const outcomes = await measure([...drains, trial(store, 'outage', 1_000_000)], 1);
    const labels = [
      ...ballasts.map((ballast) => (ballast ? `behind a million ${ballast}` : 'alone')),
      'a million overdue recurring',
    ];
    const rows = outcomes.map((outcome, index) => [
      labels[index] ?? '',
      figure(outcome),
      ratio(outcome, outcomes[0]),
      ...['loopDelay', 'startMs', 'startMegabytes', 'peakMegabytes'].map((name) => figure(outcome, name)),
    ]);
    printTable(
      `Draining at size, ${STORE_NAMES[store]}`,
      ['Triggers', 'Fires/s', 'Of alone', 'p99 loop delay, ms', 'Start, ms', 'MB at start', 'Peak MB'],
      rows,
    );
  }
}

export async function calls({ stores }: SuiteOptions): Promise<void> {
  const trials = stores.flatMap((store) => [1000, 1_000_000].map((count) => trial(store, 'calls', count)));
  const outcomes = await measure(trials, 1);
  const header = [
    'Call',
    ...trials.map(({ store, count }) => `${STORE_NAMES[store]}, ${count === 1000 ? '1k' : '1M'}`),
  ];
  const names = [...new Set(outcomes.flatMap(namesIn))];
  printTable(
    'Median milliseconds a call, by rows stored',
    header,
    names.map((name) => [name, ...outcomes.map((outcome) => figure(outcome, name))]),
  );
}

export async function soak(): Promise<void> {
  const minutes = 10;
  const [outcome] = await measure([trial('sqlite', 'soak', minutes)], 1);
  const columns = ['fires/s', 'resident MB', 'file MB', 'WAL MB'];
  const rows = Array.from({ length: minutes }, (_, index) => [
    String(index + 1),
    ...columns.map((column) => figure(outcome, `${index + 1} ${column}`)),
  ]);
  printTable('Soak, SQLite', ['Minute', ...columns], typeof outcome === 'string' ? [[outcome]] : rows);
}
