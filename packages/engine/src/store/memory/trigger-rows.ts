import type { TriggerRecord } from '../records.js';
import { IdMap } from './id-map.js';
import type { Index, Keyed, Row, Rows } from './table.js';

/**
 * Look-ups in one large `Map` would be a third of a fire's cost. So a fire finds its trigger's row by id, or by key
 * among the few that are in flight, and only other calls search the index of all keys.
 */
export class TriggerRows implements Rows<TriggerRecord> {
  private readonly byId = new IdMap<Row<TriggerRecord>>();
  private readonly inFlight = new Map<string, Row<TriggerRecord>>();

  constructor(private readonly byKey: Index<TriggerRecord, Keyed>) {}

  withKey(key: string): Row<TriggerRecord> | undefined {
    return this.inFlight.get(key) ?? this.byKey.rowAt({ key });
  }

  holding({ id }: TriggerRecord): Row<TriggerRecord> | undefined {
    return this.byId.get(id);
  }

  changed(row: Row<TriggerRecord>, before: TriggerRecord | undefined): void {
    const after = row.record;
    if (before?.id !== after?.id) {
      if (before) this.byId.put(before.id, undefined);
      if (after) this.byId.put(after.id, row);
    }
    if (after?.unfinished) this.inFlight.set(after.key, row);
    else if (before?.unfinished) this.inFlight.delete(before.key);
  }
}
