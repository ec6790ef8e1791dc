import { describe, expect, test } from 'vitest';
import { memoryStore } from 'escapement';
import { testStores } from '../../testing/test/support/stores.js';
import { simulate } from './simulation/simulate.js';

const SEEDS = { memory: 200, sqlite: 3, postgres: 2 };
const SEEDS_IN_A_TEST = 20;

for (const store of testStores) {
  const seeds = Array.from({ length: SEEDS[store.name] }, (_, index) => index + 1);
  const size = store.name === 'memory' ? SEEDS_IN_A_TEST : 1;

  describe.skipIf(store.skip)(store.name, () => {
    test.each(seeds.filter((seed) => (seed - 1) % size === 0))(
      'no rule is broken, from seed %i',
      async (first) => {
        for (let seed = first; seed < first + size; seed++) {
          const { failure } = await simulate(seed, store.create());
          expect(failure, `seed ${seed}`).toBeUndefined();
        }
      },
      120_000,
    );
  });
}

test('a seed replays exactly', async () => {
  const play = async (store = memoryStore()) => (await simulate(7, () => store)).trace;
  const trace = await play();
  expect(trace.length).toBeGreaterThan(50);
  expect(await play()).toEqual(trace);
});
