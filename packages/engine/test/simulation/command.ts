import { parseArgs } from 'node:util';
import { memoryStore } from 'escapement';
import { simulate } from './simulate.js';

// `simulate` tries many seeds: --seeds 5000 --from 1. `simulate --seed 17` replays one, and prints all that happened.
const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '5000' },
    from: { type: 'string', default: '1' },
    seed: { type: 'string' },
  },
});
const replaying = values.seed !== undefined;
const [first, seeds] = [Number(values.seed ?? values.from), replaying ? 1 : Number(values.seeds)];
if (!Number.isInteger(first) || !Number.isInteger(seeds) || seeds < 1)
  throw new Error('Give whole numbers, as in --seeds 100.');

const statuses: Record<string, number> = {};
let failures = 0;
for (let seed = first; seed < first + seeds; seed++) {
  const store = memoryStore();
  const { trace, history, failure } = await simulate(seed, () => store);
  for (const { status } of history) statuses[status] = (statuses[status] ?? 0) + 1;
  if (replaying) {
    console.log(trace.join('\n'));
    console.table(
      history.map(({ id, trigger, node, attempt, status, scheduledAt, error }) => {
        return { id, trigger: trigger.name, node, attempt, status, scheduledAt, code: error?.code };
      }),
    );
  }
  if (!failure) continue;
  failures += 1;
  console.log(`Seed ${seed}: ${failure.message}`);
}
console.log(`${failures} of ${seeds} seeds broke a rule. Runs by status:`, statuses);
process.exitCode = failures > 0 ? 1 : 0;
