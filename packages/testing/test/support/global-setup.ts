import type { TestProject } from 'vitest/node';
import { findPostgres, startPostgres } from './postgres-server.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** The server that all test files share. Undefined where PostgreSQL is not installed. */
    postgresUrl: string | undefined;
  }
}

export default async function setUp(project: TestProject): Promise<(() => Promise<void>) | undefined> {
  if (findPostgres() === undefined) {
    if (process.env.ESCAPEMENT_REQUIRE_POSTGRES === '1') {
      throw new Error('PostgreSQL is not installed, and ESCAPEMENT_REQUIRE_POSTGRES=1 forbids skipping its tests.');
    }
    console.warn('PostgreSQL is not installed, so the tests that need it are skipped.');
    return undefined;
  }
  const server = await startPostgres({
    fsync: 'off',
    full_page_writes: 'off',
    max_connections: 300,
    deadlock_timeout: '100ms',
  });
  project.provide('postgresUrl', server.url);
  return () => server.destroy();
}
