import { decideFire } from '#misfire';
import { formatKey, type KeyId, quote, SchedulerError } from '#values';
import { DEFAULT_MISFIRE, firesOnce, thresholdOf } from '../definitions/trigger.js';
import type { DueRequest, LaneHead } from '../store/job-store.js';
import { type Procedure, wait } from '../store/procedure.js';
import { type JobRecord, MANUAL_PRIORITY, type RunRecord, type TriggerRecord } from '../store/records.js';
import { distinctKeys, type Ledger } from './ledger.js';
import type { Fire } from './pending-fire.js';
import { firstAttempt, recordDropped, startedRun } from './run-records.js';
import { type RunSettings, runSettingsOf } from './run-settings.js';
import { roomUnderCaps, settle } from './settle.js';
import type { Gap } from './snapshot.js';
import { TriggerDraft } from './trigger-draft.js';
import { saveOrComplete, saveTrigger, setAside } from './trigger-keeping.js';

/** A run that is recorded as started, with all that is needed to do it. */
export interface Claim {
  run: RunRecord;
  job: JobRecord;
  settings: RunSettings;
  /** The trigger's data. */
  data: string | null;
  /** The span that scheduled it. */
  trace: string | undefined;
}

export interface ClaimRequest {
  node: string;
  /** The job types that the node has. */
  lanes: readonly string[];
  /** Its free slots. */
  limit: number;
  /** How many of them each job type that has a limit of its own may take. */
  roomByType: ReadonlyMap<string, number>;
}

export interface ClaimResult {
  claims: Claim[];
  /** When to look again, unless something changes first. */
  nextDueAt: number | undefined;
}

// What is due but was not claimed is locked by another node, which will most likely take it.
const RETRY_LOCKED_AFTER = 20;

/** Claims due fires, highest priority first. The ledger must be settled, and have the global pause loaded. */
export function* claimDue(ledger: Ledger, request: ClaimRequest): Procedure<ClaimResult> {
  const claimer = new Claimer(ledger, request.node);
  const roomByType = new Map(request.roomByType);
  const lanes = request.lanes.filter((lane) => (roomByType.get(lane) ?? 1) > 0);
  if (lanes.length === 0) return { claims: [], nextDueAt: undefined };
  const heads = yield* claimer.heads(lanes);
  let room = request.limit;
  let exhausted = true;
  for (const level of dueByPriority(heads, ledger.now)) {
    const requests = shareOut(level, room, roomByType);
    const due = yield* wait(ledger.store.lockDue(requests, ledger.now));
    // Each lane's triggers are in order already.
    if (requests.length > 1) due.sort((a, b) => (a.dueAt ?? 0) - (b.dueAt ?? 0) || a.id - b.id);
    yield* claimer.consider(due);
    room -= due.length;
    for (const [lane, left] of roomByType) roomByType.set(lane, left - countInLane(due, lane));
    exhausted = room > 0 && !requests.some(({ lane, limit }) => countInLane(due, lane) === limit);
    if (!exhausted) break;
  }
  yield* settle(ledger);

  const { claims, progressed } = claimer;
  if (progressed && !exhausted) return { claims, nextDueAt: ledger.now };
  const times = (progressed ? yield* claimer.heads(lanes) : heads).map(({ dueAt }) =>
    dueAt <= ledger.now && !progressed ? ledger.now + RETRY_LOCKED_AFTER : dueAt,
  );
  return { claims, nextDueAt: times.length > 0 ? Math.min(...times) : undefined };
}

function countInLane(triggers: readonly TriggerRecord[], lane: string): number {
  return triggers.reduce((count, trigger) => count + (trigger.lane === lane ? 1 : 0), 0);
}

/** The due heads, a list for each priority from the highest down, each with the longest overdue first. */
function dueByPriority(heads: readonly LaneHead[], now: number): LaneHead[][] {
  const due = heads.filter(({ dueAt }) => dueAt <= now).sort((a, b) => b.priority - a.priority || a.dueAt - b.dueAt);
  const priorities = new Set(due.map(({ priority }) => priority));
  return [...priorities].map((priority) => due.filter((head) => head.priority === priority));
}

/** Job types share the free slots, so that one with a backlog does not hold up the others. */
function shareOut(level: readonly LaneHead[], room: number, roomByType: ReadonlyMap<string, number>): DueRequest[] {
  return level.slice(0, room).map(({ lane, priority }, index) => ({
    lane,
    priority,
    limit: Math.min(Math.ceil((room - index) / level.length), roomByType.get(lane) ?? room),
  }));
}

function isCapped(job: JobRecord | undefined): job is JobRecord {
  return job !== undefined && job.concurrency !== null;
}

function groupedByJob(claims: readonly Claim[]): Claim[] {
  const groups = new Map<JobRecord, Claim[]>();
  for (const claim of claims) {
    const group = groups.get(claim.job);
    if (group) group.push(claim);
    else groups.set(claim.job, [claim]);
  }
  return ([] as Claim[]).concat(...groups.values());
}

class Claimer {
  readonly claims: Claim[] = [];
  progressed = false;
  private readonly everythingPaused: boolean;
  private readonly pastPauses: readonly Gap[];

  constructor(
    private readonly ledger: Ledger,
    private readonly node: string,
  ) {
    const { since, past } = ledger.globalPause();
    this.everythingPaused = since !== null;
    this.pastPauses = past;
  }

  *heads(lanes: readonly string[]): Procedure<LaneHead[]> {
    const heads = yield* wait(this.ledger.store.laneHeads(lanes));
    return this.everythingPaused ? heads.filter(({ priority }) => priority === MANUAL_PRIORITY) : heads;
  }

  *consider(due: readonly TriggerRecord[]): Procedure<void> {
    const { ledger } = this;
    const jobKeys = distinctKeys(due.map((trigger) => trigger.job));
    yield* ledger.jobs.load(jobKeys, 'none');
    yield* ledger.loadCalendarsOf(due);

    // Waiting for a job's lock while holding its triggers would invite deadlocks, so a busy one is left for later.
    const unlocked = jobKeys.filter((key) => isCapped(ledger.jobs.get(key)) && !ledger.jobs.holds(key));
    if (unlocked.length > 0) ledger.jobs.adoptAll(yield* wait(ledger.store.tryLockJobs(unlocked)), 'exclusive');
    const capped = jobKeys.map((key) => (ledger.jobs.holds(key) ? ledger.jobs.get(key) : undefined)).filter(isCapped);
    if (capped.length > 0) yield* ledger.flush();
    const claimedBefore = this.claims.length;
    this.fireAll(due, yield* roomUnderCaps(ledger, capped));
    this.record(this.claims.slice(claimedBefore), jobKeys.length);
  }

  /** A job's runs that follow each other in the history are cheaper for a store to index. */
  private record(claims: readonly Claim[], jobs: number): void {
    for (const { run } of jobs > 1 && jobs < claims.length ? groupedByJob(claims) : claims) this.ledger.addRun(run);
  }

  private fireAll(due: readonly TriggerRecord[], roomUnderCap: Map<KeyId, number>): void {
    const { ledger } = this;
    for (const trigger of due) {
      const job = ledger.jobs.get(trigger.job);
      const free = isCapped(job) ? roomUnderCap.get(job.key) : Infinity;
      if (free === undefined) continue;
      this.progressed = true;
      ledger.triggers.hold(trigger.key, trigger);
      const draft = new TriggerDraft(trigger);
      if (free <= 0) saveTrigger(ledger, draft);
      else if (this.tryFire(draft, job) && free < Infinity) roomUnderCap.set(trigger.job, free - 1);
    }
  }

  /** Tells whether a run was started. */
  private tryFire(draft: TriggerDraft, job: JobRecord | undefined): boolean {
    try {
      if (draft.notes.fault !== undefined) throw unreadable(draft.notes.fault);
      if (!job) throw unreadable(`Its job ${quote(formatKey(draft.record.job))} is missing from the store.`);
      const settings = runSettingsOf(job.definition);
      const run = draft.notes.fire
        ? this.takeWaitingFire(draft, job, draft.notes.fire)
        : this.takeScheduledTime(draft, job);
      saveOrComplete(this.ledger, draft);
      if (!run) return false;
      this.claims.push({ run, job, settings, data: draft.data, trace: draft.notes.trace });
      return true;
    } catch (error) {
      setAside(this.ledger, new TriggerDraft(draft.record), error);
      return false;
    }
  }

  private takeWaitingFire(carrier: TriggerDraft, job: JobRecord, fire: Fire): RunRecord {
    carrier.nextAt = null;
    carrier.unfinished = 1;
    return startedRun(this.ledger, this.node, job, carrier.record, fire);
  }

  private takeScheduledTime(draft: TriggerDraft, job: JobRecord): RunRecord | undefined {
    const { ledger, node, pastPauses } = this;
    const { spec, nextAt } = draft;
    if (nextAt === null) throw unreadable('It is due but has no next time.');
    if (draft.blocked) return undefined;
    // The commonest fire of all has no other time, and no policy that could drop it.
    if (spec.at !== undefined && spec.misfire === undefined) return this.fire(draft, job, nextAt, undefined, 0);

    let timetable = draft.timetable(ledger, pastPauses);
    const cameDuringPause = draft.nextIsInGap(pastPauses);
    if (cameDuringPause && !firesOnce(spec)) {
      draft.advance(nextAt, timetable.next(nextAt));
      return undefined;
    }

    const decision = decideFire({
      timetable,
      nextAt,
      // Jitter is not lateness.
      now: ledger.now - ((draft.record.dueAt ?? nextAt) - nextAt),
      policy: cameDuringPause ? 'fire-all' : (spec.misfire ?? DEFAULT_MISFIRE),
      threshold: thresholdOf(spec),
    });
    const { fireAt, dropped, restart } = decision;
    const dealtWith = fireAt ?? dropped?.last ?? nextAt;
    if (restart) {
      draft.origin = restart;
      timetable = draft.timetable(ledger, pastPauses);
    }
    const following = restart ? timetable.next(dealtWith) : decision.nextAt;
    if (following !== undefined && following <= dealtWith) throw unreadable('Its schedule does not advance.');

    if (dropped) recordDropped(ledger, node, job, draft, 'missed', dropped);
    if (fireAt === undefined) {
      draft.advance(dealtWith, following);
      return undefined;
    }
    return this.fire(draft, job, fireAt, timetable.kind === 'fixedDelay' ? undefined : following, dropped?.count ?? 0);
  }

  private fire(draft: TriggerDraft, job: JobRecord, time: number, next: number | undefined, missed: number): RunRecord {
    const run = startedRun(this.ledger, this.node, job, draft.record, firstAttempt(draft, time, missed));
    draft.previousAt = time;
    draft.unfinished += 1;
    draft.advance(time, next);
    return run;
  }
}

function unreadable(problem: string): SchedulerError {
  return new SchedulerError(problem, { code: 'UNREADABLE_RECORD' });
}
