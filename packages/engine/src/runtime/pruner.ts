import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Finish } from '../rules/finishing.js';
import { countHorizon, findExpired } from '../rules/retention.js';
import { NO_CHANGES } from '../store/job-store.js';
import { RUN_STATUSES, type RunStatus } from '../store/records.js';
import type { Core } from './core.js';
import { SingleFlight } from './single-flight.js';

const SMALLEST_PAGE = 500;
const LARGEST_PAGE = 5000;
const RUNS_BETWEEN_FULL_ROUNDS = 100_000;
/** Runs that were kept as their job's latest are looked at again after this many milliseconds for each of them. */
const REST_PER_KEPT_RUN = 10;

/** How far the oldest runs of one status have been dealt with. */
interface Walk {
  after: number;
  kept: number;
  since: number;
}

/** Keeps the history within its limits, a small page to a commit, at the pace at which runs are recorded. */
export class Pruner {
  private readonly walks = new Map<RunStatus, Walk>();
  private readonly rounds: SingleFlight;
  private readonly pageSize: number;
  private sinceRound = 0;
  private sinceFullRound = 0;
  /** Up to this id, new runs push no success over the count. Meanwhile, full rounds are enough to see runs grow old. */
  private roomUntil = 0;
  private fullRoundWanted = false;
  private stopped = false;

  constructor(private readonly core: Core) {
    this.rounds = new SingleFlight(core, () => this.round());
    this.pageSize = Math.min(LARGEST_PAGE, Math.max(SMALLEST_PAGE, 2 * core.config.concurrency));
  }

  noteRecorded(finishes: readonly Finish[]): void {
    this.sinceRound += finishes.length;
    this.sinceFullRound += finishes.length;
    if (this.sinceFullRound >= RUNS_BETWEEN_FULL_ROUNDS) return this.pruneAll();
    if (this.sinceRound < this.pageSize || (finishes.at(-1)?.run.id ?? 0) < this.roomUntil) return;
    this.sinceRound = 0;
    this.rounds.start();
  }

  pruneAll(): void {
    this.sinceRound = this.sinceFullRound = 0;
    this.fullRoundWanted = true;
    this.rounds.start();
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.rounds.stop();
  }

  /** Successes are most of any history, and the only status whose count is cheap to tell. */
  private async round(): Promise<void> {
    const statuses = RUN_STATUSES.filter((status) =>
      this.fullRoundWanted ? status !== 'running' : status === 'succeeded',
    );
    this.fullRoundWanted = false;
    for (const status of statuses) await this.prune(status);
  }

  private async prune(status: RunStatus): Promise<void> {
    const { core } = this;
    const { retention, store } = core.config;
    const walk = this.walkOf(status);
    const horizon = await core.read((snapshot) => countHorizon(snapshot.store, retention, status));
    for (let pages = 0; !this.stopped; pages++) {
      const page = { status, after: walk.after, horizon, limit: this.pageSize };
      const { ids, kept, reached, oldestLeft } = await core.read((snapshot) =>
        findExpired(snapshot.store, retention, { ...page, now: snapshot.now }),
      );
      if (status === 'succeeded') this.roomUntil = pages === 0 && oldestLeft ? oldestLeft + retention.maxCount : 0;
      if (reached === undefined) return;
      await nextTurn();
      if (ids.length > 0) await store.transact((transaction) => transaction.write({ ...NO_CHANGES, removedRuns: ids }));
      walk.after = reached;
      walk.kept += kept;
      await nextTurn();
    }
  }

  private walkOf(status: RunStatus): Walk {
    const now = this.core.config.timers.elapsed();
    const walk = this.walks.get(status);
    if (walk && now - walk.since < Math.max(walk.kept, SMALLEST_PAGE) * REST_PER_KEPT_RUN) return walk;
    const fresh = { after: 0, kept: 0, since: now };
    this.walks.set(status, fresh);
    return fresh;
  }
}
