import type { OverlapPolicy } from 'escapement';

/*
 * What the simulation asked for and what it saw its jobs do. Nothing here comes from the engine's rules.
 * "After run n" places an event among the claims, since run ids rise in the order in which runs are claimed.
 */

export interface PlannedJob {
  name: string;
  group: string;
  durable: boolean;
  attempts: number;
  backoff: number;
  recover: boolean;
  caps: { afterRun: number; cap: number | null }[];
  removed: boolean;
}

export interface PlannedTrigger {
  name: string;
  job: PlannedJob;
  /** Every time that it is to fire. Of a fixed delay, only how many there are is known beforehand. */
  times: number[];
  fixedDelay: number | undefined;
  misfire: 'fire-all' | 'fire-once' | 'skip';
  overlap: OverlapPolicy;
  removed: boolean;
}

export interface Pause {
  scope: 'all' | 'group' | 'job' | 'trigger';
  name: string;
  afterRun: number;
  untilRun: number;
  /** The least and the greatest time that the clock showed meanwhile. */
  from: number;
  until: number;
  catchUp: boolean;
}

export interface ManualFire {
  token: string;
  job: PlannedJob;
  /** False if the call failed, in which case it may or may not have been committed. */
  acknowledged: boolean;
}

export interface Execution {
  runId: number;
  node: string;
  /** The token in the run's data. */
  token: unknown;
  /** The latest time that the clock had shown when it began. */
  latestTime: number;
  /** The runs whose code was going, on any node, when it began. */
  alongside: Execution[];
  outcome: 'returned' | 'threw' | 'threw-for-good' | undefined;
  followedUp: boolean;
}

export class Journal {
  readonly jobs: PlannedJob[] = [];
  readonly triggers: PlannedTrigger[] = [];
  readonly pauses: Pause[] = [];
  readonly manualFires: ManualFire[] = [];
  readonly executions: Execution[] = [];
  readonly interrupted = new Set<number>();
  readonly retriedByHand = new Set<number>();
  /** The `concurrency` of each node that was started. */
  readonly slots = new Map<string, number>();
  /** Nodes that were killed, cut off or given store faults. Only these may be taken over. */
  readonly disturbed = new Set<string>();
  readonly trace: string[] = [];
}

/** Counts its own successes in its saved data. */
export const COUNTER = 'counter';
/** Runs only as a follow-up. */
export const RECEIPT = 'receipt';
