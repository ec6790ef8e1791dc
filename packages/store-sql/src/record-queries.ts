import { sql, type Expression, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { MANUAL_PRIORITY, type JobQuery, type KeyRange, type TriggerQuery } from '#engine';
import type { KeyId } from '#values';
import { compile, compileOnce, perVariant, type Statement } from './compile.js';
import type { Query, RowLock, SqlDialect } from './dialect.js';
import { HELD } from './migrations.js';
import { columnsOf, type Schema } from './schema.js';

type KeyedTable = 'escapement_jobs' | 'escapement_triggers' | 'escapement_entries';
type Selection = SelectQueryBuilder<Schema, KeyedTable, object>;

export const PRIORITIES = Array.from({ length: MANUAL_PRIORITY }, (_, index) => index + 1);

/**
 * A test that no index can answer. Planners guess badly without statistics, so each query leaves exactly one index
 * usable: the one that gives its order.
 */
const alsoEquals = (column: string, value: string): RawBuilder<boolean> => sql`${sql.ref(column)} || '' = ${value}`;

function within(selection: Selection, keys: KeyRange | undefined): Selection {
  if (!keys) return selection;
  const above = selection.where('key', '>', keys.above);
  return keys.below === undefined ? above : above.where('key', '<', keys.below);
}

/** The queries that read jobs, triggers and entries. */
export class RecordQueries {
  constructor(private readonly dialect: SqlDialect) {}

  /** Takes the keys as JSON. Rows are locked in key order, so that two transactions do not wait for each other. */
  readonly byKeys = perVariant((table: KeyedTable) =>
    perVariant((lock: RowLock) =>
      compileOnce((keys) => this.inKeyOrder(this.all(table).where(this.isListed('key', keys)), lock)),
    ),
  );

  readonly laneHeads: Statement = compileOnce((lanes) => {
    const { db } = this.dialect;
    const priorities = sql.raw<{ column1: number }>(`(values (${PRIORITIES.join('), (')}))`);
    return db
      .selectFrom([this.dialect.strings(lanes).as('lanes'), priorities.as('priorities')])
      .select(['lanes.value', 'priorities.column1'])
      .select((eb) =>
        eb
          .selectFrom('escapement_triggers')
          .select('due_at')
          .whereRef('lane', '=', 'lanes.value')
          .whereRef('priority', '=', 'priorities.column1')
          .orderBy('due_at')
          .limit(sql.lit(1))
          .as('due_at'),
      );
  });

  readonly jobsWithTriggers: Statement = compileOnce((jobs) =>
    this.dialect.db
      .selectFrom(this.dialect.strings(jobs).as('jobs'))
      .select('jobs.value')
      .where(this.hasTrigger('jobs.value')),
  );

  findJobs({ keys, type, paused, limit }: JobQuery, lock: RowLock): Query {
    let jobs = within(this.all('escapement_jobs'), keys);
    // Few jobs are paused, as a rule, so that filter leads when it asks for them.
    if (type !== undefined) jobs = jobs.where(paused ? alsoEquals('type', type) : sql<boolean>`type = ${type}`);
    if (paused === false && type !== undefined) jobs = jobs.where(sql<boolean>`${HELD} + 0 = 0`);
    else if (paused !== undefined) jobs = jobs.where(HELD, '=', sql.lit(Number(paused)));
    return compile(this.inKeyOrder(jobs.limit(limit), lock));
  }

  findEntries(keys: KeyRange, limit: number): Query {
    return compile(this.inKeyOrder(within(this.all('escapement_entries'), keys).limit(limit), 'none'));
  }

  /** The keys of the type's jobs that have a trigger, in order. */
  jobsOfType(type: string, from: { key: KeyId; included: boolean }, limit: number): Query {
    return compile(
      this.dialect.db
        .selectFrom('escapement_jobs as jobs')
        .select('key')
        .where('type', '=', type)
        .where('key', from.included ? '>=' : '>', from.key)
        .where(this.hasTrigger('jobs.key'))
        .orderBy('key')
        .limit(limit),
    );
  }

  findTriggers({ keys, jobs, state, calendar, limit }: Omit<TriggerQuery, 'type' | 'after'>, lock: RowLock): Query {
    let triggers = within(this.all('escapement_triggers'), keys).limit(limit);
    let led = jobs !== undefined;
    if (jobs) triggers = triggers.where(this.isListed('job', sql.val(JSON.stringify(jobs)))).orderBy('job');
    for (const [column, value] of [
      ['calendar', calendar],
      ['state', state],
    ] as const) {
      if (value === undefined) continue;
      triggers = led ? triggers.where(alsoEquals(column, value)) : triggers.where(column, '=', value);
      led = true;
    }
    return compile(this.inKeyOrder(triggers, lock));
  }

  private all(table: KeyedTable): Selection {
    return this.dialect.db.selectFrom(table).select(columnsOf(table));
  }

  private inKeyOrder(selection: Selection, lock: RowLock): Selection {
    return selection.orderBy('key').modifyEnd(this.dialect.locking(lock));
  }

  private isListed(column: string, json: Expression<unknown>): RawBuilder<boolean> {
    return this.dialect.isAmong(column, sql`(select value from ${this.dialect.strings(json)})`);
  }

  /** Unlike `exists`, this cannot be planned as a join that reads all the triggers. */
  private hasTrigger(job: string): RawBuilder<boolean> {
    const first = this.dialect.db
      .selectFrom('escapement_triggers')
      .select('job')
      .where('job', '=', sql.ref<string>(job));
    return sql`${first.limit(sql.lit(1))} is not null`;
  }
}
