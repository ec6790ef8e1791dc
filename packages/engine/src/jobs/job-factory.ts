import type { Awaitable } from '../store/procedure.js';
import type { JobContext } from './job.js';

/** In the form that containers accept. */
export type JobClass = new (...dependencies: unknown[]) => object;

export interface JobInstance {
  instance: object;
  /** Called once the run has settled, however it ended. */
  dispose?: () => unknown;
}

/** Makes a fresh instance of a job class for each run. This is where a DI container plugs in. */
export interface JobFactory<Dependencies = never> {
  create(jobClass: JobClass, context: JobContext): Awaitable<JobInstance>;
  /** Called by `start` with every job class, to fail early when one cannot be made. */
  verify?(jobClasses: readonly JobClass[]): Awaitable<void>;
  /** Never set. It lets the compiler compare what is injected with what the classes ask for. */
  readonly provides?: Dependencies;
}

async function dispose(resource: unknown): Promise<void> {
  const methods = Object(resource) as Record<PropertyKey, unknown>;
  const method = methods[Symbol.asyncDispose] ?? methods[Symbol.dispose] ?? methods.dispose;
  if (typeof method === 'function') await method.call(resource);
}

/**
 * Passes the dependencies to each job class's constructor. Given a function, it calls it for each run,
 * and disposes of the result afterwards if that has `Symbol.asyncDispose`, `Symbol.dispose` or `dispose`.
 * The job instance is disposed of in the same way.
 */
export function injectingJobFactory<Dependencies extends object>(
  makeScope: (context: JobContext) => Awaitable<Dependencies>,
): JobFactory<Dependencies>;
export function injectingJobFactory<Dependencies extends object>(dependencies: Dependencies): JobFactory<Dependencies>;
export function injectingJobFactory(source: object): JobFactory<object> {
  return {
    async create(jobClass, context) {
      const scope =
        typeof source === 'function' ? await (source as (context: JobContext) => unknown)(context) : undefined;
      try {
        const instance = new jobClass(scope ?? source);
        return { instance, dispose: () => dispose(instance).finally(() => dispose(scope)) };
      } catch (error) {
        await dispose(scope);
        throw error;
      }
    },
  };
}
