import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  root,
  resolve: {
    // Tests import what users import, and get the source.
    alias: [
      { find: /^escapement$/, replacement: `${root}engine/src/public.ts` },
      { find: /^escapement\/(sqlite|postgres)$/, replacement: `${root}store-$1/src/index.ts` },
      { find: /^escapement\/(\w+)$/, replacement: `${root}$1/src/index.ts` },
    ],
  },
  test: {
    include: ['*/test/**/*.test.ts'],
    globalSetup: 'testing/test/support/global-setup.ts',
    // Many tests wait on a database or another process, so even two cores keep two workers busy.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
