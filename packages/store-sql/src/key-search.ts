import type { Expression, RawBuilder } from 'kysely';
import { wait, type KeyRange, type Procedure } from '#engine';
import { compile } from './compile.js';
import type { RowLock, SqlDialect, SqlSession } from './dialect.js';
import { sql } from './kysely.js';
import { selection } from './long-data.js';
import type { KeyedTable, Row } from './schema.js';

/*
 * Only one index of a table is in key order. Keys are often random, and then every index that holds them costs a page
 * written for each fire; the indexes for filters are in the order of insertion, and cost next to nothing.
 *
 * So a search has two ways to give rows in key order: sort all that pass a filter, which suits a rare value, or walk
 * the keys and test each row, which suits a common one. It tries both with a growing budget, and so costs about as
 * much as the cheaper. Planners guess badly without statistics, so each statement leaves them just one index to use.
 */

const FIRST_BUDGET = 500;

/** An indexed text column or expression, and the value that it must have. `before` covers the index's first column. */
export type Filter = readonly [subject: Expression<unknown>, value: string, before?: Expression<boolean>];

export interface Search {
  table: KeyedTable;
  columns: readonly string[];
  filters: readonly Filter[];
  keys: KeyRange;
  limit: number;
  lock: RowLock;
}

export const KEY = sql.ref('key');
/** The same text, in a form that no index holds. */
const unindexed = (subject: Expression<unknown>): RawBuilder<string> => sql`(${subject} || '')`;
export const indexed = ([subject, value, before]: Filter): RawBuilder<boolean> =>
  before ? sql`${before} and ${subject} = ${value}` : sql`${subject} = ${value}`;
const passes = ([subject, value]: Filter): RawBuilder<boolean> => sql`${unindexed(subject)} = ${value}`;
const allOf = (tests: RawBuilder<boolean>[]): RawBuilder<boolean> => sql`${sql.join(tests, sql` and `)}`;

export function within(key: Expression<unknown>, { above, below }: KeyRange): RawBuilder<boolean> {
  return below === undefined ? sql`${key} > ${above}` : sql`${key} > ${above} and ${key} < ${below}`;
}

export class KeySearch {
  constructor(
    private readonly dialect: SqlDialect,
    private readonly session: SqlSession,
  ) {}

  *find(search: Search): Procedure<Row[]> {
    if (search.filters.length === 0) return yield* this.walk(search);
    let found: Row[] = [];
    let rest = search;
    for (let budget = this.budgetFor(search); ; budget *= 4) {
      for (const filter of search.filters) {
        const sorted = yield* this.sortIfFew(rest, indexed(filter), budget);
        if (sorted) return found.concat(sorted);
      }
      const last = yield* this.keyAt(rest, budget);
      // No key sorts between `last` and this.
      const below = last === undefined ? rest.keys.below : `${last}\u0001`;
      found = found.concat(yield* this.walk({ ...rest, keys: { above: rest.keys.above, below } }));
      if (last === undefined || found.length >= search.limit) return found;
      rest = { ...search, keys: { ...search.keys, above: last }, limit: search.limit - found.length };
    }
  }

  /** The search's rows among those that `lead` finds by its index, or undefined when it finds more than `budget`. */
  *sortIfFew(
    search: Search,
    lead: RawBuilder<boolean>,
    budget: number,
    firstBy?: string,
  ): Procedure<Row[] | undefined> {
    const beyondBudget = this.dialect.db
      .selectFrom(search.table)
      .select(sql.lit(1).as('one'))
      .where(lead)
      .limit(1)
      .offset(budget);
    if ((yield* wait(this.session.rows(compile(beyondBudget)))).length > 0) return undefined;
    const order = [...(firstBy === undefined ? [] : [sql.ref(firstBy)]), KEY].map(unindexed);
    return yield* this.select(search, [lead, within(unindexed(KEY), search.keys)], sql.join(order));
  }

  budgetFor({ limit }: Search): number {
    return FIRST_BUDGET + 2 * limit;
  }

  private walk(search: Search): Procedure<Row[]> {
    return this.select(search, [within(KEY, search.keys)], KEY);
  }

  private *keyAt({ table, keys }: Search, offset: number): Procedure<string | undefined> {
    const key = this.dialect.db
      .selectFrom(table)
      .select('key')
      .where(within(KEY, keys))
      .orderBy('key')
      .limit(1)
      .offset(offset);
    return (yield* wait(this.session.rows(compile(key))))[0]?.[0] as string | undefined;
  }

  private select(
    { table, columns, filters, limit, lock }: Search,
    tests: RawBuilder<boolean>[],
    order: Expression<unknown>,
  ): Procedure<Row[]> {
    const query = this.dialect.db
      .selectFrom(table)
      .select(selection(this.dialect, table, columns))
      .where(allOf([...tests, ...filters.map(passes)]))
      .orderBy(order)
      .limit(limit)
      .modifyEnd(this.dialect.locking(lock));
    return wait(this.session.rows(compile(query)));
  }
}
