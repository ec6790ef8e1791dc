import { SchedulerError } from '#values';
import { dataForRun, type JobDataMap } from '../definitions/job-data.js';
import { invalidData } from '../jobs/data-schema.js';
import { isNonRetryable, type JobContext, type JobRunner, type Middleware, type WithInstance } from '../jobs/job.js';
import type { JobClass, JobFactory } from '../jobs/job-factory.js';
import type { Config } from '../options.js';
import { withSavedData } from '../rules/effects.js';
import type { Ending, Finish } from '../rules/finishing.js';
import { isRefusal } from '../rules/ledger.js';
import { describeResult } from '../rules/run-notes.js';
import type { Scheduler } from '../scheduler.js';
import { type ActiveRun, RunContext } from './active-run.js';

const VETOED = Symbol('vetoed');

function instancesFrom(factory: JobFactory<unknown>, context: JobContext): WithInstance {
  return async (jobClass, use) => {
    const { instance, dispose } = await factory.create(jobClass as unknown as JobClass, context);
    try {
      return await use(instance as InstanceType<typeof jobClass>);
    } finally {
      try {
        await dispose?.();
      } catch (error) {
        context.log.error({ err: error }, "Disposing of the job's scope failed. The run's outcome stands.");
      }
    }
  };
}

/** The data as the job type's schema gives it back. */
async function checkedData(type: string, runner: JobRunner, data: JobDataMap): Promise<JobDataMap> {
  const verdict = await runner.schema?.['~standard'].validate(data);
  if (verdict?.issues) throw invalidData(type, verdict.issues[0] ?? { message: 'it is not valid' });
  return verdict ? (verdict.value as JobDataMap) : data;
}

/** The job is waited for, and its failure counts, even if a middleware ignores what `next` returns. */
async function throughMiddleware(
  chain: readonly Middleware[],
  context: JobContext,
  job: () => unknown,
): Promise<unknown> {
  const [middleware, ...rest] = chain;
  if (!middleware) return job();
  let inner: Promise<unknown> | undefined;
  let open = true;
  const next = async (): Promise<unknown> => {
    if (open) inner ??= throughMiddleware(rest, context, job);
    const result = await inner;
    return result === VETOED ? undefined : result;
  };
  try {
    await middleware(context, () => {
      const result = next();
      result.catch(() => undefined);
      return result;
    });
  } finally {
    open = false;
    await inner?.catch(() => undefined);
  }
  return inner ?? VETOED;
}

/** Does one run from start to end. */
export class Executor {
  private middleware: readonly Middleware[] = [];

  constructor(
    private readonly config: Config,
    private readonly scheduler: () => Scheduler,
  ) {}

  use(middleware: Middleware): () => void {
    this.middleware = [...this.middleware, middleware];
    return () => {
      this.middleware = this.middleware.filter((other) => other !== middleware);
    };
  }

  /** Resolves when the job's code has settled, and never rejects. `onSettled` spares the caller a `then`. */
  async execute(active: ActiveRun, onSettled?: (active: ActiveRun, finish: Finish) => void): Promise<Finish> {
    const { timeout } = active.claim.settings;
    if (timeout !== undefined) active.cancelTimeout = this.limitTime(active, timeout);
    let finish: Finish;
    try {
      finish = this.afterReturn(active, await this.work(active));
    } catch (error) {
      finish = this.afterThrow(active, error);
    }
    onSettled?.(active, finish);
    return finish;
  }

  private work(active: ActiveRun): unknown {
    const { job, data } = active.claim;
    const runner = this.config.registry.get(job.type);
    if (!runner) throw new SchedulerError(`This node has no job type '${job.type}'.`, { code: 'UNKNOWN_JOB_TYPE' });
    const stored = dataForRun(job, data);
    return runner.schema ? this.runWithinSchema(active, runner, stored) : this.run(active, runner, stored);
  }

  private run(active: ActiveRun, runner: JobRunner, data: JobDataMap): unknown {
    if (active.stopped) throw active.stopped.reason;
    const context = new RunContext(active, this.config, this.scheduler(), data);
    const withInstance = instancesFrom(this.config.jobFactory, context);
    active.checkingData = false;
    if (this.middleware.length === 0) return runner.run(context, withInstance);
    return throughMiddleware(this.middleware, context, runner.run.bind(runner, context, withInstance));
  }

  private async runWithinSchema(active: ActiveRun, runner: JobRunner, stored: JobDataMap): Promise<unknown> {
    const { job, data } = active.claim;
    const result = await this.run(active, runner, await checkedData(job.type, runner, stored));
    active.settled = true;
    if (active.effects?.savedData && !active.stopped) {
      // Saved data that the schema refuses would fail every later run.
      active.checkingData = true;
      await checkedData(job.type, runner, dataForRun(withSavedData(job, active.effects.savedData), data));
    }
    return result;
  }

  private afterReturn(active: ActiveRun, result: unknown): Finish {
    const finish = this.finishOf(active, result === VETOED ? 'skipped' : 'succeeded', undefined);
    if (finish.ending !== 'succeeded') return finish;
    finish.result = result === undefined ? undefined : describeResult(result);
    finish.effects = active.effects;
    return finish;
  }

  private afterThrow(active: ActiveRun, error: unknown): Finish {
    // Data that is refused now would be refused again.
    const fatal = isNonRetryable(error) || (active.checkingData && isRefusal(error));
    return this.finishOf(active, fatal ? 'fatal' : 'failed', error);
  }

  private finishOf(active: ActiveRun, ending: Ending, error: unknown): Finish {
    const { claim, stopped } = active;
    active.settled = true;
    active.cancelTimeout?.();
    return {
      run: claim.run,
      claim,
      ending: stopped ? stopped.ending : ending,
      finishedAt: this.config.clock.now(),
      result: undefined,
      error: stopped ? stopped.reason : error,
      effects: undefined,
    };
  }

  private limitTime(active: ActiveRun, timeout: number): () => void {
    return this.config.timers.after(timeout, () => {
      active.stop(
        'timed-out',
        new SchedulerError(`The run took longer than its timeout of ${timeout} ms.`, { code: 'TIMED_OUT' }),
      );
    });
  }
}
