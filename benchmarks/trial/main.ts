import { writeSync } from 'node:fs';
import type { Contender, Figures, PlacedTrial } from './trial.js';
import { bulk, drain, lateness, recurring, schedule } from './workloads.js';

/* Runs the trial that its argument gives as JSON, and prints the figures as JSON. */

function finish(figures: Figures): never {
  writeSync(1, JSON.stringify(figures));
  process.exit(0);
}

async function run(trial: PlacedTrial): Promise<Figures> {
  const { workload, library } = trial;
  if (workload === 'calls') return (await import('./calls.js')).calls(trial);
  if (workload === 'idle' || workload === 'outage' || workload === 'soak')
    return (await import('./at-size.js'))[workload](trial);
  if (workload === 'drain' && library === 'escapement') return (await import('./at-size.js')).drainAtSize(trial);
  const module = library === 'escapement' ? './escapement.js' : `../peers/${library}.mjs`;
  const { open } = (await import(module)) as { open: (trial: PlacedTrial) => Promise<Contender> };
  return { bulk, drain, lateness, recurring, schedule }[workload](await open(trial), trial, finish);
}

finish(await run(JSON.parse(process.argv[2] ?? '') as PlacedTrial));
