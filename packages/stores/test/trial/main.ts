// The trials at full size: `npm run test:kills [-- KILLS]` and `npm run test:cluster [-- FIRES [DATABASE]]`.
import { Installation } from '../support/installation.js';
import { type ClusterPlan, clusterTrial, killTrial, type Outcome } from './trials.js';
import { faultsFound } from './verdict.js';

const SHOWN_FAULTS = 5;

async function report(title: string, trial: () => Promise<Outcome>): Promise<Outcome> {
  console.log(`${title}…`);
  const began = performance.now();
  const outcome = await trial();
  const faults = Object.entries(outcome.faults).map(([name, found]) => [name, found.length] as const);
  const seconds = Math.round((performance.now() - began) / 1000);
  console.table({ seconds, ...outcome.inflicted, ...outcome.figures, ...Object.fromEntries(faults) });
  for (const [name, found] of Object.entries(faultsFound(outcome))) {
    console.error(name, found.slice(0, SHOWN_FAULTS));
    process.exitCode = 1;
  }
  return outcome;
}

const [trial, size, only] = process.argv.slice(2);
const installation = new Installation();
// With its nodes gone a trial fails and tidies up. A frozen one would otherwise be left behind.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void installation.killAll());
try {
  if (trial === 'kills') {
    await report('Killing one process on SQLite', () => killTrial(installation, Number(size ?? 200)));
  } else {
    for (const database of (only ? [only] : ['sqlite', 'postgres']) as ClusterPlan['database'][]) {
      const plan = { database, fires: Number(size ?? 100_000) };
      const { figures } = await report(`Three processes on ${database}`, () => clusterTrial(installation, plan));
      if (figures.lateWrites === 0) throw new Error('No thawed node had a write to make, so that case went untested.');
    }
  }
} finally {
  await installation.remove();
}
