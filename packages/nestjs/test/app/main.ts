// A service as Nest's template has it. The test compiles it to CommonJS, and reads what it prints.
import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, Module, type OnModuleDestroy, Scope } from '@nestjs/common';
import { NestFactory, REQUEST } from '@nestjs/core';
import type { JobContext } from 'escapement';
import { EscapementModule, Scheduled, SchedulerService } from 'escapement/nestjs';
import { sqliteStore } from 'escapement/sqlite';

@Injectable()
class Database implements OnModuleDestroy {
  readonly file = 'jobs.db';

  onModuleDestroy() {
    console.log('database closed');
  }
}

@Module({ providers: [Database], exports: [Database] })
class DatabaseModule {}

@Injectable({ scope: Scope.REQUEST })
class Audit {
  constructor(@Inject(REQUEST) readonly run: JobContext) {}
}

@Injectable()
class Invoice {
  constructor(private readonly audit: Audit) {}

  async execute({ data }: JobContext<{ order: number }>) {
    console.log(`invoice ${data.order} began as ${this.audit.run.job.name}`);
    process.kill(process.pid, 'SIGTERM');
    await sleep(100);
    console.log('invoice ended');
  }
}

const jobs = { invoice: Invoice };

@Injectable()
class Orders {
  constructor(private readonly scheduler: SchedulerService<typeof jobs>) {}

  @Scheduled({ cron: '* * * * * 0-6' })
  async collect({ previousScheduledAt }: JobContext) {
    console.log(previousScheduledAt ? 'collected again' : 'collected');
    await this.scheduler.scheduleJob({ name: 'order-7', type: 'invoice', data: { order: 7 } }, { at: Date.now() });
  }
}

@Module({
  imports: [
    EscapementModule.forRootAsync({
      imports: [DatabaseModule],
      inject: [Database],
      useFactory: (database: Database) => ({ store: sqliteStore(database.file), jobs, concurrency: 1 }),
    }),
  ],
  providers: [Orders, Invoice, Audit],
})
class AppModule {}

void NestFactory.createApplicationContext(AppModule, { logger: false }).then((app) => app.enableShutdownHooks());
