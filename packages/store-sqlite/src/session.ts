import type { AliasedExpression } from 'kysely';
import { perform, wait, type Awaitable, type Procedure } from '#engine';
import {
  andThen,
  columnsOf,
  compileOnce,
  perVariant,
  selection,
  sql,
  valueOf,
  type Counter,
  type Edit,
  type HeadRequest,
  type Query,
  type Row,
  type SqlSession,
  type Table,
} from '#store-sql';
import { GATHER } from './connection.js';
import { counters, dialect } from './dialect.js';
import { editStatements } from './edit-statements.js';

const TRIGGERS = 'escapement_triggers';
const gatheredTrigger = (): AliasedExpression<unknown, 'gathered'> =>
  dialect.db
    .fn(
      GATHER,
      columnsOf(TRIGGERS).map((column) => valueOf(dialect, TRIGGERS, column)),
    )
    .as('gathered');

const head = perVariant((of: 'lane' | 'queue') =>
  perVariant((gathered: boolean) =>
    compileOnce((name, priority, until, limit) =>
      dialect.db
        .selectFrom(TRIGGERS)
        .select(gathered ? [gatheredTrigger()] : selection(dialect, TRIGGERS))
        .where(of, '=', name)
        .where('priority', '=', priority)
        .where('due_at', '<=', until)
        .orderBy('due_at')
        .orderBy('id')
        // With a bare parameter here, SQLite would plan the statement again at every call.
        .limit(sql<number>`cast(${limit} as integer)`),
    ),
  ),
);

const advanceCounter = compileOnce((name, floor, count) =>
  counters
    .updateTable('escapement_counters')
    .set({ last_id: sql`max(last_id, ${floor}) + ${count}` })
    .where('name', '=', name)
    .returning('last_id'),
);

export class SqliteSession implements SqlSession {
  /** Only the store's own connection can `gather`. */
  constructor(
    readonly rows: (query: Query) => Awaitable<Row[]>,
    private readonly gather?: (queries: readonly Query[]) => Row[],
  ) {}

  edit(edits: readonly Edit[]): Awaitable<void> {
    return perform(this.editInOrder(edits));
  }

  /** Every process that can open the file is on this machine. */
  now(): number {
    return Date.now();
  }

  hasTable(table: Table): Awaitable<boolean> {
    const query = { sql: 'select 1 from sqlite_schema where name = ?', parameters: [table] };
    return andThen(this.rows(query), (rows) => rows.length > 0);
  }

  lockEntries(): void {
    // A writer has the whole file.
  }

  heads(of: 'lane' | 'queue', requests: readonly HeadRequest[], until: number): Awaitable<Row[]> {
    const statement = head(of)(this.gather !== undefined);
    const queries = requests.map(([name, priority, limit]) => statement(name, priority, until, limit));
    return this.gather?.(queries) ?? perform(this.rowsOfAll(queries));
  }

  newIds(counter: Counter, count: number, floor: number): Awaitable<number[]> {
    return andThen(this.rows(advanceCounter(counter, floor, count)), (rows) => {
      const first = Number(rows[0]?.[0]) - count + 1;
      return Array.from({ length: count }, (_, index) => first + index);
    });
  }

  private *editInOrder(edits: readonly Edit[]): Procedure<void> {
    for (const edit of edits) for (const query of editStatements(edit)) yield* wait(this.rows(query));
  }

  private *rowsOfAll(queries: readonly Query[]): Procedure<Row[]> {
    const all: Row[] = [];
    for (const query of queries) for (const row of yield* wait(this.rows(query))) all.push(row);
    return all;
  }
}
