import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Scheduler, Trigger } from 'escapement';
import { type Escapement, open } from './escapement.js';
import { type Figures, perSecond, type PlacedTrial } from './trial.js';
import { fill, payload, timeDrain } from './workloads.js';

/* Workloads that only Escapement runs: how it behaves in its host, and with a full store. */

const BALLAST = 1_000_000;
const HOUR = 3_600_000;
const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

export async function addMany(
  scheduler: Scheduler,
  job: { name: string; group?: string },
  count: number,
  make: (index: number) => Trigger,
): Promise<void> {
  for (let first = 0; first < count; first += 1000) {
    const triggers = Array.from({ length: Math.min(1000, count - first) }, (_, offset) => make(first + offset));
    await scheduler.addTrigger(job, triggers);
  }
}

async function addBallast(trial: PlacedTrial, { scheduler }: Escapement): Promise<void> {
  const { ballast } = trial;
  if (!ballast) return;
  const job = { name: 'ballast', group: 'ballast' };
  await scheduler.addJob({
    ...job,
    type: ballast === 'unserved' ? 'elsewhere' : ballast === 'capped' ? 'slow' : 'job',
    paused: ballast === 'paused',
    ...(ballast === 'capped' && { concurrency: 1 }),
  });
  const first = Date.now() + (ballast === 'future' ? HOUR : -HOUR);
  await addMany(scheduler, job, BALLAST, (index) => ({ at: first + index, data: payload(index, trial) }));
}

/** Opens the store cold and drains, behind whatever ballast there is. */
export async function drainAtSize(trial: PlacedTrial): Promise<Figures> {
  const opening = performance.now();
  const contender = await open(trial);
  const opened = performance.now() - opening;
  if (trial.phase !== 'measure') {
    await addBallast(trial, contender);
    await fill(contender, trial);
    if (trial.phase === 'fill') return contender.scheduler.shutdown().then(() => ({ value: 0 }));
  }
  let [startMs, startMegabytes] = [NaN, NaN];
  const start: Escapement['start'] = async (fire) => {
    const starting = performance.now();
    await contender.start(fire);
    startMs = opened + performance.now() - starting;
    startMegabytes = megabytes(process.memoryUsage.rss());
  };
  const figures = await timeDrain({ ...contender, start }, trial);
  return { ...figures, startMs, startMegabytes, peakMegabytes: megabytes(process.resourceUsage().maxRSS * 1024) };
}

/** Hourly crons and intervals, five hours overdue. Each makes one `missed` run and one that is made up. */
export async function outage(trial: PlacedTrial): Promise<Figures> {
  const contender = await open(trial);
  const startAt = Date.now() - 5 * HOUR;
  const cron = `${new Date(startAt).getUTCMinutes()} * * * *`;
  await addMany(contender.scheduler, { name: 'job' }, trial.count, (index) =>
    index % 2 === 0 ? { every: '1h', startAt } : { cron, zone: 'Europe/Berlin', startAt: startAt - 60_000 },
  );
  return timeDrain(contender, trial);
}

/** The share of one core, in percent, that a started scheduler takes while nothing is due. */
export async function idle(trial: PlacedTrial): Promise<Figures> {
  const contender = await open(trial);
  await contender.add(payload(0, trial), Date.now() + HOUR);
  await contender.start(() => undefined);
  // The heap is still being tidied for some seconds after start-up.
  await sleep(12_000);
  const [before, since] = [process.cpuUsage(), performance.now()];
  await sleep(trial.count * 1000);
  const { user, system } = process.cpuUsage(before);
  return { value: (user + system) / 10 / (performance.now() - since) };
}

/** Adds and drains as fast as it can beside 1,000 every-second crons, and reports each of `count` minutes. */
export async function soak(trial: PlacedTrial): Promise<Figures> {
  const contender = await open(trial);
  await Promise.all(Array.from({ length: 1000 }, (_, index) => contender.addCron(index)));
  let [fired, oneOffsDone] = [0, 0];
  contender.scheduler.on('trigger:completed', () => (oneOffsDone += 1));
  await contender.start(() => void (fired += 1));
  const fileSize = (suffix: string): number => (trial.store === 'sqlite' ? statSync(trial.address + suffix).size : NaN);

  const figures: Figures = { value: 0 };
  for (let minute = 1, id = 0; minute <= trial.count; minute++) {
    const [since, before] = [performance.now(), fired];
    while (performance.now() - since < 60_000) {
      if (id - oneOffsDone > 2000) await sleep(5);
      else await contender.addBulk(Array.from({ length: 500 }, () => payload(id++, trial)));
    }
    figures[`${minute} fires/s`] = perSecond(fired - before, since);
    figures[`${minute} resident MB`] = megabytes(process.memoryUsage.rss());
    figures[`${minute} file MB`] = megabytes(fileSize(''));
    figures[`${minute} WAL MB`] = megabytes(fileSize('-wal'));
  }
  return figures;
}
