import { perform, wait, type Awaitable, type Procedure } from '#engine';
import {
  andThen,
  columnsOf,
  compileOnce,
  EVERY_PRIORITY,
  perVariant,
  selection,
  sql,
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

const head = perVariant((of: 'lane' | 'queue') =>
  perVariant((gathered: boolean) =>
    compileOnce((name, priority, until, limit) => {
      const { db } = dialect;
      const first = db
        .selectFrom(TRIGGERS)
        .select(selection(dialect, TRIGGERS))
        .where(of, '=', name)
        .where('priority', '=', priority)
        .where('due_at', '<=', until)
        .orderBy('due_at')
        .orderBy('id')
        // With a bare parameter here, SQLite would plan the statement again at every call.
        .limit(sql<number>`cast(${limit} as integer)`);
      if (!gathered) return first;
      // The count keeps the call out of the inner query, where it could see rows before they are sorted and limited.
      const row = columnsOf(TRIGGERS).map((column) => sql.ref(column));
      return db.selectFrom(first.as('first')).select(db.fn.count(db.fn(GATHER, row)).as('gathered'));
    }),
  ),
);

const laneHeads = compileOnce((lanes) =>
  dialect.db
    .selectFrom([dialect.strings(lanes).as('lanes'), EVERY_PRIORITY.as('priorities')])
    .select(['lanes.value', 'priorities.column1'])
    .select((eb) =>
      eb
        .selectFrom(TRIGGERS)
        .select('due_at')
        .whereRef('lane', '=', 'lanes.value')
        .whereRef('priority', '=', 'priorities.column1')
        .orderBy('due_at')
        .limit(sql.lit(1))
        .as('due_at'),
    ),
);

/** A trigger's id is noted only when the trigger goes, so that storing one writes a page less. */
const lastId = perVariant((counter: Counter) =>
  compileOnce(() => {
    const stored = counter === 'trigger' ? sql`coalesce((select max(id) from escapement_triggers), 0)` : sql`0`;
    return counters
      .selectFrom('escapement_counters')
      .select(sql`max(last_id, ${stored})`.as('last_id'))
      .where('name', '=', counter);
  }),
);

const noteId = compileOnce((name, id) =>
  counters.updateTable('escapement_counters').set({ last_id: id }).where('name', '=', name).where('last_id', '<', id),
);

const highestIn = (rows: readonly Row[]): number => rows.reduce((most, row) => Math.max(most, row[0] as number), 0);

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

  laneHeads(lanes: readonly string[]): Awaitable<Row[]> {
    return this.rows(laneHeads(JSON.stringify(lanes)));
  }

  heads(of: 'lane' | 'queue', requests: readonly HeadRequest[], until: number): Awaitable<Row[]> {
    const statement = head(of)(this.gather !== undefined);
    const queries = requests.map(([name, priority, limit]) => statement(name, priority, until, limit));
    return this.gather?.(queries) ?? perform(this.rowsOfAll(queries));
  }

  takeIds(counter: Counter, count: number, floor: number): Awaitable<number> {
    return perform(this.advance(counter, count, floor));
  }

  private *advance(counter: Counter, count: number, floor: number): Procedure<number> {
    const last = Math.max(floor, Number((yield* wait(this.rows(lastId(counter)())))[0]?.[0]));
    if (counter === 'run') yield* wait(this.rows(noteId(counter, last + count)));
    return last + 1;
  }

  private *editInOrder(edits: readonly Edit[]): Procedure<void> {
    for (const edit of edits) {
      const dropsTriggers = edit.table === TRIGGERS && edit.action === 'delete';
      if (dropsTriggers) yield* wait(this.rows(noteId('trigger', highestIn(edit.rows))));
      for (const query of editStatements(edit)) yield* wait(this.rows(query));
    }
  }

  private *rowsOfAll(queries: readonly Query[]): Procedure<Row[]> {
    const all: Row[] = [];
    for (const query of queries) for (const row of yield* wait(this.rows(query))) all.push(row);
    return all;
  }
}
