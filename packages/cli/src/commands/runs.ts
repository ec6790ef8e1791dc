import { setTimeout as sleep } from 'node:timers/promises';
import type { Run, RunFilter, RunStatus, Scheduler } from '#engine';
import type { Key } from '#values';
import { type StoreOptions, withClient } from '../client.js';
import { findJob, keyOf, type KeyOptions, newKey } from '../keys.js';
import { stopSignal } from '../signals.js';
import { type Cell, columns, table } from '../terminal/table.js';
import { answer, colors, note, print, toJson } from '../terminal/text.js';
import { RUN_HEADINGS, runCells } from '../terminal/views.js';

export interface RunsOptions extends StoreOptions, KeyOptions {
  type?: string;
  status?: RunStatus;
  limit: number;
  cursor?: string;
  follow?: boolean;
}

const POLL_EVERY_MS = 250;

/** Nodes can commit their runs out of the order of their ids, so the last few seconds are read again. */
const POLLS_READ_AGAIN = 12;

/** Later lines cannot widen earlier ones, so these are set beforehand. */
const FOLLOWED_WIDTHS = [7, 26, 11, 7, 20];

/** Tells of each run when it is first seen, and again when it ends. */
class RunFeed {
  private readonly seen = new Map<number, RunStatus>();
  private readonly floors: number[] = [];

  constructor(
    private readonly client: Scheduler,
    private readonly filter: RunFilter,
  ) {}

  /** Notes what is there now, so that only what happens from here on is news. */
  async begin(): Promise<void> {
    const [newest] = (await this.client.listRuns({ ...this.filter, limit: 1 })).items;
    this.floors.push(newest?.id ?? 0);
    const { items } = await this.client.listRuns({ ...this.filter, status: 'running', limit: 10_000 });
    this.news(items.filter(({ id }) => id <= (newest?.id ?? 0)));
  }

  news(runs: readonly Run[]): Run[] {
    const changed = runs.filter(({ id, status }) => this.seen.get(id) !== status);
    for (const { id, status } of changed) this.seen.set(id, status);
    return changed.sort((a, b) => a.id - b.id);
  }

  async poll(): Promise<Run[]> {
    const floor = this.floors[0] ?? 0;
    const runs = await this.runsAbove(floor);
    if (this.floors.push(runs[0]?.id ?? floor) > POLLS_READ_AGAIN) this.floors.shift();
    for (const [id, status] of this.seen) {
      if (id > floor) continue;
      const run = status === 'running' ? await this.client.getRun(id) : undefined;
      if (run) runs.push(run);
      else this.seen.delete(id);
    }
    return this.news(runs);
  }

  private async runsAbove(floor: number): Promise<Run[]> {
    const runs: Run[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.client.listRuns({ ...this.filter, limit: 200, cursor });
      const above = page.items.filter(({ id }) => id > floor);
      runs.push(...above);
      cursor = above.length === page.items.length ? page.cursor : undefined;
    } while (cursor !== undefined);
    return runs;
  }
}

function followedLine(cells: readonly Cell[]): string {
  const spacer = [...FOLLOWED_WIDTHS.map((width) => ' '.repeat(width)), ''];
  return columns([spacer, cells], process.stdout.columns || Infinity)[1] as string;
}

async function follow(client: Scheduler, filter: RunFilter, { status, limit, json }: RunsOptions): Promise<void> {
  const stop = stopSignal();
  const write = (run: Run): void => print(json ? toJson(run) : followedLine(runCells(run)));
  const feed = new RunFeed(client, filter);
  await feed.begin();
  const latest = (await client.listRuns({ ...filter, status, limit })).items;
  feed.news(latest);
  if (!json) print(followedLine(RUN_HEADINGS.map((heading) => [heading, colors.bold])));
  latest.toReversed().forEach(write);
  while (!stop.aborted) {
    (await feed.poll()).filter((run) => status === undefined || run.status === status).forEach(write);
    await sleep(POLL_EVERY_MS);
  }
}

/** History outlives its job, so a key is a mistake only if it has neither. */
async function jobMeant(client: Scheduler, key: string, options: KeyOptions): Promise<Key> {
  const job = newKey(key, options);
  return (await client.listRuns({ job, limit: 1 })).items.length > 0 ? job : keyOf(await findJob(client, key, options));
}

export function runs(key: string | undefined, options: RunsOptions): Promise<void> {
  return withClient(options, async (client) => {
    const { type, group, status, limit, cursor } = options;
    const filter = key === undefined ? { type, group } : { type, job: await jobMeant(client, key, options) };
    if (options.follow) return follow(client, filter, options);
    const page = await client.listRuns({ ...filter, status, limit, cursor });
    if (page.items.length === 0 && !options.json) note('No runs.');
    else answer(options, page, () => table(RUN_HEADINGS, page.items.map(runCells)));
    if (page.cursor !== undefined && !options.json) note(`There are more: add --cursor ${page.cursor}`);
  });
}
