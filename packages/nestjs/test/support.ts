import 'reflect-metadata';
import { Module, type ModuleMetadata } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { memoryStore } from 'escapement';
import { EscapementModule, type EscapementOptions, SchedulerService } from 'escapement/nestjs';
import { manualClock } from 'escapement/testing';

/** Applications that share a store and a clock. It is Monday, 09:00. */
export function cluster() {
  const clock = manualClock('2030-01-07T09:00', { patience: 50 });
  const shared = { store: memoryStore(), clock, zone: 'UTC', logger: pino({ level: 'silent' }) };

  async function boot({ imports = [], ...metadata }: ModuleMetadata, options: Partial<EscapementOptions> = {}) {
    @Module({ ...metadata, imports: [EscapementModule.forRoot({ ...shared, ...options }), ...imports] })
    class AppModule {}

    const app = await NestFactory.createApplicationContext(AppModule, { logger: false, abortOnError: false });
    onTestFinished(() => app.close());
    return { app, scheduler: app.get<SchedulerService>(SchedulerService) };
  }

  return { clock, boot };
}

export async function jobNames(scheduler: SchedulerService): Promise<string[]> {
  return (await scheduler.listJobs()).items.map(({ name }) => name);
}
