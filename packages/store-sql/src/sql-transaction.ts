import {
  perform,
  PRIORITIES,
  wait,
  type Awaitable,
  type Change,
  type Changes,
  type DueQuery,
  type DueRequest,
  type EntryRecord,
  type JobQuery,
  type JobRecord,
  type KeyRange,
  type LaneHead,
  type Lock,
  type Procedure,
  type RunQuery,
  type RunRecord,
  type RunTally,
  type StoreTransaction,
  type TriggerQuery,
  type TriggerRecord,
} from '#engine';
import type { KeyId } from '#values';
import type { Statement } from './compile.js';
import type { HeadRequest, RowLock, SqlDialect, SqlSession } from './dialect.js';
import { BY_ID, BY_KEY, editsFor, type Handle, type Layout } from './edits.js';
import { dataInRow, longDataEdits } from './long-data.js';
import { RecordQueries } from './record-queries.js';
import { RecordSearch } from './record-search.js';
import {
  entryFromRow,
  entryToRow,
  jobFromRow,
  jobToRow,
  laneHeadsFromRows,
  triggerDifferences,
  triggersFromRows,
  triggerToRow,
} from './rows.js';
import { runEdits } from './runs/run-edits.js';
import { RunHistory } from './runs/run-history.js';
import { RunQueries } from './runs/run-queries.js';
import { tallyRuns } from './runs/run-tally.js';
import type { Counter, Row } from './schema.js';

const JOBS: Layout<JobRecord> = { table: 'escapement_jobs', handle: BY_KEY, toRow: jobToRow };
const ENTRIES: Layout<EntryRecord> = { table: 'escapement_entries', handle: BY_KEY, toRow: entryToRow };

/** A dialect with its compiled statements, which outlive any transaction. */
export class SqlQueries {
  readonly records: RecordQueries;
  readonly runs: RunQueries;
  readonly triggerLayout: Layout<TriggerRecord>;

  constructor(readonly dialect: SqlDialect) {
    this.records = new RecordQueries(dialect);
    this.runs = new RunQueries(dialect);
    this.triggerLayout = {
      table: 'escapement_triggers',
      handle: dialect.triggerHandle === 'id' ? BY_ID : BY_KEY,
      toRow: (trigger) => triggerToRow(trigger, dataInRow(dialect, trigger)),
      differences: triggerDifferences,
    };
  }
}

/** `then`, for a value that may be there already. */
export function andThen<T, U>(value: Awaitable<T>, use: (value: T) => Awaitable<U>): Awaitable<U> {
  return value instanceof Promise ? value.then(use) : use(value);
}

const each = <T>(rows: Awaitable<Row[]>, read: (row: Row) => T): Awaitable<T[]> =>
  andThen(rows, (all) => all.map(read));

export const toHeadRequest = ({ lane, priority, limit }: DueRequest): HeadRequest => [lane, priority, limit];

function takesPlaceInLane({ before, after }: Change<TriggerRecord>): boolean {
  if (!after || after.lane === null) return false;
  return after.lane !== before?.lane || after.dueAt !== before.dueAt || after.priority !== before.priority;
}

function newTriggersIn(changes: Changes['triggers']): TriggerRecord[] {
  const added: TriggerRecord[] = [];
  for (const { before, after } of changes) if (after && after.id !== before?.id) added.push(after);
  return added;
}

/** The store contract in SQL. It is synchronous when its session is. */
export class SqlTransaction implements StoreTransaction {
  /** Whether watchers should be told once this commits. */
  hasNews = false;
  private readonly records: RecordQueries;
  private readonly search: RecordSearch;
  private readonly history: RunHistory;

  constructor(
    private readonly queries: SqlQueries,
    protected readonly session: SqlSession,
  ) {
    this.records = queries.records;
    this.search = new RecordSearch(queries.records, session);
    this.history = new RunHistory(queries.runs, session);
  }

  now(): Awaitable<number> {
    return this.session.now();
  }

  jobs(keys: readonly KeyId[], lock: RowLock): Awaitable<JobRecord[]> {
    return each(this.listed(this.records.byKeys('escapement_jobs')(lock), keys), jobFromRow);
  }

  tryLockJobs(keys: readonly KeyId[]): Awaitable<JobRecord[]> {
    return this.jobs(keys, 'skip-locked');
  }

  triggers(keys: readonly KeyId[], lock: Lock): Awaitable<TriggerRecord[]> {
    return andThen(this.listed(this.records.byKeys('escapement_triggers')(lock), keys), triggersFromRows);
  }

  entries(keys: readonly string[], lock: Lock): Awaitable<EntryRecord[]> {
    const locked = lock === 'none' || keys.length === 0 ? undefined : this.session.lockEntries(keys, lock);
    return andThen(locked, () =>
      each(this.listed(this.records.byKeys('escapement_entries')('none'), keys), entryFromRow),
    );
  }

  findJobs(query: JobQuery, lock: Lock): Awaitable<JobRecord[]> {
    return each(perform(this.search.jobs(query, lock)), jobFromRow);
  }

  findTriggers(query: TriggerQuery): Awaitable<TriggerRecord[]> {
    return andThen(perform(this.search.triggers(query)), triggersFromRows);
  }

  findEntries(keys: KeyRange, limit: number): Awaitable<EntryRecord[]> {
    return each(perform(this.search.entries(keys, limit)), entryFromRow);
  }

  findRuns(query: RunQuery): Awaitable<RunRecord[]> {
    return perform(this.history.find(query));
  }

  findDue({ after, until, limit }: DueQuery): Awaitable<TriggerRecord[]> {
    return andThen(this.session.rows(this.records.due(Math.floor(after), Math.floor(until), limit)), triggersFromRows);
  }

  tallyRuns(edges: readonly number[]): Awaitable<RunTally[]> {
    return perform(tallyRuns(this.queries.runs, this.session, edges));
  }

  laneHeads(lanes: readonly string[]): Awaitable<LaneHead[]> {
    return andThen(this.session.laneHeads(lanes), laneHeadsFromRows);
  }

  queueHeads(queues: readonly { queue: KeyId; limit: number }[]): Awaitable<TriggerRecord[]> {
    if (queues.length === 0) return [];
    const requests = queues.flatMap(({ queue, limit }) => PRIORITIES.map((rank): HeadRequest => [queue, rank, limit]));
    return andThen(this.session.heads('queue', requests, Number.MAX_SAFE_INTEGER, 'none'), triggersFromRows);
  }

  lockDue(due: readonly DueRequest[], until: number): Awaitable<TriggerRecord[]> {
    if (due.length === 0) return [];
    return andThen(
      this.session.heads('lane', due.map(toHeadRequest), Math.floor(until), 'skip-locked'),
      triggersFromRows,
    );
  }

  jobsWithTriggers(jobs: readonly KeyId[]): Awaitable<KeyId[]> {
    return each(this.listed(this.records.jobsWithTriggers, [...new Set(jobs)]), (row) => row[0] as KeyId);
  }

  countRunning(jobs: readonly KeyId[]): Awaitable<Map<KeyId, number>> {
    return perform(this.history.countRunning(jobs));
  }

  nthNewestRuns(jobs: readonly KeyId[], n: number): Awaitable<Map<KeyId, number>> {
    return perform(this.history.nthNewest(jobs, n));
  }

  write(changes: Changes): Awaitable<void> {
    return perform(this.writeAll(changes));
  }

  /** The cheapest way to find the rows that these changes are to. */
  protected handleFor(_changes: Changes['triggers']): Handle<TriggerRecord> {
    return this.queries.triggerLayout.handle;
  }

  private *writeAll(changes: Changes): Procedure<void> {
    this.hasNews ||= changes.entries.length > 0 || changes.triggers.some(takesPlaceInLane);
    yield* this.assignIds('trigger', newTriggersIn(changes.triggers));
    yield* this.assignIds('run', changes.addedRuns);
    const { dialect, triggerLayout } = this.queries;
    const edits = [
      ...editsFor(JOBS, changes.jobs),
      ...editsFor({ ...triggerLayout, handle: this.handleFor(changes.triggers) }, changes.triggers),
      ...longDataEdits(dialect, changes.triggers),
      ...editsFor(ENTRIES, changes.entries),
      ...(yield* runEdits(this.history, changes)),
    ].filter((edit) => edit.rows.length > 0);
    if (edits.length > 0) yield* wait(this.session.edit(edits));
  }

  private *assignIds(counter: Counter, records: readonly { id: number }[]): Procedure<void> {
    if (records.length === 0) return;
    const unnumbered = records.filter((record) => record.id === 0);
    const highest = records.reduce((most, { id }) => Math.max(most, id), 0);
    const first = yield* wait(this.session.takeIds(counter, unnumbered.length, highest));
    unnumbered.forEach((record, index) => (record.id = first + index));
  }

  private listed(statement: Statement, list: readonly string[]): Awaitable<Row[]> {
    return list.length === 0 ? [] : this.session.rows(statement(JSON.stringify(list)));
  }
}
