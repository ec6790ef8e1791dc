import { byteOrder, groupOf, groupRange } from '#values';
import { fields, parseShape } from '../definitions/shape.js';
import { groupPauses, type Snapshot } from '../rules/snapshot.js';
import { type Procedure, wait } from '../store/procedure.js';
import { type Page, pageFields, type PageQuery, readCursor, storedKey, toPage } from './paging.js';

export interface GroupInfo {
  name: string;
  paused: boolean;
}

// Enough to take in several small groups at once, and little to waste on a large one.
const JOBS_AT_A_TIME = 16;

/** Steps from one group to the next, so that the size of a group does not matter. */
function* groupsWithJobs(snapshot: Snapshot, after: string | undefined, limit: number): Procedure<Set<string>> {
  const groups = new Set<string>();
  while (groups.size < limit) {
    const keys = { above: after === undefined ? '' : groupRange(after).below };
    const jobs = yield* wait(snapshot.store.findJobs({ keys, limit: JOBS_AT_A_TIME }, 'none'));
    for (const { key } of jobs) groups.add((after = groupOf(key)));
    if (jobs.length < JOBS_AT_A_TIME) break;
  }
  return groups;
}

/** The groups that have a job or a pause. */
export function* listGroups(snapshot: Snapshot, query: PageQuery = {}): Procedure<Page<GroupInfo>> {
  const { limit, cursor } = parseShape(fields(pageFields), query, 'filter');
  const after = readCursor(cursor, storedKey);
  const keys = { ...groupPauses.range, above: groupPauses.key(after ?? '') };
  const pauses = yield* wait(snapshot.store.findEntries(keys, limit + 1));
  const paused = new Set(pauses.map((entry) => groupPauses.nameOf(entry)));
  const names = new Set([...paused, ...(yield* groupsWithJobs(snapshot, after, limit + 1))]);
  const groups = [...names].sort(byteOrder).map((name) => ({ name, paused: paused.has(name) }));
  return toPage(groups, limit, (last) => last.name);
}
