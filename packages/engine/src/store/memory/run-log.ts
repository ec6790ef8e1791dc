import { groupOf, type KeyId, memoize } from '#values';
import type { RunQuery, RunTally } from '../job-store.js';
import type { RunRecord } from '../records.js';
import { IdMap } from './id-map.js';

/** The position of the first id above `id`. */
function positionAfter(ids: readonly number[], id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ids[middle] as number) <= id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Run ids in order, by a field of the run. Ids that no longer belong are swept out once they are half of a list. */
class Postings {
  private readonly lists = new Map<string, { ids: number[]; stale: number }>();

  constructor(
    private readonly runs: IdMap<RunRecord>,
    readonly valueOf: (run: RunRecord) => string,
  ) {}

  idsOf(value: string): readonly number[] {
    return this.lists.get(value)?.ids ?? [];
  }

  add(run: RunRecord): void {
    const value = this.valueOf(run);
    const list = this.lists.get(value);
    if (!list) return void this.lists.set(value, { ids: [run.id], stale: 0 });
    const { ids } = list;
    if ((ids.at(-1) as number) < run.id) return void ids.push(run.id);
    const position = positionAfter(ids, run.id);
    if (ids[position - 1] !== run.id) ids.splice(position, 0, run.id);
  }

  /** The run must have been changed or removed already. */
  drop(run: RunRecord): void {
    const value = this.valueOf(run);
    const list = this.lists.get(value);
    if (!list || ++list.stale * 2 < list.ids.length) return;
    const ids = list.ids.filter((id) => {
      const current = this.runs.get(id);
      return current !== undefined && this.valueOf(current) === value;
    });
    if (ids.length > 0) this.lists.set(value, { ids, stale: 0 });
    else this.lists.delete(value);
  }
}

const groupOfJob = memoize(1, groupOf);

export class RunLog {
  private readonly runs = new IdMap<RunRecord>();
  private readonly all = new Postings(this.runs, () => '');
  private readonly byJob = new Postings(this.runs, (run) => run.job);
  private readonly byGroup = new Postings(this.runs, (run) => groupOfJob(run.job));
  private readonly byType = new Postings(this.runs, (run) => run.type);
  private readonly byStatus = new Postings(this.runs, (run) => run.status);
  private readonly fixed = [this.all, this.byJob, this.byGroup, this.byType];

  /** Returns the record that it replaced. */
  put(id: number, run: RunRecord | undefined): RunRecord | undefined {
    const before = this.runs.put(id, run);
    if (before?.status !== run?.status) {
      if (before) this.byStatus.drop(before);
      if (run) this.byStatus.add(run);
    }
    if (run && !before) for (const postings of this.fixed) postings.add(run);
    if (before && !run) for (const postings of this.fixed) postings.drop(before);
    return before;
  }

  has(id: number): boolean {
    return this.runs.get(id) !== undefined;
  }

  find(query: RunQuery): RunRecord[] {
    const { job, group, type, status, node, oldestFirst, after, offset = 0, limit } = query;
    const filters = [
      [this.byJob, job],
      [this.byGroup, group],
      [this.byType, type],
      [this.byStatus, status],
    ] as const;
    const lists = filters.flatMap(([postings, value]) => (value === undefined ? [] : [postings.idsOf(value)]));
    const shortest = lists.reduce((best, ids) => (ids.length < best.length ? ids : best), this.all.idsOf(''));
    const ids = query.ids ? [...new Set(query.ids)].sort((a, b) => a - b) : shortest;

    const found: RunRecord[] = [];
    const step = oldestFirst ? 1 : -1;
    const first = oldestFirst ? positionAfter(ids, after ?? 0) : positionAfter(ids, (after ?? Infinity) - 1) - 1;
    for (
      let position = first;
      position >= 0 && position < ids.length && found.length < offset + limit;
      position += step
    ) {
      const run = this.runs.get(ids[position] as number);
      if (!run || (node !== undefined && run.node !== node)) continue;
      if (filters.every(([postings, value]) => value === undefined || postings.valueOf(run) === value)) found.push(run);
    }
    return found.slice(offset);
  }

  tally(edges: readonly number[]): RunTally[] {
    const tallies = edges.slice(1).map((): RunTally => ({}));
    for (const { startedAt, status } of this.runs.values()) {
      const tally = tallies[positionAfter(edges, startedAt) - 1];
      if (tally) tally[status] = (tally[status] ?? 0) + 1;
    }
    return tallies;
  }

  countRunning(job: KeyId): number {
    return this.find({ job, status: 'running', limit: Infinity }).length;
  }
}
