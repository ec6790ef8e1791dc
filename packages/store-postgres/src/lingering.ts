import { sharedValue, type Edit, type Query, type Row, type Value } from '#store-sql';
import type { Namespace } from './namespace.js';

/*
 * Taking a row out of the index of lanes gives it a new entry in every other index. That would be half of the server's
 * work for a one-off, whose row is deleted moments later. So a claim that takes a trigger's last time leaves `lane` and
 * `due_at` as they are: the row lingers. Without a `next_at`, both count as null.
 */

/** A row that has lingered for this long may be taken out of its lane, by any node. */
export const LINGER_MS = 1000;
const MOST_EVICTED_FROM_A_LANE = 10_000;
const LEFT_BEHIND = ['lane', 'due_at'];

/** A claim moves a trigger on in time, and gives it one more unfinished fire. */
export function isClaim(edit: Edit): boolean {
  return edit.action === 'update' && edit.set.includes('next_at') && edit.set.includes('unfinished');
}

/** The edit as it is to be made to rows that may linger. */
export function allowingToLinger(edit: Edit): Edit {
  if (edit.action !== 'update' || !edit.set.includes('next_at')) return edit;
  const { set, rows, copy = [] } = edit;
  if (isClaim(edit) && !set.includes('queue') && sharedValue(rows, set.indexOf('next_at')) === null) {
    const written = [...set, ...edit.by].flatMap((column, index) => (LEFT_BEHIND.includes(column) ? [] : index));
    const narrowed = (row: Row): Row => written.map((index) => row[index] as Value);
    return { ...edit, set: set.filter((column) => !LEFT_BEHIND.includes(column)), rows: rows.map(narrowed) };
  }
  // A new time must not bring back what was left behind.
  const cleared = LEFT_BEHIND.filter((column) => !set.includes(column)).map(
    (column) => `${column} = case when next_at is not null then ${column} end`,
  );
  return { ...edit, copy: [...copy, ...cleared] };
}

/**
 * Takes lanes, their priorities and a transaction id, and evicts the lingering rows in front of each lane's head that
 * are older than that transaction. It gives the id of the next one to begin.
 */
function evictionFrom(triggers: string): string {
  const place = `from ${triggers} where lane = name and priority = rank`;
  // One comparison of both columns would not end the scan among rows that share the head's time.
  const inFront = `
    select front.ctid from unnest($1::text[], $2::integer[]) as places(name, rank)
    left join lateral (
      select due_at as head_time, id as head_id ${place} and next_at is not null order by due_at, id limit 1
    ) as head on true,
    lateral (
      select ctid, xmin ${place} and due_at < coalesce(head_time, ${Number.MAX_SAFE_INTEGER})
      union all select ctid, xmin ${place} and due_at = head_time and id < head_id
      limit ${MOST_EVICTED_FROM_A_LANE}
    ) as front where age(front.xmin) > age($3::xid)`;
  const locked = `select ctid from ${triggers} where next_at is null and ctid = any(array(${inFront})) for update skip locked`;
  return `with evicted as (update ${triggers} set lane = null, due_at = null where ctid = any(array(${locked})))
    select pg_snapshot_xmax(pg_current_snapshot())::xid::text`;
}

/** Takes the rows of long runs out of their lanes, so that claims do not step over them for ever. */
export class Evictor {
  private readonly sql: string;
  private lastRoundAt = -Infinity;
  /** The first transaction that had not begun by the last round. */
  private threshold: string | null = null;

  constructor({ triggers }: Namespace) {
    this.sql = evictionFrom(triggers);
  }

  /** Evicts the rows that were lingering at the last round already. `places` begin with a lane and a priority. */
  async evictIfDue(places: readonly Row[], change: (query: Query) => Promise<Row[]>): Promise<void> {
    if (places.length === 0 || performance.now() - this.lastRoundAt < LINGER_MS) return;
    this.lastRoundAt = performance.now();
    const parameters = [places.map(([lane]) => lane ?? null), places.map(([, rank]) => rank ?? null), this.threshold];
    const [[threshold] = []] = await change({ sql: this.sql, parameters });
    this.threshold = String(threshold);
  }
}
