import type { InjectionToken } from '@nestjs/common';
import { type ContextId, ContextIdFactory, type ModuleRef } from '@nestjs/core';
import { REQUEST_CONTEXT_ID } from '@nestjs/core/router/request/request-constants.js';
import type { JobContext, JobFactory } from '#engine';
import { SchedulerError } from '#values';

/** The run's one request scope, marked on its context so that `ContextIdFactory.getByRequest` finds it too. */
function scopeOf(context: JobContext & { [REQUEST_CONTEXT_ID]?: ContextId }, moduleRef: ModuleRef): ContextId {
  const existing = context[REQUEST_CONTEXT_ID];
  if (existing) return existing;
  const scope = ContextIdFactory.create();
  Object.defineProperty(context, REQUEST_CONTEXT_ID, { value: scope });
  moduleRef.registerRequestByContextId(context, scope);
  return scope;
}

/** With `strict`, only the providers of `moduleRef`'s own module are looked at. */
export function resolveForRun(
  moduleRef: ModuleRef,
  token: InjectionToken,
  context: JobContext,
  options: { strict: boolean },
): Promise<object> {
  return moduleRef.resolve<object>(token, scopeOf(context, moduleRef), options);
}

export function nestJobFactory(moduleRef: ModuleRef): Required<Pick<JobFactory, 'create' | 'verify'>> {
  return {
    create: async (jobClass, context) => ({
      instance: await resolveForRun(moduleRef, jobClass, context, { strict: false }),
    }),

    verify(jobClasses) {
      for (const jobClass of jobClasses) {
        try {
          moduleRef.introspect(jobClass);
        } catch (cause) {
          throw new SchedulerError(`Nest cannot resolve the job class ${jobClass.name}.`, {
            code: 'INVALID_ARGUMENT',
            mend: "Add it to a module's providers.",
            field: 'jobs',
            cause,
          });
        }
      }
    },
  };
}
