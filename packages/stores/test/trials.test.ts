import { afterAll, describe, expect, test } from 'vitest';
import { postgresUrl } from '../../testing/test/support/stores.js';
import { Installation } from './support/installation.js';
import { clusterTrial, killTrial } from './trial/trials.js';
import { faultsFound } from './trial/verdict.js';

const installation = new Installation();
afterAll(() => installation.remove());

describe('under load, no fire is lost, claimed twice or repeated without cause', { timeout: 180_000 }, () => {
  test('when a process on SQLite is killed at random moments', async () => {
    const outcome = await killTrial(installation, 3);

    expect(faultsFound(outcome)).toEqual({});
    expect(outcome.figures.takeovers).toBeGreaterThanOrEqual(3);
    expect(outcome.figures.crashedRuns).toBeGreaterThan(0);
  });

  for (const database of ['sqlite', 'postgres'] as const) {
    test.skipIf(database === 'postgres' && postgresUrl === '')(
      `when three processes on ${database} are killed, frozen and restarted`,
      async () => {
        const outcome = await clusterTrial(installation, { database, fires: 1 });

        expect(faultsFound(outcome)).toEqual({});
        expect(outcome.figures.lateWrites).toBeGreaterThan(0);
        expect(outcome.figures.cappedRuns).toBeGreaterThan(1);
      },
    );
  }
});
