import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createScheduler, memoryStore } from 'escapement';
import { type ApplyOptions, applyScheduleFile, convertScheduleFile } from 'escapement/config';
import { manualClock } from 'escapement/testing';
import { load } from 'js-yaml';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';

export const logger = pino({ enabled: false });
export const TYPES = ['report', 'cleanup'];

export function fixture(name: string): string {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
}

/** Gives a function that writes a file into a directory of the test's own, and returns its path. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), 'escapement-config-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return (name: string, content: string | Uint8Array): string => {
    const path = join(directory, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
}

/** What a file is read as. */
export async function read(name: string, content: string | Uint8Array, options: ApplyOptions = {}) {
  const { yaml, problems } = await convertScheduleFile(scratch()(name, content), { types: TYPES, ...options });
  return { ...(load(yaml) as { jobs: Record<string, unknown>[] }), problems };
}

export async function setUp(store = memoryStore()) {
  const write = scratch();
  const clock = manualClock('2030-01-01T00:00:00Z');
  const fired: string[] = [];
  const record = ({ job }: { job: { name: string } }) =>
    void fired.push(`${job.name} ${new Date(clock.now()).toISOString().slice(0, 19)}`);
  const scheduler = await createScheduler({
    store,
    jobs: { report: record, cleanup: record },
    clock,
    zone: 'UTC',
    logger,
  });
  onTestFinished(() => scheduler.shutdown());
  return {
    write,
    clock,
    fired,
    scheduler,
    apply: (name: string, content: string, options: ApplyOptions = {}) =>
      applyScheduleFile(scheduler, write(name, content), { logger, ...options }),
    names: async () => (await scheduler.listJobs()).items.map(({ name }) => name),
  };
}

export function yamlOf(...names: string[]): string {
  const jobs = names.map(
    (name) => `  - name: ${name}\n    type: report\n    triggers:\n      - cron: 0 9 * * MON-FRI\n`,
  );
  return `jobs:\n${jobs.join('')}`;
}
