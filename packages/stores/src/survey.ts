import { hash } from 'node:crypto';
import { calendars, isCarrier, type JobStore } from '#engine';
import { entries, jobs, pagesOf, runs, type Table, triggers } from './tables.js';

export interface CopyCounts {
  jobs: number;
  triggers: number;
  /** Retries, recoveries and `triggerJob` calls that have yet to start. */
  waitingFires: number;
  calendars: number;
  runs: number;
  /** Those of the runs that a node left unfinished. A scheduler on the copy recovers them. */
  runsInFlight: number;
}

export interface Survey {
  counts: CopyCounts;
  records: number;
  /** Equal for tables with equal records, in whatever order their stores keep them. */
  digests: Map<Table, bigint>;
  /** The highest that any run refers to. Its trigger may be gone. */
  lastTriggerId: number;
}

function digestOf(record: object): bigint {
  const fields = Object.keys(record).sort();
  return BigInt(`0x${hash('sha256', JSON.stringify(record, fields))}`);
}

/** Reads a whole store, keeping only sums. */
export async function survey(store: JobStore, onPage: (records: number) => void): Promise<Survey> {
  const counts = { jobs: 0, triggers: 0, waitingFires: 0, calendars: 0, runs: 0, runsInFlight: 0 };
  const found: Survey = { counts, records: 0, digests: new Map(), lastTriggerId: 0 };

  async function visit<T extends object>(table: Table<T>, count: (record: T) => unknown): Promise<void> {
    let digest = 0n;
    for await (const page of pagesOf(store, table)) {
      for (const record of page) {
        digest += digestOf(record);
        count(record);
      }
      found.records += page.length;
      onPage(page.length);
    }
    found.digests.set(table, digest);
  }

  await visit(entries, ({ key }) => (counts.calendars += Number(key.startsWith(calendars.range.above))));
  await visit(jobs, () => counts.jobs++);
  await visit(triggers, ({ key }) => counts[isCarrier(key) ? 'waitingFires' : 'triggers']++);
  await visit(runs, ({ status, triggerId }) => {
    counts.runs++;
    if (status === 'running') counts.runsInFlight++;
    found.lastTriggerId = Math.max(found.lastTriggerId, triggerId);
  });
  return found;
}

/** The names of the tables that differ. */
export function differences(one: Survey, other: Survey): string[] {
  return [...one.digests].filter(([table, digest]) => other.digests.get(table) !== digest).map(([{ name }]) => name);
}
