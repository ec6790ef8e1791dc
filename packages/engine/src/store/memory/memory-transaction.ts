import type { KeyId } from '#values';
import type {
  Change,
  Changes,
  DueQuery,
  DueRequest,
  JobQuery,
  KeyRange,
  LaneHead,
  RunQuery,
  RunTally,
  StoreTransaction,
  TriggerQuery,
} from '../job-store.js';
import { type EntryRecord, type JobRecord, PRIORITIES, type RunRecord, type TriggerRecord } from '../records.js';
import type { Table } from './table.js';
import type { Tables } from './tables.js';

const EARLIEST = { dueAt: -Infinity, id: 0 };

/** The least key that sorts after this one. */
function justAfter(key: string): string {
  return `${key}\0`;
}

function isBelow(key: string, { below }: KeyRange): boolean {
  return below === undefined || key < below;
}

function isDueIn(lane: string | null, priority: number, until: number): (trigger: TriggerRecord) => boolean {
  return (trigger) => trigger.lane === lane && trigger.priority === priority && (trigger.dueAt ?? 0) <= until;
}

/** Nothing else runs during a transaction, so there is nothing to lock. */
export class MemoryTransaction implements StoreTransaction {
  private readonly undoLog: (() => void)[] = [];

  constructor(private readonly tables: Tables) {}

  get wrote(): boolean {
    return this.undoLog.length > 0;
  }

  now(): number {
    return Date.now();
  }

  jobs(keys: readonly KeyId[]): JobRecord[] {
    return this.tables.jobs.getAll(keys);
  }

  tryLockJobs(keys: readonly KeyId[]): JobRecord[] {
    return this.jobs(keys);
  }

  triggers(keys: readonly KeyId[]): TriggerRecord[] {
    return this.tables.triggers.getAll(keys);
  }

  entries(keys: readonly string[]): EntryRecord[] {
    return this.tables.entries.getAll(keys);
  }

  findJobs({ keys, type, paused, limit }: JobQuery): JobRecord[] {
    const { jobsByKey, jobsByType, pausedJobs } = this.tables;
    const key = justAfter(keys.above);
    const matches = (job: JobRecord): boolean =>
      (type === undefined || job.type === type) && (paused === undefined || (job.paused || job.groupPaused) === paused);
    const inRange = (job: JobRecord): boolean => isBelow(job.key, keys);
    if (paused || type === undefined) return (paused ? pausedJobs : jobsByKey).scan({ key }, inRange, limit, matches);
    return jobsByType.scan({ type, key }, (job) => job.type === type && inRange(job), limit, matches);
  }

  findTriggers(query: TriggerQuery): TriggerRecord[] {
    const { triggersByKey, triggersByState, triggersByCalendar } = this.tables;
    const { keys = { above: '' }, state, calendar, after, limit } = query;
    const matches = (trigger: TriggerRecord): boolean =>
      (state === undefined || trigger.state === state) && (calendar === undefined || trigger.calendar === calendar);
    if (query.jobs || query.type !== undefined) return this.findTriggersByJob(query, keys, matches);

    const key = justAfter(after && after.key > keys.above ? after.key : keys.above);
    const inRange = (trigger: TriggerRecord): boolean => isBelow(trigger.key, keys);
    if (calendar !== undefined) {
      return triggersByCalendar.scan(
        { calendar, key },
        (found) => found.calendar === calendar && inRange(found),
        limit,
        matches,
      );
    }
    if (state === undefined || state === 'scheduled') return triggersByKey.scan({ key }, inRange, limit, matches);
    return triggersByState.scan({ state, key }, (found) => found.state === state && inRange(found), limit);
  }

  private findTriggersByJob(
    query: TriggerQuery,
    keys: KeyRange,
    matches: (trigger: TriggerRecord) => boolean,
  ): TriggerRecord[] {
    const { after, limit, state = 'scheduled' } = query;
    const everyState = state === 'scheduled';
    const index = everyState ? this.tables.triggersByJob : this.tables.heldTriggersByJob;
    let found: TriggerRecord[] = [];
    for (const job of this.jobsOf(query)) {
      const key = justAfter(after?.job === job && after.key > keys.above ? after.key : keys.above);
      const inRange = (trigger: TriggerRecord): boolean =>
        trigger.job === job && (everyState || trigger.state === state) && isBelow(trigger.key, keys);
      found = found.concat(index.scan({ state, job, key }, inRange, limit - found.length, matches));
      if (found.length >= limit) break;
    }
    return found;
  }

  private *jobsOf({ jobs, type, after }: TriggerQuery): Iterable<KeyId> {
    let from = after?.job ?? '';
    if (jobs) {
      yield* jobs
        .filter((job) => job >= from && (type === undefined || this.tables.jobs.get(job)?.type === type))
        .sort();
      return;
    }
    for (;;) {
      const [job] = this.tables.jobsByType.scan({ type: type ?? '', key: from }, (found) => found.type === type, 1);
      if (!job) return;
      yield job.key;
      from = justAfter(job.key);
    }
  }

  findEntries(keys: KeyRange, limit: number): EntryRecord[] {
    return this.tables.entriesByKey.scan({ key: justAfter(keys.above) }, (entry) => isBelow(entry.key, keys), limit);
  }

  findRuns(query: RunQuery): RunRecord[] {
    return this.tables.runs.find(query);
  }

  findDue({ after, until, limit }: DueQuery): TriggerRecord[] {
    const { lanes } = this.tables;
    const headAbove = (lane: string | null, priority: number): TriggerRecord | undefined =>
      lanes.scan({ lane, priority: priority + 1, ...EARLIEST }, () => true, 1)[0];
    const due: TriggerRecord[] = [];
    for (let head = headAbove('', 0); head; head = headAbove(head.lane, head.priority)) {
      const { lane, priority } = head;
      due.push(...lanes.scan({ lane, priority, dueAt: after, id: Infinity }, isDueIn(lane, priority, until), limit));
    }
    return due.sort((a, b) => (a.dueAt ?? 0) - (b.dueAt ?? 0) || a.id - b.id).slice(0, limit);
  }

  tallyRuns(edges: readonly number[]): RunTally[] {
    return this.tables.runs.tally(edges);
  }

  laneHeads(lanes: readonly string[]): LaneHead[] {
    const heads: LaneHead[] = [];
    for (const lane of lanes) {
      for (let priority = 1; ; priority++) {
        const [head] = this.tables.lanes.scan({ lane, priority, ...EARLIEST }, (found) => found.lane === lane, 1);
        if (!head) break;
        priority = head.priority;
        heads.push({ lane, priority, dueAt: head.dueAt ?? 0 });
      }
    }
    return heads;
  }

  lockDue(requests: readonly DueRequest[], until: number): TriggerRecord[] {
    const due = requests.map(({ lane, priority, limit }) =>
      this.tables.lanes.scan({ lane, priority, ...EARLIEST }, isDueIn(lane, priority, until), limit),
    );
    return ([] as TriggerRecord[]).concat(...due);
  }

  queueHeads(queues: readonly { queue: KeyId; limit: number }[]): TriggerRecord[] {
    return queues.flatMap(({ queue, limit }) =>
      PRIORITIES.flatMap((priority) =>
        this.tables.queues.scan(
          { queue, priority, ...EARLIEST },
          (found) => found.queue === queue && found.priority === priority,
          limit,
        ),
      ),
    );
  }

  jobsWithTriggers(jobs: readonly KeyId[]): KeyId[] {
    return jobs.filter(
      (job) => this.tables.triggersByJob.scan({ job, key: '' }, (found) => found.job === job, 1).length > 0,
    );
  }

  countRunning(jobs: readonly KeyId[]): Map<KeyId, number> {
    return new Map(
      jobs.map((job) => [job, this.tables.runs.countRunning(job)] as const).filter(([, count]) => count > 0),
    );
  }

  nthNewestRuns(jobs: readonly KeyId[], n: number): Map<KeyId, number> {
    return new Map(
      jobs.flatMap((job) => this.findRuns({ job, offset: n - 1, limit: 1 }).map((run) => [job, run.id] as const)),
    );
  }

  write(changes: Changes): void {
    const { tables } = this;
    for (const { after } of changes.triggers) {
      if (after) tables.lastTriggerId = Math.max(tables.lastTriggerId, (after.id ||= tables.lastTriggerId + 1));
    }
    this.applyAll(tables.jobs, changes.jobs);
    this.applyAll(tables.triggers, changes.triggers);
    this.applyAll(tables.entries, changes.entries);

    const { runs } = tables;
    const ids: number[] = [];
    const replaced: (RunRecord | undefined)[] = [];
    const put = (id: number, run: RunRecord | undefined): void => {
      ids.push(id);
      replaced.push(runs.put(id, run));
    };
    this.undoLog.push(() => {
      for (let index = ids.length - 1; index >= 0; index--) runs.put(ids[index] as number, replaced[index]);
    });
    for (const run of changes.addedRuns) {
      tables.lastRunId = Math.max(tables.lastRunId, (run.id ||= tables.lastRunId + 1));
      put(run.id, run);
    }
    for (const run of changes.changedRuns) if (runs.has(run.id)) put(run.id, run);
    for (const id of changes.removedRuns) put(id, undefined);
  }

  private applyAll<T extends { readonly key: string }>(table: Table<T>, changes: readonly Change<T>[]): void {
    let applied = 0;
    this.undoLog.push(() => {
      for (const { before, after } of changes.slice(0, applied).reverse())
        table.apply({ before: after, after: before });
    });
    for (const change of changes) {
      table.apply(change);
      applied += 1;
    }
  }

  rollBack(): void {
    for (const undo of this.undoLog.reverse()) undo();
  }
}
