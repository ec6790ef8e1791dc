import { wait, type KeyRange, type Procedure, type TriggerQuery } from '#engine';
import type { KeyId } from '#values';
import type { RowLock, SqlSession } from './dialect.js';
import type { RecordQueries } from './record-queries.js';
import type { Row } from './schema.js';

const JOBS_AT_A_TIME = 500;

/** Compares as the databases do. JavaScript's own order differs for characters beyond U+FFFF. */
const sortsAfter = (key: string, other: string): boolean => Buffer.compare(Buffer.from(key), Buffer.from(other)) > 0;

function startingAfter(key: KeyId, keys: KeyRange | undefined): KeyRange {
  return { above: keys && sortsAfter(keys.above, key) ? keys.above : key, below: keys?.below };
}

/** Splits a search into plain index scans, so that a late page costs no more than the first. */
export function* findTriggerRows(
  queries: RecordQueries,
  session: SqlSession,
  query: TriggerQuery,
  lock: RowLock,
): Procedure<Row[]> {
  const { jobs, type, after, limit } = query;
  let found: Row[] = [];

  function* scan(ofJobs: readonly KeyId[] | undefined, keys: KeyRange | undefined): Procedure<void> {
    if (found.length >= limit || ofJobs?.length === 0) return;
    const rest = queries.findTriggers({ ...query, jobs: ofJobs, keys, limit: limit - found.length }, lock);
    found = found.concat(yield* wait(session.rows(rest)));
  }

  function* scanJobs(keys: readonly KeyId[]): Procedure<void> {
    if (after && keys.includes(after.job)) yield* scan([after.job], startingAfter(after.key, query.keys));
    yield* scan(after ? keys.filter((job) => sortsAfter(job, after.job)) : keys, query.keys);
  }

  if (jobs && type !== undefined) {
    const rows = yield* wait(session.rows(queries.byKeys('escapement_jobs')('none')(JSON.stringify(jobs))));
    yield* scanJobs(rows.filter((row) => row[1] === type).map((row) => row[0] as KeyId));
  } else if (jobs) {
    yield* scanJobs(jobs);
  } else if (type === undefined) {
    yield* scan(undefined, after ? startingAfter(after.key, query.keys) : query.keys);
  } else {
    let from = { key: after?.job ?? '', included: true };
    while (found.length < limit) {
      const rows = yield* wait(session.rows(queries.jobsOfType(type, from, JOBS_AT_A_TIME)));
      const keys = rows.map((row) => row[0] as KeyId);
      yield* scanJobs(keys);
      if (keys.length < JOBS_AT_A_TIME) break;
      from = { key: keys.at(-1) as KeyId, included: false };
    }
  }
  return found;
}
