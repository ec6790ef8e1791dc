import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore, type JobStore } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { sqliteStore } from 'escapement/sqlite';
import pg from 'pg';
import { inject, onTestFinished } from 'vitest';

export interface TestStore {
  name: 'memory' | 'sqlite' | 'postgres';
  skip: boolean;
  /** Makes an empty database that goes when the test ends. Each call of the result gives a store on it. */
  create(): () => JobStore;
}

/** A folder that goes when the test ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'escapement-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The shared server. Empty where PostgreSQL is not installed. */
export const postgresUrl = inject('postgresUrl') ?? '';

/** The name for a schema on the shared server, which is dropped when the test ends. */
export function temporarySchema(): string {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  onTestFinished(async () => {
    const client = new pg.Client(postgresUrl);
    await client.connect();
    await client.query(`drop schema if exists ${schema} cascade`).finally(() => client.end());
  });
  return schema;
}

export const testStores: TestStore[] = [
  {
    name: 'memory',
    skip: false,
    create() {
      const store = memoryStore();
      return () => store;
    },
  },
  {
    name: 'sqlite',
    skip: false,
    create() {
      const path = join(temporaryFolder(), 'jobs.db');
      return () => sqliteStore(path);
    },
  },
  {
    name: 'postgres',
    skip: postgresUrl === '',
    create() {
      const schema = temporarySchema();
      return () => postgresStore(postgresUrl, { schema });
    },
  },
];
