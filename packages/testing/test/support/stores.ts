import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore, type JobStore } from 'escapement';
import { sqliteStore } from 'escapement/sqlite';
import { onTestFinished } from 'vitest';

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
];
