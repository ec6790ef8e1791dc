import { type ClaimRequest, type ClaimResult, claimDue } from '../rules/claiming.js';
import { type Finish, finishRuns } from '../rules/finishing.js';
import { heedInterrupts, lockNode, runsOfNode } from '../rules/leases.js';
import type { Ledger } from '../rules/ledger.js';
import { loadedNode, nodes } from '../rules/node-records.js';
import { settle } from '../rules/settle.js';
import { EVERYTHING, globalPauses } from '../rules/snapshot.js';
import type { StoringRules } from '../rules/storing-triggers.js';
import type { Procedure } from '../store/procedure.js';
import type { Prepared } from './core.js';

export interface CycleRequest extends ClaimRequest {
  finishes: Finish[];
}

export interface CycleResult extends ClaimResult {
  interrupts: readonly number[];
}

/** The hot transaction: records the runs that have ended, and claims what is due. Undefined if the lease is lost. */
export function* cycle(ledger: Ledger, rules: StoringRules, request: CycleRequest): Procedure<CycleResult | undefined> {
  // While the node's entry is held, nobody can take its runs over, so they need no check of their own.
  yield* ledger.entries.load([nodes.key(request.node), globalPauses.key(EVERYTHING)], 'shared');
  const node = loadedNode(ledger, request.node);
  if (!node) return undefined;

  if (request.finishes.length > 0) {
    yield* finishRuns(ledger, rules, heedInterrupts(node, request.finishes));
    yield* settle(ledger);
  }
  const claimed = request.limit > 0 ? yield* claimDue(ledger, request) : { claims: [], nextDueAt: undefined };
  return { ...claimed, interrupts: node.interrupts };
}

/** A cycle that failed at its commit. */
export interface Doubt {
  request: CycleRequest;
  prepared: Prepared<CycleResult | undefined>;
  /** Set if it claimed ahead of the clock. */
  asOf: number | undefined;
}

/** Finds out from the node's running runs whether the commit went through. */
export function* wasCommitted(ledger: Ledger, { request, prepared }: Doubt): Procedure<boolean> {
  if (!(yield* lockNode(ledger, request.node))) return false;
  const running = new Map((yield* runsOfNode(ledger, request.node)).map((run) => [run.id, run.fireId]));
  const [finish] = request.finishes;
  if (finish) return !running.has(finish.run.id);
  const [claim] = prepared.value?.claims ?? [];
  return claim !== undefined && running.get(claim.run.id) === claim.run.fireId;
}
