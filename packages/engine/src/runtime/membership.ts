import { SECOND, uniqueId } from '#values';
import { retire } from '../rules/declared.js';
import { leave, type NodeReport, renewLease, takeOver } from '../rules/leases.js';
import type { Ledger } from '../rules/ledger.js';
import { allNodes, manifests, type NodeRecord } from '../rules/node-records.js';
import type { Procedure } from '../store/procedure.js';
import type { Core } from './core.js';
import type { Lease } from './fire-loop.js';
import { SingleFlight } from './single-flight.js';

export const BEATS_PER_LEASE = 5;

/** The share of a lease without a beat after which a node counts itself as having been away. */
const STALE_AFTER = 3 / BEATS_PER_LEASE;

// Less than this is drift, or a clock being corrected.
const SMALLEST_CLOCK_JUMP = 5 * SECOND;

interface Hooks {
  /** The store may hold new work, or the node may have just got a lease to claim it under. */
  onChange: () => void;
  onLost: () => void;
}

/** This node's place among the others: it renews its own lease, and takes over from nodes that have gone silent. */
export class Membership implements Lease {
  id: string | undefined;
  state: 'started' | 'standby' = 'standby';
  /** Why the last beat failed, if it did. */
  failure: { error: unknown } | undefined;
  private joiningAs: string;
  private startedAt = 0;
  private lastReading: { elapsed: number; at: number } | undefined;
  private lastBeatElapsed: number | undefined;
  private clockJump: NodeRecord['clockJump'];
  /** Since when each peer's entry has been seen not to change. */
  private peers = new Map<string, { beats: number; since: number }>();
  private readonly declared = new Map<string, { names: string[]; held: string[] }>();
  private declaredVersion = 0;
  private storedVersion = 0;
  private silent: NodeRecord[] = [];
  private readonly beats: SingleFlight;
  private readonly chores: SingleFlight;

  constructor(
    private readonly core: Core,
    private readonly hooks: Hooks,
  ) {
    this.joiningAs = this.newId();
    this.beats = new SingleFlight(core, () => this.renew());
    // Apart from the beats, since a takeover can wait for the locks of a node that is frozen.
    this.chores = new SingleFlight(core, () => this.doChores());
  }

  get hasPeers(): boolean {
    return this.peers.size > 0;
  }

  /** Milliseconds since the lease was last renewed. */
  get silence(): number {
    const now = this.core.config.timers.elapsed();
    return now - (this.lastBeatElapsed ?? now);
  }

  private get stale(): boolean {
    return this.silence > this.core.config.lease * STALE_AFTER;
  }

  renewIfStale(): boolean {
    const { stale } = this;
    if (stale) this.beats.start();
    return stale;
  }

  /** Joins, or renews the lease. */
  beat(): Promise<void> {
    return this.beats.run();
  }

  beatInBackground(): void {
    this.beats.start();
  }

  lost(id: string): void {
    if (this.id !== id) return;
    this.id = undefined;
    this.joiningAs = this.newId();
    this.core.events.emit('lease:lost', { node: this.core.config.nodeId });
    this.hooks.onLost();
    this.beats.start();
  }

  /** Remembers what a `sync` declared, so that peers keep it, and what it left to be removed when they are gone. */
  async declare(owner: string, names: string[], held: string[]): Promise<void> {
    this.declared.set(owner, { names, held });
    this.declaredVersion += 1;
    if (this.id !== undefined) await this.beats.run().catch(() => undefined); // The next beat tries again.
  }

  async leave(stillGoing: ReadonlySet<number>): Promise<void> {
    await Promise.all([this.beats.stop(), this.chores.stop()]);
    const id = this.id ?? this.joiningAs;
    this.id = undefined;
    await this.core.transact((ledger) => leave(ledger, this.core.storingRules(), id, stillGoing));
  }

  private newId(): string {
    // Every run records this, so it is kept short. The name tells most nodes apart already.
    return `${this.core.config.nodeId}#${uniqueId().slice(-12)}`;
  }

  private async renew(): Promise<void> {
    const { registry, concurrency, lease, clock } = this.core.config;
    const joining = this.id === undefined;
    const id = this.id ?? this.joiningAs;
    if (joining) this.startedAt = clock.now();
    this.watchClock();
    const { state, startedAt, clockJump, declaredVersion } = this;
    const report = { id, types: [...registry.keys()], concurrency, state, lease, startedAt, clockJump };

    const nodes = await this.core
      .transact((ledger) => this.renewSteps(ledger, report, joining))
      .catch((error: unknown) => {
        this.failure = { error };
        throw error;
      });
    this.failure = undefined;
    if (!nodes) return this.lost(id);
    if (joining) this.id = id;
    this.storedVersion = declaredVersion;
    this.watchPeers(nodes.filter((node) => node.id !== id));
    this.hooks.onChange();
    if (this.silent.length > 0 || [...this.declared.values()].some(({ held }) => held.length > 0)) this.chores.start();
  }

  private *renewSteps(ledger: Ledger, report: NodeReport, joining: boolean): Procedure<NodeRecord[] | undefined> {
    if (!(yield* renewLease(ledger, report, joining))) return undefined;
    if (this.declared.size > 0 && (joining || this.storedVersion !== this.declaredVersion)) {
      yield* ledger.entries.load([manifests.key(report.id)], 'none');
      manifests.put(
        ledger.entries,
        report.id,
        Object.fromEntries([...this.declared].map(([owner, { names }]) => [owner, names])),
      );
    }
    return yield* allNodes(ledger);
  }

  private watchClock(): void {
    const { clock, timers } = this.core.config;
    const now = { elapsed: timers.elapsed(), at: clock.now() };
    const before = this.lastReading ?? now;
    const milliseconds = Math.round(now.at - before.at - (now.elapsed - before.elapsed));
    this.lastReading = now;
    if (Math.abs(milliseconds) < SMALLEST_CLOCK_JUMP) return;
    this.clockJump = { at: now.at, milliseconds };
    this.core.events.emit('clock:jumped', { milliseconds });
  }

  /**
   * A peer is silent once this node has watched its entry stand still for a whole lease. No two clocks are compared,
   * so neither skew nor a jump can make a live node look dead.
   */
  private watchPeers(peers: readonly NodeRecord[]): void {
    const { timers, lease } = this.core.config;
    const now = timers.elapsed();
    // After a gap in its own beats, this node cannot tell a dead peer from one that shared its outage.
    if (this.stale) this.peers.clear();
    this.lastBeatElapsed = now;
    this.peers = new Map(
      peers.map(({ id, beats }) => {
        const seen = this.peers.get(id);
        return [id, seen?.beats === beats ? seen : { beats, since: now }];
      }),
    );
    this.silent = peers.filter((peer) => now - (this.peers.get(peer.id)?.since ?? now) >= Math.max(lease, peer.lease));
  }

  private async doChores(): Promise<void> {
    const { core } = this;
    for (const peer of this.silent.splice(0))
      await core.transact((ledger) => takeOver(ledger, core.storingRules(), peer));
    for (const [owner, declaration] of this.declared) {
      if (declaration.held.length === 0) continue;
      const stillHeld = (): string[] => (this.declared.get(owner) === declaration ? declaration.held : []);
      declaration.held = (await core.transact((ledger) => retire(ledger, owner, stillHeld(), this.id))).held;
    }
    this.hooks.onChange();
  }
}
