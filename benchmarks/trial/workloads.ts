import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Contender, type Figures, type Payload, percentile, perSecond, type Trial } from './trial.js';

/* The workloads that every library runs. */

const LIMIT_MS = 240_000;

export function payload(id: number, { dataBytes }: Trial): Payload {
  return dataBytes ? { id, text: `${id} `.repeat(dataBytes).slice(0, dataBytes) } : { id, to: 'user', kind: 'welcome' };
}

export async function fill(contender: Contender, trial: Trial): Promise<void> {
  for (let first = 0; first < trial.count; first += 1000) {
    const length = Math.min(1000, trial.count - first);
    await contender.addBulk(Array.from({ length }, (_, offset) => payload(first + offset, trial)));
  }
}

/** From `start` until every completion is stored. */
export async function timeDrain(contender: Contender, { count, workMs }: Trial): Promise<Figures> {
  await contender.settle?.();
  let fired = 0;
  let allFired: () => void;
  const done = new Promise<void>((resolve) => (allFired = resolve));
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const since = performance.now();
  await contender.start(() => {
    if (++fired === count) allFired();
    return workMs ? sleep(workMs) : undefined;
  });
  await Promise.race([done, sleep(LIMIT_MS)]);
  while (fired < count || !(await contender.stored(count))) {
    if (performance.now() - since >= LIMIT_MS) throw new Error(`Timed out with ${fired} of ${count} fired.`);
    await sleep(2);
  }
  if (fired !== count) throw new Error(`${fired} fires for ${count} jobs.`);
  return { value: perSecond(count, since), loopDelay: delay.percentile(99) / 1e6 };
}

export async function drain(contender: Contender, trial: Trial): Promise<Figures> {
  await fill(contender, trial);
  return timeDrain(contender, trial);
}

export async function schedule(contender: Contender, trial: Trial): Promise<Figures> {
  let next = 0;
  const caller = async (): Promise<void> => {
    while (next < trial.count) await contender.add(payload(next++, trial));
  };
  const since = performance.now();
  await Promise.all(Array.from({ length: trial.callers ?? 1 }, caller));
  return { value: perSecond(trial.count, since) };
}

export async function bulk(contender: Contender, trial: Trial): Promise<Figures> {
  const since = performance.now();
  await fill(contender, trial);
  return { value: perSecond(trial.count, since) };
}

const WINDOW_SECONDS = 8;

/** The jobs that start in a window, after a warm-up, as a percentage of those due in it. */
export async function recurring(
  contender: Contender,
  { count }: Trial,
  finish: (figures: Figures) => never,
): Promise<Figures> {
  for (let first = 0; first < count; first += 200) {
    await Promise.all(
      Array.from({ length: Math.min(200, count - first) }, (_, offset) => contender.addCron(first + offset)),
    );
  }
  await contender.settle?.();
  const from = Math.ceil(Date.now() / 1000) * 1000 + 3000;
  const until = from + WINDOW_SECONDS * 1000;
  const late: number[] = [];
  const figures = (): Figures => ({
    value: Math.floor((late.length * 1000) / (WINDOW_SECONDS * count)) / 10,
    p99: percentile(late, 0.99),
  });
  await contender.start((due) => {
    const now = Date.now();
    // A saturated synchronous library never lets the timer below run.
    if (now >= until) finish(figures());
    if (now >= from) late.push(now - due);
    return undefined;
  });
  await sleep(until - Date.now());
  return figures();
}

/** The 99th percentile of how late jobs start that fall due over four seconds on an idle scheduler. */
export async function lateness(contender: Contender, trial: Trial): Promise<Figures> {
  const { count } = trial;
  const late: number[] = [];
  await contender.start((due) => void late.push(Date.now() - due));
  await sleep(500);
  const from = Date.now() + 2000;
  for (let index = 0; index < count; index++) {
    const due = from + Math.floor((index * 4000) / count) + ((index * 7) % 20);
    await contender.add({ ...payload(index, trial), due }, due);
  }
  if (Date.now() > from) throw new Error('Adding ran into the measured window.');
  while (late.length < count && Date.now() < from + 14_000) await sleep(100);
  if (late.length < count)
    throw new Error(`Only ${late.length} of ${count} had fired ten seconds after the last was due.`);
  return { value: percentile(late, 0.99), p50: percentile(late, 0.5) };
}
