import { groupRange } from '#values';
import type { KeyRange, StoreReader } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { EntryRecord } from '../store/records.js';
import { parseStored } from './stored-json.js';
import type { Tracked } from './tracked.js';

const PAGE = 1000;

/** A family of entries whose values share a type. */
export class EntryKind<Value extends object> {
  constructor(private readonly kind: string) {}

  get range(): KeyRange {
    return groupRange(this.kind);
  }

  key(name: string): string {
    return `${this.kind}\t${name}`;
  }

  nameOf({ key }: EntryRecord): string {
    return key.slice(this.kind.length + 1);
  }

  parse(entry: EntryRecord): Value {
    return parseStored<Value>(entry.value, entry.key.replaceAll('\t', ' '));
  }

  put(entries: Tracked<EntryRecord>, name: string, value: Value): void {
    entries.put({ key: this.key(name), value: JSON.stringify(value) });
  }

  *all(reader: StoreReader): Procedure<EntryRecord[]> {
    const { range } = this;
    const found: EntryRecord[] = [];
    for (;;) {
      const page = yield* wait(reader.findEntries({ ...range, above: found.at(-1)?.key ?? range.above }, PAGE));
      found.push(...page);
      if (page.length < PAGE) return found;
    }
  }
}
