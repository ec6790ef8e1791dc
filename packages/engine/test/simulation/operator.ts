import { type Scheduler, SchedulerError, type Trigger } from 'escapement';
import type { Cluster } from './cluster.js';
import { COUNTER, type Journal, type Pause, type PlannedJob, type PlannedTrigger, RECEIPT } from './journal.js';
import type { Random } from './random.js';

export const TYPES = ['a', 'b'] as const;

const keyOf = ({ name, group }: PlannedJob) => ({ name, group });
const triggerKeyOf = ({ name }: { name: string }) => ({ name, group: 'triggers' });

/** Makes random calls through random nodes, and writes down what each of them obliges the cluster to do. */
export class Operator {
  private readonly open: { pause: Pause; resume: (scheduler: Scheduler) => Promise<void> }[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly observer: Scheduler,
    private readonly random: Random,
    private readonly journal: Journal,
  ) {}

  async addStandingJobs(): Promise<void> {
    for (const name of [COUNTER, RECEIPT]) {
      const caps = [{ afterRun: 0, cap: 1 }];
      const job = {
        name,
        group: 'DEFAULT',
        durable: true,
        attempts: 1,
        backoff: 0,
        recover: true,
        caps,
        removed: false,
      };
      this.journal.jobs.push(job);
      await this.observer.addJob({ name, type: 'a', concurrency: 1 });
    }
  }

  async scheduleJob(): Promise<void> {
    const { random, journal } = this;
    const name = `job-${journal.jobs.length}`;
    const cap = random.pick([null, null, 1, 2]);
    const job: PlannedJob = {
      name,
      group: random.pick(['red', 'blue']),
      durable: random.percent(60),
      attempts: random.between(1, 3),
      backoff: random.pick([0, 500, 7000]),
      recover: random.percent(85),
      caps: [{ afterRun: 0, cap }],
      removed: false,
    };
    const { group, durable, attempts, backoff, recover } = job;
    const detail = {
      name,
      group,
      durable,
      recover,
      retry: { attempts, backoff },
      type: random.pick(TYPES),
      concurrency: cap ?? undefined,
      timeout: random.pick([undefined, 4000]),
    };
    journal.jobs.push(job);
    const triggers = Array.from({ length: random.between(1, 3) }, () => this.planTrigger(job));
    await this.insist(`scheduleJob ${JSON.stringify([detail, triggers])}`, (scheduler) =>
      scheduler.scheduleJob(detail, triggers, { ifExists: 'keep' }),
    );
  }

  async addTrigger(): Promise<void> {
    const job = this.pickDurableJob();
    const trigger = this.planTrigger(job);
    await this.insist(`addTrigger ${job.name} ${JSON.stringify(trigger)}`, (scheduler) =>
      scheduler.addTrigger(keyOf(job), trigger, { ifExists: 'replace' }),
    );
  }

  async triggerJob(): Promise<void> {
    const job = this.pickDurableJob();
    const token = `manual-${this.journal.manualFires.length}`;
    const acknowledged = await this.attempt(`triggerJob ${job.name} ${token}`, (scheduler) =>
      scheduler.triggerJob(keyOf(job), { token }),
    );
    this.journal.manualFires.push({ token, job, acknowledged });
  }

  async updateJob(): Promise<void> {
    const job = await this.pickOrdinaryJob();
    if (!job) return;
    const changes = { concurrency: this.random.pick([null, 1, 3]), type: this.random.pick(TYPES) };
    job.caps.push({ afterRun: await this.lastRunId(), cap: changes.concurrency });
    await this.insist(`updateJob ${job.name} ${JSON.stringify(changes)}`, (scheduler) =>
      scheduler.updateJob(keyOf(job), changes),
    );
  }

  /** Changes everything but its times. */
  async rescheduleJob(): Promise<void> {
    const trigger = await this.pickTrigger();
    if (!trigger) return;
    const changes = { priority: this.random.between(1, 10), data: { token: trigger.name, changed: true } };
    await this.insist(`rescheduleJob ${trigger.name}`, (scheduler) =>
      scheduler.rescheduleJob(triggerKeyOf(trigger), changes),
    );
  }

  async unscheduleJob(): Promise<void> {
    const trigger = await this.pickTrigger();
    if (!trigger) return;
    trigger.removed = true;
    await this.insist(`unscheduleJob ${trigger.name}`, (scheduler) => scheduler.unscheduleJob(triggerKeyOf(trigger)));
  }

  async deleteJob(): Promise<void> {
    const job = await this.pickOrdinaryJob();
    if (!job) return;
    job.removed = true;
    await this.insist(`deleteJob ${job.name}`, (scheduler) => scheduler.deleteJob(keyOf(job)));
  }

  async interrupt(): Promise<void> {
    const run = this.random.pick((await this.observer.listRuns({ status: 'running' })).items);
    if (!run) return;
    this.journal.interrupted.add(run.id);
    await this.insist(`interrupt run ${run.id}`, (scheduler) => scheduler.interrupt({ runId: run.id }));
  }

  async retryRun(): Promise<void> {
    const kept = this.journal.jobs.filter((job) => job.durable && !job.removed).map((job) => job.name);
    const { items } = await this.observer.listRuns({ status: 'failed' });
    const run = this.random.pick(items.filter(({ retryable, job }) => retryable && kept.includes(job.name)));
    if (!run) return;
    this.journal.retriedByHand.add(run.id);
    await this.insist(`retryRun ${run.id}`, (scheduler) => scheduler.retryRun(run.id).catch(ignoring('NOT_RETRYABLE')));
  }

  async pause(): Promise<void> {
    const [job, trigger] = [await this.pickOrdinaryJob(), await this.pickTrigger()];
    if (!job || !trigger) return;
    const options = { catchUp: this.random.percent(40) };
    const calls = {
      all: ['', (s) => s.pauseAll(), (s) => s.resumeAll(options)],
      group: [job.group, (s) => s.pauseGroup(job.group), (s) => s.resumeGroup(job.group, options)],
      job: [job.name, (s) => s.pauseJob(keyOf(job)), (s) => s.resumeJob(keyOf(job), options)],
      trigger: [
        trigger.name,
        (s) => s.pauseTrigger(triggerKeyOf(trigger)),
        (s) => s.resumeTrigger(triggerKeyOf(trigger), options),
      ],
    } satisfies Record<Pause['scope'], [string, Call<void>, Call<void>]>;
    const scope = this.random.pick(['all', 'group', 'job', 'trigger']);
    const [name, begin, resume] = calls[scope];
    if (this.open.some(({ pause }) => pause.scope === scope && pause.name === name)) return;

    const now = this.cluster.clock.now();
    const pause = {
      scope,
      name,
      afterRun: await this.lastRunId(),
      untilRun: Infinity,
      from: now,
      until: now,
      ...options,
    };
    this.journal.pauses.push(pause);
    this.open.push({ pause, resume });
    await this.insist(`pause ${scope} ${name}`, begin);
  }

  /** Tells whether there was a pause to end. */
  async resume(): Promise<boolean> {
    const oldest = this.open.shift();
    if (!oldest) return false;
    const { pause, resume } = oldest;
    pause.untilRun = await this.lastRunId();
    await this.insist(`resume ${pause.scope} ${pause.name}${pause.catchUp ? ', catching up' : ''}`, (scheduler) =>
      resume(scheduler).catch(ignoring('NOT_FOUND')),
    );
    return true;
  }

  noteTime(): void {
    const now = this.cluster.clock.now();
    for (const { pause } of this.open)
      [pause.from, pause.until] = [Math.min(pause.from, now), Math.max(pause.until, now)];
  }

  private planTrigger(job: PlannedJob): Trigger {
    const { random, journal } = this;
    const kind = random.pick(['at', 'every', 'every', 'cron', 'fixedDelay']);
    const period = random.pick([1, 3, 10, 20]) * 1000;
    const soon = this.cluster.clock.now() + random.between(-5000, 20_000);
    const startAt = kind === 'cron' ? Math.ceil((soon + 5001) / period) * period : soon;
    const count = kind === 'at' ? 1 : random.between(2, 6);
    const planned: PlannedTrigger = {
      name: `trigger-${journal.triggers.length}`,
      job,
      times: Array.from({ length: count }, (_, index) => startAt + index * period),
      fixedDelay: kind === 'fixedDelay' ? period : undefined,
      misfire: random.pick(['fire-all', 'fire-all', 'fire-once', 'skip']),
      overlap: random.pick(['wait', 'wait', 'skip', 'allow']),
      removed: false,
    };
    journal.triggers.push(planned);
    const schedule = {
      at: { at: startAt },
      every: { every: period, startAt, times: count },
      cron: { cron: `0/${period / 1000} * * * * ?`, startAt, endAt: planned.times.at(-1) },
      fixedDelay: { fixedDelay: period, startAt, times: count },
    }[kind];
    const { name, misfire, overlap } = planned;
    const priority = random.between(1, 10);
    return { ...schedule, ...triggerKeyOf(planned), misfire, overlap, priority, data: { token: name } };
  }

  private pickDurableJob(): PlannedJob {
    const jobs = this.journal.jobs.filter(({ durable, removed, name }) => durable && !removed && name !== RECEIPT);
    return this.random.pick(jobs) as PlannedJob; // The counter is always there.
  }

  private async pickOrdinaryJob(): Promise<PlannedJob | undefined> {
    const job = this.random.pick(this.journal.jobs.filter(({ group }) => group !== 'DEFAULT'));
    return job && (await this.observer.getJob(keyOf(job))) && job;
  }

  private async pickTrigger(): Promise<PlannedTrigger | undefined> {
    const stored = this.random.pick((await this.observer.listTriggers({ group: 'triggers' })).items);
    return this.journal.triggers.find(({ name }) => name === stored?.name);
  }

  private async lastRunId(): Promise<number> {
    return (await this.observer.listRuns({ limit: 1 })).items[0]?.id ?? 0;
  }

  /** Tells whether the call was acknowledged. */
  private async attempt(what: string, call: Call<unknown>): Promise<boolean> {
    const member = this.random.pick(this.cluster.members);
    this.cluster.note(`${what}, through ${member?.name ?? 'a client'}`);
    const answer = call(member?.scheduler ?? this.observer).then(() => true);
    return (await answer.catch(ignoring('STORE_FAILED', 'UNKNOWN_JOB_TYPE'))) ?? false;
  }

  /** Repeats a call that failed, as a careful caller would. */
  private async insist(what: string, call: Call<unknown>): Promise<void> {
    if (!(await this.attempt(what, call))) await call(this.observer);
  }
}

type Call<T> = (scheduler: Scheduler) => Promise<T>;

function ignoring(...codes: string[]) {
  return (error: unknown): undefined => {
    if (!(error instanceof SchedulerError && codes.includes(error.code))) throw error;
  };
}
