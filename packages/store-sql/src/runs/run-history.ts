import { wait, type Procedure, type RunQuery, type RunRecord } from '#engine';
import { groupOf, type KeyId } from '#values';
import type { RowLock, SqlSession } from '../dialect.js';
import type { Row } from '../schema.js';
import { consecutive, EVERY_RUN, PAGE_SIZE, RunPage, term } from './run-page.js';
import type { RunQueries } from './run-queries.js';

const MOST_PAGES_AT_A_TIME = 512;
const PAGES_IN_A_SAMPLE = 200;

function termsOf({ job, group, type, status }: RunQuery): string[] {
  const terms = [
    status !== undefined && term('status', status),
    job !== undefined && term('job', job),
    type !== undefined && term('type', type),
    group !== undefined && term('group', group),
  ].filter((each) => each !== false);
  return terms.length > 0 ? terms : [EVERY_RUN];
}

function matches(run: RunRecord, { job, group, type, status, node, after, oldestFirst }: RunQuery): boolean {
  return (
    (job === undefined || run.job === job) &&
    (group === undefined || groupOf(run.job) === group) &&
    (type === undefined || run.type === type) &&
    (status === undefined || run.status === status) &&
    (node === undefined || run.node === node) &&
    (after === undefined || (oldestFirst ? run.id > after : run.id < after))
  );
}

/** Finds runs in their pages. */
export class RunHistory {
  constructor(
    private readonly queries: RunQueries,
    private readonly session: SqlSession,
  ) {}

  /** Oldest first. The ids must be sorted. */
  *pagesHolding(ids: readonly number[], lock: RowLock): Procedure<RunPage[]> {
    if (ids.length === 0) return [];
    const stretches = consecutive(ids, (id) => id).map((stretch) => [stretch[0], stretch.at(-1)]);
    const rows = yield* wait(this.session.rows(this.queries.pagesHolding(lock)(JSON.stringify(stretches))));
    return rows.map((row) => RunPage.fromRow(row));
  }

  *find(query: RunQuery): Procedure<RunRecord[]> {
    const { runs, noted } = yield* this.search(query);
    if (noted.length === 0) return runs;
    const rows = yield* wait(this.session.rows(this.queries.notes(JSON.stringify(noted))));
    const notes = new Map(rows.map(([id, text]) => [Number(id), text as string]));
    return runs.map((run) => (notes.has(run.id) ? { ...run, notes: notes.get(run.id) as string } : run));
  }

  *countRunning(jobs: readonly KeyId[]): Procedure<Map<KeyId, number>> {
    const counts = new Map<KeyId, number>();
    if (jobs.length === 0) return counts;
    const wanted = new Set(jobs);
    const job = jobs.length === 1 ? jobs[0] : undefined;
    for (const run of (yield* this.search({ status: 'running', job, limit: Infinity })).runs) {
      if (wanted.has(run.job)) counts.set(run.job, (counts.get(run.job) ?? 0) + 1);
    }
    return counts;
  }

  *nthNewest(jobs: readonly KeyId[], n: number): Procedure<Map<KeyId, number>> {
    const places = yield* this.placesOfNth(
      jobs.map((job) => term('job', job)),
      'desc',
      n,
    );
    const firstIds = Array.from(places.values(), (place) => place.firstId).sort((a, b) => a - b);
    const pages = new Map((yield* this.pagesHolding(firstIds, 'none')).map((page) => [page.firstId, page.runs()]));
    const ids = new Map<KeyId, number>();
    for (const job of jobs) {
      const place = places.get(term('job', job));
      const run =
        place &&
        pages
          .get(place.firstId)
          ?.filter((each) => each.job === job)
          .at(place.passed - n);
      if (run) ids.set(job, run.id);
    }
    return ids;
  }

  /** Gives the runs, and the ids of those whose notes are still to be fetched. */
  private *search(query: RunQuery): Procedure<{ runs: RunRecord[]; noted: number[] }> {
    const { ids, oldestFirst, after, limit } = query;
    const found = { runs: [] as RunRecord[], noted: [] as number[] };
    const wanted = ids && new Set(ids);
    let toSkip = query.offset ?? 0;

    const collect = (pages: RunPage[]): void => {
      for (const page of pages) {
        if (found.runs.length >= limit) return;
        for (const run of oldestFirst ? page.runs(query) : page.runs(query).reverse()) {
          if (found.runs.length >= limit || wanted?.has(run.id) === false || !matches(run, query)) continue;
          if (toSkip-- > 0) continue;
          found.runs.push(run);
          if (page.hasNotesApart(run.id)) found.noted.push(run.id);
        }
      }
    };

    if (ids) {
      const pages = yield* this.pagesHolding(
        ids.toSorted((a, b) => a - b),
        'none',
      );
      collect(oldestFirst ? pages : pages.reverse());
      return found;
    }

    let terms = termsOf(query);
    const order = oldestFirst ? 'asc' : 'desc';
    // Going up, the page that holds `after` starts before it.
    let beyond = oldestFirst ? (after ?? 0) - PAGE_SIZE : (after ?? Number.MAX_SAFE_INTEGER);
    if (toSkip > 0 && terms.length === 1 && after === undefined && query.node === undefined) {
      const [place] = (yield* this.placesOfNth(terms, order, toSkip + 1)).values();
      if (!place) return found;
      beyond = place.firstId + (oldestFirst ? -1 : 1);
      toSkip -= place.passed;
    }
    // Few runs are going on, and every claim of a capped job asks for them.
    if (terms.length > 1 && query.status !== 'running') terms = yield* this.rarestFirst(terms, order, beyond);
    // A page may hold one match or a hundred, so it starts with few and asks for more each time.
    for (
      let count = Math.min(limit, 16);
      found.runs.length < limit;
      count = Math.min(count * 4, MOST_PAGES_AT_A_TIME)
    ) {
      const rows = yield* wait(this.session.rows(this.queries.pagesUnder(terms, order, beyond, count)));
      collect(rows.map((row) => RunPage.fromRow(row)));
      if (rows.length < count) break;
      beyond = Number(rows.at(-1)?.[0]);
    }
    return found;
  }

  /** The rarer a term is, the further a sample of its pages reaches. */
  private *rarestFirst(terms: readonly string[], order: 'asc' | 'desc', beyond: number): Procedure<string[]> {
    const query = this.queries.pageAfterSoMany(order)(JSON.stringify(terms), beyond, PAGES_IN_A_SAMPLE);
    const reach = ([, page]: Row): number => (page === null ? Number.MAX_VALUE : Math.abs(Number(page) - beyond));
    const samples = yield* wait(this.session.rows(query));
    return samples.sort((a, b) => reach(b) - reach(a)).map(([name]) => name as string);
  }

  private *placesOfNth(
    terms: readonly string[],
    order: 'asc' | 'desc',
    n: number,
  ): Procedure<Map<string, { firstId: number; passed: number }>> {
    const rows = yield* wait(this.session.rows(this.queries.pageOfNth(order)(JSON.stringify(terms), n)));
    const places = new Map<string, { firstId: number; passed: number }>();
    for (const [name, place] of rows) {
      if (place === null) continue;
      const [firstId, passed] = String(place).split(':');
      places.set(name as string, { firstId: Number(firstId), passed: Number(passed) });
    }
    return places;
  }
}
