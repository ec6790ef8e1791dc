import type { Expression } from 'kysely';
import { wait, type JobQuery, type KeyRange, type Procedure, type TriggerQuery } from '#engine';
import { byteOrder, type KeyId } from '#values';
import type { RowLock, SqlSession } from './dialect.js';
import { indexed, KEY, KeySearch, within, type Filter, type Search } from './key-search.js';
import { IN_ANY_STATE, JOB_STATE } from './migrations.js';
import type { RecordQueries } from './record-queries.js';
import { sql } from './kysely.js';
import { stateCode } from './rows.js';
import { columnsOf, type Row } from './schema.js';

type TriggerSearch = Search & { state: string | undefined };

const JOBS_AT_A_TIME = 500;
const EVERY_KEY: KeyRange = { above: '' };

function startingAfter(key: KeyId, keys: KeyRange): KeyRange {
  return byteOrder(keys.above, key) > 0 ? keys : { ...keys, above: key };
}

function filter(subject: string | Expression<unknown>, value: string | undefined): Filter[] {
  return value === undefined ? [] : [[typeof subject === 'string' ? sql.ref(subject) : subject, value]];
}

/** Turns the contract's queries into searches in key order. */
export class RecordSearch {
  private readonly search: KeySearch;

  constructor(
    private readonly queries: RecordQueries,
    private readonly session: SqlSession,
  ) {
    this.search = new KeySearch(queries.dialect, session);
  }

  entries(keys: KeyRange, limit: number): Procedure<Row[]> {
    const table = 'escapement_entries';
    return this.search.find({ table, columns: columnsOf(table), filters: [], keys, limit, lock: 'none' });
  }

  jobs(
    { keys, type, paused, limit }: JobQuery,
    lock: RowLock,
    columns = columnsOf('escapement_jobs'),
  ): Procedure<Row[]> {
    const state = paused === undefined ? undefined : paused ? 'paused' : 'active';
    const filters = [...filter('type', type), ...filter(JOB_STATE, state)];
    return this.search.find({ table: 'escapement_jobs', columns, filters, keys, limit, lock });
  }

  *triggers(query: TriggerQuery): Procedure<Row[]> {
    const { keys = EVERY_KEY, after, limit } = query;
    const table = 'escapement_triggers';
    const state = query.state && String(stateCode(query.state));
    const filters = [...filter('calendar', query.calendar), ...filter('state', state)];
    const search: TriggerSearch = {
      table,
      columns: columnsOf(table),
      filters,
      keys,
      limit,
      lock: 'none',
      state,
    };
    const resumed = after ? { ...search, keys: startingAfter(after.key, keys) } : search;
    if (!query.jobs && query.type === undefined) return yield* this.search.find(resumed);

    let found: Row[] = [];
    let jobs = yield* this.firstJobs(query);
    if (after && jobs.includes(after.job)) found = yield* this.ofJobs(resumed, [after.job]);
    let complete = query.jobs !== undefined;
    for (let batches = 1; ; batches++) {
      const later = after ? jobs.filter((job) => byteOrder(job, after.job) > 0) : jobs;
      found = found.concat(yield* this.ofJobs({ ...search, limit: limit - found.length }, later));
      if (complete || jobs.length < JOBS_AT_A_TIME || found.length >= limit) return found;

      // The type has many jobs and they yield little, so another filter may be the quicker way to the rest.
      const last = jobs.at(-1) as KeyId;
      const owners = Number.isInteger(Math.log2(batches))
        ? yield* this.ownersIfFew(search, batches * JOBS_AT_A_TIME)
        : undefined;
      complete = owners !== undefined;
      jobs = owners
        ? yield* this.thoseOfType(
            query.type,
            owners.filter((job) => byteOrder(job, last) > 0),
          )
        : yield* this.jobsOfType(query.type, last);
    }
  }

  /** The jobs of all the triggers that the search could find, unless there are more triggers than `budget`. */
  private *ownersIfFew(search: Search, budget: number): Procedure<KeyId[] | undefined> {
    for (const lead of [...search.filters.map(indexed), within(KEY, search.keys)]) {
      const rows = yield* this.search.sortIfFew(
        { ...search, columns: ['job'], limit: budget, lock: 'none' },
        lead,
        budget,
      );
      if (rows) return rows.map((row) => row[0] as KeyId);
    }
    return undefined;
  }

  /** The jobs that the query's next triggers may belong to, in order. */
  private *firstJobs({ jobs, type, after }: TriggerQuery): Procedure<KeyId[]> {
    if (jobs) return type === undefined ? [...new Set(jobs)].sort(byteOrder) : yield* this.thoseOfType(type, jobs);
    const current = after ? yield* this.thoseOfType(type, [after.job]) : [];
    return current.concat(yield* this.jobsOfType(type, after?.job));
  }

  private *thoseOfType(type: string | undefined, jobs: readonly KeyId[]): Procedure<KeyId[]> {
    const rows = yield* wait(this.session.rows(this.queries.byKeys('escapement_jobs')('none')(JSON.stringify(jobs))));
    return rows.filter((row) => row[1] === type).map((row) => row[0] as KeyId);
  }

  private *jobsOfType(type: string | undefined, above = ''): Procedure<KeyId[]> {
    const rows = yield* this.jobs({ keys: { above }, type, limit: JOBS_AT_A_TIME }, 'none', ['key']);
    return rows.map((row) => row[0] as KeyId);
  }

  /** Jobs with few triggers between them take one sort. The list is halved until that holds, or one job is left. */
  private *ofJobs(search: TriggerSearch, jobs: readonly KeyId[]): Procedure<Row[]> {
    if (jobs.length === 0 || search.limit <= 0) return [];
    const inState = search.state === undefined ? IN_ANY_STATE : sql<boolean>`state = ${search.state}`;
    if (jobs.length === 1) {
      return yield* this.search.find({
        ...search,
        filters: [[sql.ref('job'), jobs[0] as KeyId, inState], ...search.filters],
      });
    }
    const listed = sql<boolean>`${inState} and ${this.queries.isListed('job', sql.val(JSON.stringify(jobs)))}`;
    const sorted = yield* this.search.sortIfFew(search, listed, this.search.budgetFor(search) + jobs.length, 'job');
    if (sorted) return sorted;
    const half = jobs.length >> 1;
    const first = yield* this.ofJobs(search, jobs.slice(0, half));
    return first.concat(yield* this.ofJobs({ ...search, limit: search.limit - first.length }, jobs.slice(half)));
  }
}
