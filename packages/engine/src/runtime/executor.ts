import { SchedulerError } from '#values';
import { dataForRun, type JobDataMap } from '../definitions/job-data.js';
import { invalidData } from '../jobs/data-schema.js';
import { isNonRetryable, type JobContext, type JobRunner, type Middleware, type WithInstance } from '../jobs/job.js';
import type { JobClass, JobFactory } from '../jobs/job-factory.js';
import type { Config } from '../options.js';
import { withSavedData } from '../rules/effects.js';
import type { Finish } from '../rules/finishing.js';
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

  /** Resolves when the job's code has settled, and never rejects. */
  async execute(active: ActiveRun): Promise<Finish> {
    const { config } = this;
    const { run, job, settings, trigger } = active.claim;
    const { data } = trigger;
    if (settings.timeout !== undefined) active.cancelTimeout = this.limitTime(active, settings.timeout);
    const finish: Finish = {
      run,
      job,
      trigger,
      ending: 'fatal',
      finishedAt: 0,
      result: undefined,
      error: undefined,
      effects: undefined,
    };
    let checkingData = true;
    try {
      const runner = config.registry.get(job.type);
      if (!runner) throw new SchedulerError(`This node has no job type '${job.type}'.`, { code: 'UNKNOWN_JOB_TYPE' });
      const stored = dataForRun(job, data);
      const given = runner.schema ? await checkedData(job.type, runner, stored) : stored;
      if (active.stopped) throw active.stopped.reason;
      const context = new RunContext(active, config, this.scheduler(), given);
      const work = (): unknown => runner.run(context, instancesFrom(config.jobFactory, context));
      checkingData = false;
      const result = await (this.middleware.length > 0 ? throughMiddleware(this.middleware, context, work) : work());
      active.settled = true;
      if (runner.schema && active.effects?.savedData && !active.stopped) {
        // Saved data that the schema refuses would fail every later run.
        checkingData = true;
        await checkedData(job.type, runner, dataForRun(withSavedData(job, active.effects.savedData), data));
      }
      finish.ending = result === VETOED ? 'skipped' : 'succeeded';
      if (result !== VETOED && !active.stopped) {
        finish.result = result === undefined ? undefined : describeResult(result);
        finish.effects = active.effects;
      }
    } catch (error) {
      // Data that is refused now would be refused again.
      finish.ending = isNonRetryable(error) || (checkingData && isRefusal(error)) ? 'fatal' : 'failed';
      finish.error = error;
    }
    active.settled = true;
    active.cancelTimeout?.();
    if (active.stopped) [finish.ending, finish.error] = [active.stopped.ending, active.stopped.reason];
    finish.finishedAt = config.clock.now();
    return finish;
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
