import { byteOrder, formatKey, groupRange, joinKey, type KeyId, splitKey } from '#values';
import { tryDecode } from '../definitions/job-data.js';
import type { JobQuery, StoreReader } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';
import { type Page, toCursor, toPage } from './paging.js';

/** No index finds text inside a name, so one call looks at a bounded number of jobs and leaves the rest to its cursor. */
const MOST_BATCHES = 10;
const BATCH = 500;

interface Search {
  matches(job: JobRecord): boolean;
  /** No job after `key` and up to the result can match. */
  skipFrom(key: KeyId): string;
}

function containing(text: string): Search {
  const wanted = text.toLowerCase();
  const holds = (value: unknown): boolean => typeof value === 'string' && value.toLowerCase().includes(wanted);
  return {
    matches: (job) => holds(formatKey(job.key)) || holds(job.type) || holds(tryDecode(job.definition)?.description),
    skipFrom: (key) => key,
  };
}

/** Sorts just before every name that starts with `prefix`. */
function justBefore(prefix: string): string {
  return prefix.replace(/.$/su, (last) => {
    const point = (last.codePointAt(0) as number) - 1;
    // 0xDFFF is half of a surrogate pair, which no database would take.
    return String.fromCodePoint(point === 0xdfff ? 0xd7ff : point, 0x10ffff);
  });
}

function startingWith(prefix: string): Search {
  return {
    matches: (job) => splitKey(job.key).name.startsWith(prefix),
    skipFrom(key) {
      const { group, name } = splitKey(key);
      if (name.startsWith(prefix)) return key;
      const isEarlier = byteOrder(name, prefix) < 0;
      return isEarlier ? joinKey(group, justBefore(prefix)) : groupRange(group).below;
    },
  };
}

export function* searchJobs(store: StoreReader, query: JobQuery, text: string): Procedure<Page<JobRecord>> {
  const search = text.length > 1 && text.endsWith('*') ? startingWith(text.slice(0, -1)) : containing(text);
  const found: JobRecord[] = [];
  let { above } = query.keys;
  for (let batch = 0; batch < MOST_BATCHES; batch++) {
    const jobs = yield* wait(store.findJobs({ ...query, keys: { ...query.keys, above }, limit: BATCH }, 'none'));
    found.push(...jobs.filter((job) => search.matches(job)));
    if (found.length > query.limit || jobs.length < BATCH) return toPage(found, query.limit, (last) => last.key);
    above = search.skipFrom((jobs.at(-1) as JobRecord).key);
  }
  return { items: found, cursor: toCursor(above) };
}
