import type { Config } from '../options.js';
import { allNodes, nodeName } from '../rules/node-records.js';
import { EVERYTHING, globalPauses, type Snapshot } from '../rules/snapshot.js';
import type { Procedure } from '../store/procedure.js';
import { toDate } from './run-view.js';

export interface JobTypeInfo {
  name: string;
  /** The ids of the nodes that have it. */
  nodes: string[];
}

/** What holds for the whole scheduler. */
export interface Status {
  /** By the scheduler's clock. */
  now: Date;
  /** For triggers that name none. */
  zone: string;
  /** Set from `pauseAll` until `resumeAll`. */
  pausedSince: Date | null;
  /** Those that this scheduler or any node has, by name. */
  jobTypes: JobTypeInfo[];
}

export function* pausedSince(snapshot: Snapshot): Procedure<number | null> {
  yield* snapshot.entries.load([globalPauses.key(EVERYTHING)], 'none');
  return snapshot.globalPause().since;
}

export function* getStatus(snapshot: Snapshot, { registry, zone }: Config): Procedure<Status> {
  const nodes = yield* allNodes(snapshot);
  const names = new Set([...registry.keys(), ...nodes.flatMap((node) => node.types)]);
  const jobTypes = [...names].sort().map((name) => ({
    name,
    nodes: nodes.filter((node) => node.types.includes(name)).map((node) => nodeName(node.id)),
  }));
  return { now: new Date(snapshot.now), zone, pausedSince: toDate(yield* pausedSince(snapshot)), jobTypes };
}
