/** What goes into a column or a parameter. Flags are written as 0 and 1. */
export type Value = string | number | null;
export type Row = readonly Value[];
export type ColumnType = 'text' | 'bigint' | 'integer' | 'boolean';

/**
 * The tables as the latest migration leaves them, with their columns in the order that rows are read and written.
 * The prefix keeps them apart from an application's own.
 */
export const TABLES = {
  escapement_jobs: {
    key: 'text',
    type: 'text',
    definition: 'text',
    data: 'text',
    saved_data: 'text',
    durable: 'boolean',
    concurrency: 'bigint',
    paused: 'boolean',
    group_paused: 'boolean',
    owner: 'text',
  },
  escapement_triggers: {
    id: 'bigint',
    key: 'text',
    job: 'text',
    definition: 'text',
    data: 'text',
    calendar: 'text',
    priority: 'integer',
    zone: 'text',
    start_at: 'bigint',
    created_at: 'bigint',
    /** Its place in `STORED_STATES`. */
    state: 'integer',
    next_at: 'bigint',
    due_at: 'bigint',
    previous_at: 'bigint',
    unfinished: 'integer',
    lane: 'text',
    queue: 'text',
    notes: 'text',
  },
  /** Only where the dialect has a `longestDataInRow`. */
  escapement_trigger_data: { id: 'bigint', data: 'text' },
  escapement_entries: { key: 'text', value: 'text' },
  escapement_run_pages: { first_id: 'bigint', last_id: 'bigint', claims: 'text', outcomes: 'text' },
  escapement_run_terms: { term: 'text', first_id: 'bigint', runs: 'integer' },
  escapement_run_notes: { id: 'bigint', notes: 'text' },
  escapement_migrations: { version: 'integer' },
} as const satisfies Record<string, Record<string, ColumnType>>;

export type Table = keyof typeof TABLES;
export type KeyedTable = 'escapement_jobs' | 'escapement_triggers' | 'escapement_entries';
export type Column<T extends Table> = keyof (typeof TABLES)[T] & string;

/** The tables as Kysely sees them. */
export type Schema = { [T in Table]: Record<Column<T>, Value> };

export function columnsOf<T extends Table>(table: T): Column<T>[] {
  return Object.keys(TABLES[table]) as Column<T>[];
}

/** What ids are handed out for. */
export const COUNTERS = ['trigger', 'run'] as const;
export type Counter = (typeof COUNTERS)[number];
