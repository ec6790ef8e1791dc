import { RUN_STATUSES, wait, type Procedure, type RunStatus, type RunTally } from '#engine';
import type { SqlSession } from '../dialect.js';
import { RunPage, term } from './run-page.js';
import type { RunQueries } from './run-queries.js';

/*
 * No index holds the time of a run, but ids rise with time. So the page at each edge is found by bisection, and the
 * pages between two edges are counted from their terms, unopened.
 */

/** Retention keeps far fewer runs of the other statuses, which are always counted in full. */
const MOST_SUCCESSES_COUNTED = 2000;
const OTHER_STATUSES = RUN_STATUSES.filter((status) => status !== 'succeeded');

/** Pages that begin up to `low` began before `edge`, and those from `high` did not. `page` is the last of the former. */
interface Bisection {
  edge: number;
  low: number;
  high: number;
  page?: RunPage | undefined;
}

function narrow(search: Bisection, probe: number, page: RunPage | undefined): void {
  if (page && page.startedAt() >= search.edge) search.high = page.firstId;
  else Object.assign(search, { page, low: Math.max(probe, page?.lastId ?? 0) });
}

/** For each edge, the last page that began before it. All the edges are searched for together. */
function* pagesBefore(
  queries: RunQueries,
  session: SqlSession,
  edges: readonly number[],
): Procedure<(RunPage | undefined)[]> {
  function* pagesUpTo(ids: number[]): Procedure<RunPage[]> {
    const rows = yield* wait(session.rows(queries.pagesUpTo(JSON.stringify(ids.map((id) => [id])))));
    return rows.map((row) => RunPage.fromRow(row));
  }
  const [newest] = yield* pagesUpTo([Number.MAX_SAFE_INTEGER]);
  const searches = edges.map((edge): Bisection => ({ edge, low: 0, high: 0 }));
  for (const search of searches) narrow(search, 0, newest);

  const middleOf = ({ low, high }: Bisection): number => low + Math.floor((high - low) / 2);
  for (;;) {
    const open = searches.filter(({ low, high }) => high - low > 1);
    if (open.length === 0) return searches.map(({ page }) => page);
    const pages = yield* pagesUpTo(open.map(middleOf));
    for (const search of open) {
      const probe = middleOf(search);
      narrow(
        search,
        probe,
        pages.findLast((page) => page.firstId <= probe),
      );
    }
  }
}

/** The pages that begin between two ids. */
type Stretch = readonly [above: number, below: number];

interface Total {
  status: RunStatus;
  runs: number;
  firstId: number;
}

/** For each stretch, the totals of those statuses that it has. */
function* totalsIn(
  queries: RunQueries,
  session: SqlSession,
  stretches: readonly Stretch[],
  statuses: readonly RunStatus[],
  mostPages: number,
): Procedure<Total[][]> {
  const requests = stretches.flatMap((stretch) => statuses.map((status) => [...stretch, term('status', status)]));
  const rows = yield* wait(session.rows(queries.runsUnder(JSON.stringify(requests), mostPages)));
  return stretches.map((_, place) =>
    statuses.flatMap((status, index) => {
      const total = rows[place * statuses.length + index]?.[0];
      const [runs = 0, firstId = 0] = typeof total === 'string' ? total.split(':').map(Number) : [];
      return runs > 0 ? { status, runs, firstId } : [];
    }),
  );
}

function toTally([, below]: Stretch, [successes]: readonly Total[] = [], others: readonly Total[] = []): RunTally {
  const tally: RunTally = Object.fromEntries(others.map(({ status, runs }) => [status, runs]));
  if (!successes) return tally;
  if (successes.runs < MOST_SUCCESSES_COUNTED) return { ...tally, succeeded: successes.runs };
  const ids = below - Math.min(successes.firstId, ...others.map(({ firstId }) => firstId));
  return { ...tally, succeeded: others.reduce((left, { runs }) => left - runs, ids) };
}

export function* tallyRuns(queries: RunQueries, session: SqlSession, edges: readonly number[]): Procedure<RunTally[]> {
  const pages = yield* pagesBefore(queries, session, edges);
  const stretches = pages.slice(1).map((page, index): Stretch => [pages[index]?.firstId ?? 0, page?.firstId ?? 0]);
  const successes = yield* totalsIn(queries, session, stretches, ['succeeded'], MOST_SUCCESSES_COUNTED);
  const others = yield* totalsIn(queries, session, stretches, OTHER_STATUSES, Number.MAX_SAFE_INTEGER);
  const tallies = stretches.map((stretch, index) => toTally(stretch, successes[index], others[index]));

  // A page at an edge may reach over it, so its runs are placed one by one.
  for (const page of new Map(pages.map((each) => [each?.firstId, each])).values()) {
    for (const { startedAt, status } of page?.runs() ?? []) {
      const tally = tallies[edges.findLastIndex((edge) => edge <= startedAt)];
      if (tally) tally[status] = (tally[status] ?? 0) + 1;
    }
  }
  return tallies;
}
