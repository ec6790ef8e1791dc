import type { JobFilter, Page, Scheduler, TriggerFilter } from '#engine';
import { formatKey } from '#values';
import { type StoreOptions, withClient } from '../client.js';
import { UsageError } from '../failure.js';
import { findJob, keyOf } from '../keys.js';
import { stateCell, table } from '../terminal/table.js';
import { answer, note, toJson } from '../terminal/text.js';
import { fromNow } from '../terminal/times.js';
import { jobTable, TRIGGER_HEADINGS, triggerCells } from '../terminal/views.js';

interface Filter {
  group?: string;
  type?: string;
  state?: string;
  job?: string;
  limit: number;
  cursor?: string;
}

export type ListOptions = StoreOptions & Filter;

type Listing = [page: Page<unknown>, lines: () => string[]];

const MOST_TRIGGERS_OF_A_JOB = 5;

async function jobs(client: Scheduler, filter: Filter): Promise<Listing> {
  const page = await client.listJobs(filter as JobFilter);
  const items = await Promise.all(
    page.items.map(async (job) => {
      const { items: triggers, cursor } = await client.listTriggers({ job, limit: MOST_TRIGGERS_OF_A_JOB });
      return { ...job, triggers, moreTriggers: cursor !== undefined };
    }),
  );
  return [{ ...page, items }, () => jobTable(items)];
}

async function triggers(client: Scheduler, filter: Filter): Promise<Listing> {
  const job = filter.job === undefined ? undefined : keyOf(await findJob(client, filter.job, {}));
  const page = await client.listTriggers({ ...filter, job } as TriggerFilter);
  const rows = (): string[] =>
    table(
      ['TRIGGER', 'JOB', ...TRIGGER_HEADINGS],
      page.items.map((trigger) => [formatKey(trigger), formatKey(trigger.job), ...triggerCells(trigger)]),
    );
  return [page, rows];
}

async function calendars(client: Scheduler, filter: Filter): Promise<Listing> {
  const page = await client.listCalendars(filter);
  const rows = page.items.map(({ name, zone, exclude }) => [name, zone ?? '-', toJson(exclude)]);
  return [page, () => table(['CALENDAR', 'ZONE', 'EXCLUDES'], rows)];
}

async function nodes(client: Scheduler, filter: Filter): Promise<Listing> {
  const page = await client.listNodes(filter);
  const rows = page.items.map(({ id, state, seenAt, types }) => [
    id,
    stateCell(state),
    fromNow(seenAt),
    types.join(', '),
  ]);
  return [page, () => table(['NODE', 'STATE', 'SEEN', 'TYPES'], rows)];
}

const KINDS = {
  jobs: { read: jobs, filters: ['group', 'type', 'state'] },
  triggers: { read: triggers, filters: ['group', 'type', 'state', 'job'] },
  calendars: { read: calendars, filters: [] as string[] },
  nodes: { read: nodes, filters: ['type'] },
};

export type ListKind = keyof typeof KINDS;

export function list(kind: ListKind, options: ListOptions): Promise<void> {
  const { store: _store, json: _json, limit, cursor, ...filters } = options;
  const stray = Object.keys(filters).find((name) => !KINDS[kind].filters.includes(name));
  if (stray !== undefined) throw new UsageError(`The ${kind} cannot be filtered by --${stray}.`, 'Leave it out.');
  return withClient(options, async (client) => {
    const [page, lines] = await KINDS[kind].read(client, { ...filters, limit, cursor });
    if (page.items.length === 0 && !options.json) note(`No ${kind}.`);
    else answer(options, page, lines);
    if (page.cursor !== undefined && !options.json) note(`There are more: add --cursor ${page.cursor}`);
  });
}
