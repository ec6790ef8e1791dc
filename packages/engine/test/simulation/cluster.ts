import { pino } from 'pino';
import { createScheduler, type JobContext, type JobStore, NonRetryableError, type Scheduler } from 'escapement';
import { manualClock } from 'escapement/testing';
import { type FaultyStore, faultyStore } from '../support/faulty-store.js';
import { COUNTER, type Execution, type Journal, RECEIPT } from './journal.js';
import type { Random } from './random.js';

export interface Member {
  name: string;
  scheduler: Scheduler;
  store: FaultyStore;
}

export const START = Date.UTC(2030, 0, 7);
const logger = pino({ level: 'silent' });

/** Schedulers that share a store and a manual clock, and whose jobs write down what they do. */
export class Cluster {
  readonly clock = manualClock(START);
  readonly members: Member[] = [];
  private readonly going = new Set<Execution>();
  private readonly shutdowns: Promise<void>[] = [];
  private latestTime = START;

  constructor(
    private readonly openStore: () => JobStore,
    private readonly random: Random,
    private readonly journal: Journal,
  ) {}

  note(line: string): void {
    this.latestTime = Math.max(this.latestTime, this.clock.now());
    this.journal.trace.push(`${((this.clock.now() - START) / 1000).toFixed(3).padStart(9)}  ${line}`);
  }

  /** A client that meets no faults. */
  openObserver(): Promise<Scheduler> {
    return createScheduler({ store: this.openStore(), clock: this.clock, zone: 'UTC', logger });
  }

  async startNode(types: readonly string[]): Promise<void> {
    const name = `node-${this.journal.slots.size}`;
    const store = faultyStore(this.openStore());
    const concurrency = this.random.pick([1, 2, 4, 20]);
    const jobs = Object.fromEntries(types.map((type) => [type, (context: JobContext) => this.work(name, context)]));
    const settings = { store, clock: this.clock, zone: 'UTC', logger, nodeId: name, concurrency };
    const scheduler = await createScheduler({ ...settings, jobs });
    this.journal.slots.set(name, concurrency);
    this.note(`start ${name} with ${concurrency} slots for ${types.join(', ')}`);
    await scheduler.start();
    this.members.push({ name, scheduler, store });
  }

  /** It ends as the clock moves on. */
  shutDown(member: Member, timeout: number): void {
    this.members.splice(this.members.indexOf(member), 1);
    this.shutdowns.push(member.scheduler.shutdown({ timeout }));
  }

  async close(): Promise<void> {
    for (const member of this.members.slice()) this.shutDown(member, 0);
    await this.clock.advance('1m');
    await Promise.all(this.shutdowns);
  }

  private async work(node: string, context: JobContext): Promise<void> {
    const { runId, job, trigger, attempt, data } = context;
    this.note(
      `  run ${runId} of ${job.name} (${trigger.group === 'MANUAL' ? 'by hand' : trigger.name}), attempt ${attempt}, on ${node}`,
    );
    const execution: Execution = {
      runId,
      node,
      token: data.token,
      latestTime: this.latestTime,
      alongside: [...this.going],
      outcome: undefined,
      followedUp: false,
    };
    this.journal.executions.push(execution);
    this.going.add(execution);
    try {
      await this.behave(context, execution);
      execution.outcome = 'returned';
    } catch (error) {
      execution.outcome = error instanceof NonRetryableError ? 'threw-for-good' : 'threw';
      throw error;
    } finally {
      this.going.delete(execution);
    }
  }

  private async behave({ job, data, runId, signal, saveData, followUp }: JobContext, execution: Execution) {
    const { random } = this;
    if (job.name === COUNTER) saveData({ count: Number(data.count ?? 0) + 1 });
    execution.followedUp = job.name !== RECEIPT && random.percent(15);
    if (execution.followedUp) followUp(RECEIPT, { name: `receipt-${runId}` });
    if (random.percent(60)) await this.clock.sleep(random.between(1, 8000), random.percent(75) ? signal : undefined);
    if (random.percent(20)) throw random.percent(20) ? new NonRetryableError('For good.') : new Error('This time.');
  }
}
