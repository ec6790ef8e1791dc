import { Global, Inject, Injectable, Module, Scope } from '@nestjs/common';
import { ContextIdFactory, ModuleRef, REQUEST } from '@nestjs/core';
import { expect, test, vi } from 'vitest';
import { type JobContext, jobMethod, memoryStore } from 'escapement';
import { EscapementModule, Scheduled, SchedulerService } from 'escapement/nestjs';
import { cluster, jobNames } from './support.js';

test('each run has one request scope, whose REQUEST is the JobContext', async () => {
  const seen: { job: string; unit: Unit; shared: boolean }[] = [];

  @Injectable({ scope: Scope.REQUEST })
  class Unit {
    constructor(@Inject(REQUEST) readonly context: JobContext) {}
  }
  @Injectable()
  class Repository {
    constructor(readonly unit: Unit) {}
  }
  @Injectable()
  class Work {
    constructor(
      private readonly unit: Unit,
      private readonly repository: Repository,
      private readonly moduleRef: ModuleRef,
    ) {}

    @Scheduled({ every: '1h' })
    async execute(context: JobContext) {
      const { unit } = this;
      const resolved = await this.moduleRef.resolve(Unit, ContextIdFactory.getByRequest(context));
      const shared = unit.context === context && unit === this.repository.unit && unit === resolved;
      seen.push({ job: context.job.name, unit, shared });
    }

    method(_data: object, context: JobContext) {
      return this.execute(context);
    }
  }
  @Module({ providers: [Unit, Repository, Work] })
  class Feature {}

  const { boot, clock } = cluster();
  const { scheduler } = await boot(
    { imports: [Feature] },
    { jobs: { class: Work, method: jobMethod(Work, 'method') } },
  );
  for (const type of ['class', 'method']) await scheduler.scheduleJob({ name: type, type }, { every: '1h' });
  await clock.advance('1h');
  expect(seen.map(({ job }) => job).sort()).toEqual(['Work.execute', 'class', 'method'].flatMap((job) => [job, job]));
  expect(seen.filter(({ shared }) => !shared)).toEqual([]);
  expect(new Set(seen.map(({ unit }) => unit)).size).toBe(6);
});

class Ticker {
  @Scheduled({ every: '1h' })
  tick() {}
}

test('a job class that is no provider stops the start, with the store unchanged and closed', async () => {
  class Forgotten {
    execute() {}
  }
  const { boot } = cluster();
  const store = memoryStore();
  const [open, close] = [vi.spyOn(store, 'open'), vi.spyOn(store, 'close')];
  await expect(boot({ providers: [Ticker] }, { store, jobs: { forgotten: Forgotten } })).rejects.toThrow(
    "Nest cannot resolve the job class Forgotten. Add it to a module's providers.",
  );
  expect(close).toHaveBeenCalledTimes(open.mock.calls.length);
  expect(await jobNames((await boot({}, { store, role: 'client' })).scheduler)).toEqual([]);
});

test('a client declares, removes and runs nothing, and can schedule for the workers', async () => {
  const { boot, clock } = cluster();
  const client = await boot({ providers: [Ticker] }, { role: 'client' });
  expect(await jobNames(client.scheduler)).toEqual([]);
  await (await boot({ providers: [Ticker] })).app.close();

  const { scheduler } = await boot({}, { role: 'client' });
  await scheduler.triggerJob('Ticker.tick');
  await clock.advance();
  expect((await scheduler.listRuns()).items).toEqual([]);
  await boot({ providers: [Ticker] });
  await clock.advance();
  expect((await scheduler.listRuns({ status: 'succeeded' })).items).toHaveLength(2);
});

test('it starts after every provider and stops before any, and can still be used while they close', async () => {
  const steps: string[] = [];
  const witness = (name: string) => {
    @Injectable()
    class Witness {
      constructor(private readonly scheduler: SchedulerService) {}
      async onApplicationBootstrap() {
        await this.scheduler.triggerJob('Ticker.tick');
        steps.push(`${name} boots on ${this.scheduler.health().state}`);
      }
      async onModuleDestroy() {
        await this.scheduler.triggerJob('Ticker.tick');
        steps.push(`${name} closes on ${this.scheduler.health().state}`);
      }
    }
    return Witness;
  };
  @Global()
  @Module({ providers: [witness('global')] })
  class Shared {}

  const { app, scheduler } = await cluster().boot({ imports: [Shared], providers: [witness('root'), Ticker] });
  expect(scheduler.health().state).toBe('started');
  await app.close();
  expect(steps).toEqual([
    'global boots on standby',
    'root boots on standby',
    'root closes on shut-down',
    'global closes on shut-down',
  ]);
  await expect(scheduler.listJobs()).rejects.toMatchObject({ code: 'SHUT_DOWN' });
  app.close = async () => {}; // The clean-up would call the witnesses again.
});

test.each([
  { takes: '5s', steps: ['ended', 'destroyed'] },
  { takes: '1h', steps: ['aborted', 'destroyed'] },
])('a run that takes $takes is over before its provider is destroyed', async ({ takes, steps: expected }) => {
  const { boot, clock } = cluster();
  const steps: string[] = [];
  class Slow {
    @Scheduled({ every: '1 day' })
    async work({ signal }: JobContext) {
      await clock.sleep(takes, signal).catch(() => undefined);
      steps.push(signal.aborted ? 'aborted' : 'ended');
    }
    onModuleDestroy() {
      steps.push('destroyed');
    }
  }
  const { app } = await boot({ providers: [Slow] }, { shutdownTimeout: '10s' });
  await clock.advance();
  await Promise.all([app.close(), clock.advance('11s')]);
  expect(steps).toEqual(expected);
});

test('a second forRoot, and options that are not its own, are refused', async () => {
  const { boot } = cluster();
  await expect(boot({ imports: [EscapementModule.forRoot({ store: memoryStore() })] })).rejects.toThrow('forRoot once');
  await expect(boot({}, { role: 'clinet' as never })).rejects.toMatchObject({ field: 'role' });
  await expect(boot({}, { jobFactory: {} } as never)).rejects.toMatchObject({ field: 'jobFactory' });
  await expect(boot({}, { concurency: 1 } as never)).rejects.toThrow('concurrency');
});
