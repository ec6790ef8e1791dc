import type { OnApplicationBootstrap, OnApplicationShutdown, OnModuleDestroy, OnModuleInit } from '@nestjs/common';
import type { ModuleRef, ModulesContainer } from '@nestjs/core';
import { createScheduler, jobClassesOf, type Scheduler, toRegistry } from '#engine';
import { SchedulerError } from '#values';
import { checkNoneHidden, findScheduledMethods } from './discovery.js';
import { nestJobFactory } from './job-factory.js';
import { aboutMethod, type MethodJob, toMethodJob, typesOf } from './method-jobs.js';
import type { ModuleConfig } from './options.js';

interface Parts {
  config: ModuleConfig;
  modules: ModulesContainer;
  moduleRef: ModuleRef;
}

interface Worker {
  scheduler: Scheduler;
  jobs: MethodJob[];
}

/** What concerns the node that runs jobs rather than the store, and so stays with it while it drains. */
const NODE_METHODS = new Set(['start', 'standby', 'shutdown', 'health', 'interrupt', 'on', 'use']);

/**
 * Ties the scheduler to the application's life. Runs must end before any provider is destroyed, but Nest serves
 * requests until well after that. So a client of the same store takes over the injected scheduler's calls.
 */
export class Lifecycle implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy, OnApplicationShutdown {
  /** What providers inject. */
  readonly scheduler: Scheduler;

  private constructor(
    private readonly parts: Parts,
    private readonly client: Scheduler,
    private readonly worker?: Worker,
  ) {
    this.scheduler = { ...(worker?.scheduler ?? client) };
  }

  static async open(parts: Parts): Promise<Lifecycle> {
    const { config, modules, moduleRef } = parts;
    const jobs = config.isClient ? [] : findScheduledMethods(modules).map(toMethodJob);
    const types = { ...config.jobs, ...typesOf(jobs, Object.keys(config.jobs)) };
    const options = { ...config.settings, jobs: types, jobFactory: nestJobFactory(moduleRef) };
    const client = await createScheduler(options);
    if (config.isClient) return new Lifecycle(parts, client);
    return new Lifecycle(parts, client, { scheduler: await createScheduler(options), jobs });
  }

  /** Declares now, so that the jobs exist by the time of any provider's `onApplicationBootstrap`. */
  onModuleInit(): Promise<void> {
    const { config, modules, moduleRef } = this.parts;
    return this.startUp(async (worker) => {
      // `start` checks the classes too, but an application that cannot start must not change the store first.
      await nestJobFactory(moduleRef).verify(jobClassesOf(toRegistry(config.jobs)));
      checkNoneHidden(modules);
      await declare(worker, config);
    });
  }

  onApplicationBootstrap(): Promise<void> {
    return this.startUp(({ scheduler }) => scheduler.start());
  }

  async onModuleDestroy(): Promise<void> {
    const storeMethods = Object.entries(this.client).filter(([name]) => !NODE_METHODS.has(name));
    Object.assign(this.scheduler, Object.fromEntries(storeMethods));
    await this.worker?.scheduler.shutdown({ timeout: this.parts.config.shutdownTimeout });
  }

  onApplicationShutdown(): Promise<void> {
    return this.client.shutdown();
  }

  /** Nest calls no closing hook after a failed start. */
  private async startUp(step: (worker: Worker) => Promise<void>): Promise<void> {
    try {
      if (this.worker) await step(this.worker);
    } catch (error) {
      await Promise.allSettled([this.worker?.scheduler.shutdown(), this.client.shutdown()]);
      throw error;
    }
  }
}

async function declare({ scheduler, jobs }: Worker, { calendars, owner }: ModuleConfig): Promise<void> {
  try {
    await scheduler.sync({ jobs: jobs.map((job) => job.declaration), calendars }, { owner });
  } catch (error) {
    const index = error instanceof SchedulerError ? /^jobs\[(\d+)]/.exec(error.field ?? '')?.[1] : undefined;
    const job = jobs[Number(index)];
    throw job ? aboutMethod(job.method, error) : error;
  }
}
