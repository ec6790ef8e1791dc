import { tryDecode } from '../definitions/job-data.js';
import { type Procedure, wait } from '../store/procedure.js';
import type { EntryRecord } from '../store/records.js';
import { EntryKind } from './entries.js';
import type { Snapshot } from './snapshot.js';

/** One start of one scheduler. While its entry exists, the runs that it claimed are its own. */
export interface NodeRecord {
  /** The `nodeId` option, `#`, and something unique to this start. */
  id: string;
  types: string[];
  concurrency: number;
  /** A `stopped` node has shut down and left behind runs that would not end. */
  state: 'started' | 'standby' | 'stopped';
  lease: number;
  startedAt: number;
  /** By the store's clock. */
  seenAt: number;
  /** Rises with each renewal, which peers can see without comparing clocks. */
  beats: number;
  /** Ids of runs that it has been asked to abort. */
  interrupts: number[];
  /** The last time that it saw its clock being set. */
  clockJump?: { at: number; milliseconds: number } | undefined;
}

export const nodes = new EntryKind<NodeRecord>('node');

/** What a node's `sync` calls declare, as declaration names by owner. */
export const manifests = new EntryKind<Record<string, string[]>>('manifest');

export function nodeName(id: string): string {
  return id.slice(0, id.lastIndexOf('#'));
}

const UNREADABLE: Omit<NodeRecord, 'id'> = {
  types: [],
  concurrency: 0,
  state: 'started',
  lease: 0,
  startedAt: 0,
  seenAt: 0,
  beats: 0,
  interrupts: [],
};

/** A damaged entry reads as a silent node, so that it is either renewed or taken over. */
export function readNode(entry: EntryRecord): NodeRecord {
  return { ...UNREADABLE, ...tryDecode(entry.value), id: nodes.nameOf(entry) };
}

export function loadedNode(snapshot: Snapshot, id: string): NodeRecord | undefined {
  const entry = snapshot.entries.get(nodes.key(id));
  return entry && readNode(entry);
}

export function* allNodes(snapshot: Snapshot): Procedure<NodeRecord[]> {
  return (yield* nodes.all(snapshot.store)).map(readNode);
}

/** Leases go by the store's clock, unless time is simulated. */
export function* leaseClock(snapshot: Snapshot): Procedure<number> {
  return snapshot.setting.simulated ? snapshot.now : yield* wait(snapshot.store.now());
}

export function isAlive(node: NodeRecord, now: number): boolean {
  return node.state !== 'stopped' && now < node.seenAt + node.lease;
}

export function* liveNodes(snapshot: Snapshot): Procedure<NodeRecord[]> {
  const now = yield* leaseClock(snapshot);
  return (yield* allNodes(snapshot)).filter((node) => isAlive(node, now));
}
