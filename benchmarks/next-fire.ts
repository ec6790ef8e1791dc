// What one next fire time costs, beside cron-parser and croner.
//   npm install --prefix benchmarks/peers && npx tsx benchmarks/next-fire.ts
import { deepStrictEqual } from 'node:assert';
import { createRequire } from 'node:module';
import { CronExpressionParser } from 'cron-parser';
import { nextFireTimes } from 'escapement';

interface Croner {
  Cron: new (pattern: string, options: { timezone: string }) => { nextRuns(count: number, after: Date): Date[] };
}

type Lister = (cron: string, after: Date, count: number) => Date[];

const { Cron } = createRequire(new URL('peers/', import.meta.url))('croner') as Croner;

const ZONE = 'America/New_York';
const ROUNDS = 5;
const ROUND_MS = 100;

// Five fields, which all three read alike.
const CRONS = ['* * * * *', '*/15 9-17 * * MON-FRI', '0 9 * * MON-FRI', '30 4 1,15 * *'];

// Starts spread over a year, so that both clock changes are crossed.
const STARTS = Array.from({ length: 365 }, (_, day) => new Date(Date.UTC(2030, 0, 1 + day, 12)));

const LIBRARIES: Record<string, Lister> = {
  escapement: (cron, after, count) => nextFireTimes({ cron, zone: ZONE }, { after, count }),
  'cron-parser': (cron, after, count) =>
    CronExpressionParser.parse(cron, { tz: ZONE, currentDate: after })
      .take(count)
      .map((time) => time.toDate()),
  croner: (cron, after, count) => new Cron(cron, { timezone: ZONE }).nextRuns(count, after),
};

/** Microseconds of CPU for each time listed: the median round, after one to warm up. */
function costOf(list: Lister, cron: string, count: number): number {
  let calls = 0;
  const rounds = Array.from({ length: ROUNDS + 1 }, () => {
    const [before, deadline] = [process.cpuUsage(), performance.now() + ROUND_MS];
    let listed = 0;
    // Batches grow, so that reading the clock is no part of the cost.
    for (let batch = 1; performance.now() < deadline; batch *= 2) {
      for (let call = 0; call < batch; call++) listed += list(cron, STARTS[(calls++ * 37) % 365]!, count).length;
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / listed;
  });
  return rounds.slice(1).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]!;
}

function compare(cron: string, count: number): Record<string, number> {
  const [ourTimes, ...theirTimes] = Object.values(LIBRARIES).map((list) => list(cron, STARTS[0]!, count));
  for (const times of theirTimes) deepStrictEqual(times, ourTimes);
  const costs = Object.entries(LIBRARIES).map(([name, list]) => [name, costOf(list, cron, count)] as const);
  const [ours, ...theirs] = costs.map(([, cost]) => cost);
  return {
    ...Object.fromEntries(costs.map(([name, cost]) => [name, Number(cost.toPrecision(3))])),
    'faster by': Math.floor(Math.min(...theirs) / ours!),
  };
}

for (const [count, title] of [
  [50, 'each of 50 fire times in a row'],
  [1, 'one fire time, starting from the text of the expression'],
] as const) {
  console.log(`Microseconds of CPU for ${title}, in ${ZONE}, on Node ${process.version}`);
  console.table(Object.fromEntries(CRONS.map((cron) => [cron, compare(cron, count)])));
}
