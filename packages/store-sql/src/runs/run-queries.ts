import type { AliasableExpression, RawBuilder } from 'kysely';
import { compile, compileOnce, perVariant, type Statement } from '../compile.js';
import type { Query, RowLock, SqlDialect } from '../dialect.js';
import { sql } from '../kysely.js';
import { columnsOf } from '../schema.js';

const part = (index: number): RawBuilder<number> => sql`cast(item.value ->> ${sql.lit(index)} as bigint)`;

/** The queries that read pages of runs. */
export class RunQueries {
  constructor(private readonly dialect: SqlDialect) {}

  /** The pages that hold any id of the stretches, which it takes as JSON: `[[lowest, highest], …]`. */
  readonly pagesHolding = perVariant((lock: RowLock) =>
    compileOnce((stretches) => {
      const { db } = this.dialect;

      const firstIds = db
        .selectFrom(this.dialect.tuples(stretches).as('item'))
        .crossJoin('escapement_run_pages as page')
        .select('page.first_id')
        .where('page.first_id', '>=', sql<number>`coalesce(${this.lastPageUpTo(part(0))}, 0)`)
        .where('page.first_id', '<=', part(1))
        .where('page.last_id', '>=', part(0));
      return db
        .selectFrom('escapement_run_pages')
        .select(columnsOf('escapement_run_pages'))
        .where(this.dialect.isAmong('first_id', firstIds))
        .orderBy('first_id')
        .modifyEnd(this.dialect.locking(lock));
    }),
  );

  /** For each id, the last page that begins at or before it. It takes the ids as JSON: `[[id], …]`. */
  readonly pagesUpTo: Statement = compileOnce((ids) => {
    const { db } = this.dialect;
    const firstIds = db
      .selectFrom(this.dialect.tuples(ids).as('item'))
      .select(this.lastPageUpTo(part(0)).as('first_id'));
    return db
      .selectFrom('escapement_run_pages')
      .select(columnsOf('escapement_run_pages'))
      .where(this.dialect.isAmong('first_id', firstIds))
      .orderBy('first_id');
  });

  /**
   * Takes `[[above, below, term], …]` as JSON, and `most`. For each, in order, it adds up the term's runs in at most `most`
   * pages that begin between the two ids, as `runs:lowest first_id`, or null for none. It opens no page.
   */
  readonly runsUnder: Statement = compileOnce((stretches, most) => {
    const { db } = this.dialect;
    const listings = db
      .selectFrom('escapement_run_terms')
      .select(['first_id', 'runs'])
      .where('term', '=', sql<string>`item.value ->> 2`)
      .where('first_id', '>', part(0))
      .where('first_id', '<', part(1))
      .orderBy('first_id')
      .limit(most);
    const total = db.selectFrom(listings.as('listings')).select(sql`sum(runs) || ':' || min(first_id)`.as('total'));
    return db.selectFrom(this.dialect.tuples(stretches).as('item')).select(total.as('total'));
  });

  readonly notes: Statement = compileOnce((ids) => {
    const listed = sql`(select cast(value as bigint) from ${this.dialect.strings(ids)})`;
    return this.dialect.db
      .selectFrom('escapement_run_notes')
      .select(['id', 'notes'])
      .where(this.dialect.isAmong('id', listed));
  });

  /**
   * For each term, the page that holds its `n`th run and how many of its runs come before that page, as
   * `first_id:count`. It adds up counts and opens no page.
   */
  readonly pageOfNth = perVariant((order: 'asc' | 'desc') =>
    compileOnce((terms, n) => {
      const { db } = this.dialect;
      const totals = db
        .selectFrom('escapement_run_terms')
        .select(['first_id', 'runs'])
        .select(sql<number>`sum(runs) over (order by first_id ${sql.raw(order)} rows unbounded preceding)`.as('total'))
        .where('term', '=', sql.ref<string>('terms.value'));
      const reaching = db
        .selectFrom(totals.as('totals'))
        .select(sql`first_id || ':' || (total - runs)`.as('place'))
        .where('total', '>=', n)
        .limit(sql.lit(1));
      return db.selectFrom(this.dialect.strings(terms).as('terms')).select(['terms.value', reaching.as('place')]);
    }),
  );

  /** Takes terms as JSON, `beyond` and `passed`. Gives each term with its page after `passed` others, or null. */
  readonly pageAfterSoMany = perVariant((order: 'asc' | 'desc') =>
    compileOnce((terms, beyond, passed) => {
      const { db } = this.dialect;
      const page = db
        .selectFrom('escapement_run_terms')
        .select('first_id')
        .where('term', '=', sql.ref<string>('terms.value'))
        .where('first_id', order === 'asc' ? '>' : '<', beyond)
        .orderBy('first_id', order)
        .limit(sql.lit(1))
        .offset(sql<number>`cast(${passed} as integer)`);
      return db.selectFrom(this.dialect.strings(terms).as('terms')).select(['terms.value', page.as('page')]);
    }),
  );

  /** Pages listed under all the terms, in order from just past `beyond`. The first term should be the rarest. */
  pagesUnder([lead, ...others]: readonly string[], order: 'asc' | 'desc', beyond: number, limit: number): Query {
    const { db } = this.dialect;
    let firstIds = db
      .selectFrom('escapement_run_terms as lead')
      .select('first_id')
      .where('term', '=', lead as string)
      .where('first_id', order === 'asc' ? '>' : '<', beyond);
    for (const other of others) {
      const listing = db
        .selectFrom('escapement_run_terms')
        .select('runs')
        .where('term', '=', other)
        .where('first_id', '=', sql.ref<number>('lead.first_id'));
      firstIds = firstIds.where(listing, 'is not', null);
    }
    return compile(
      db
        .selectFrom('escapement_run_pages')
        .select(columnsOf('escapement_run_pages'))
        .where(this.dialect.isAmong('first_id', firstIds.orderBy('first_id', order).limit(limit)))
        .orderBy('first_id', order),
    );
  }

  private lastPageUpTo(id: RawBuilder<number>): AliasableExpression<unknown> {
    return this.dialect.db
      .selectFrom('escapement_run_pages')
      .select('first_id')
      .where('first_id', '<=', id)
      .orderBy('first_id', 'desc')
      .limit(sql.lit(1));
  }
}
