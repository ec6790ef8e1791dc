import type { Expression, RawBuilder } from 'kysely';
import { PRIORITIES } from '#engine';
import { compileOnce, perVariant, type Statement } from './compile.js';
import type { RowLock, SqlDialect } from './dialect.js';
import { sql } from './kysely.js';
import { selection } from './long-data.js';
import { IN_ANY_STATE } from './migrations.js';
import type { KeyedTable } from './schema.js';

/** A table with the column `column1`. */
export const EVERY_PRIORITY = sql.raw<{ column1: number }>(`(values (${PRIORITIES.join('), (')}))`);

/** The hot queries on jobs, triggers and entries. */
export class RecordQueries {
  constructor(readonly dialect: SqlDialect) {}

  /** Takes the keys as JSON. Rows are locked in key order, so that two transactions do not wait for each other. */
  readonly byKeys = perVariant((table: KeyedTable) =>
    perVariant((lock: RowLock) =>
      compileOnce((keys) =>
        this.dialect.db
          .selectFrom(table)
          .select(selection(this.dialect, table))
          .where(this.isListed('key', keys))
          .orderBy('key')
          .modifyEnd(this.dialect.locking(lock)),
      ),
    ),
  );

  /** Takes `after`, `until` and `limit`. It steps from lane to lane in the index, and merges their first triggers. */
  readonly due: Statement = compileOnce((after, until, limit) => {
    const { db, triggerHandle } = this.dialect;
    const laneAfter = (name: Expression<string>): Expression<unknown> =>
      db.selectFrom('escapement_triggers').select('lane').where('lane', '>', name).orderBy('lane').limit(sql.lit(1));
    const lanes = sql`(
      with recursive walk (name) as (
        select ${laneAfter(sql.lit(''))}
        union all select ${laneAfter(sql.ref('walk.name'))} from walk where name is not null
      ) select name from walk)`;
    const first = db
      .selectFrom('escapement_triggers')
      .select(triggerHandle)
      .where('lane', '=', sql.ref<string>('lanes.name'))
      .where('priority', '=', sql.ref<number>('priorities.column1'))
      .where('due_at', '>', after)
      .where('due_at', '<=', until)
      .where('next_at', 'is not', null)
      .orderBy('due_at')
      .orderBy('id')
      .limit(limit);
    return db
      .selectFrom(lanes.as('lanes'))
      .crossJoin(EVERY_PRIORITY.as('priorities'))
      .crossJoin('escapement_triggers')
      .select(selection(this.dialect, 'escapement_triggers'))
      .where(this.dialect.isAmong(triggerHandle, first))
      .orderBy('due_at')
      .orderBy('id')
      .limit(limit);
  });

  /** Unlike `exists`, its subquery cannot be planned as a join that reads all the triggers. */
  readonly jobsWithTriggers: Statement = compileOnce((jobs) =>
    this.dialect.db
      .selectFrom(this.dialect.strings(jobs).as('jobs'))
      .select('jobs.value')
      .where(
        (eb) =>
          eb
            .selectFrom('escapement_triggers')
            .select('job')
            .where(IN_ANY_STATE)
            .whereRef('job', '=', 'jobs.value')
            .limit(sql.lit(1)),
        'is not',
        null,
      ),
  );

  isListed(column: string, json: Expression<unknown>): RawBuilder<boolean> {
    return this.dialect.isAmong(column, sql`(select value from ${this.dialect.strings(json)})`);
  }
}
