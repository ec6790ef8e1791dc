import { Controller, Injectable, Module } from '@nestjs/common';
import { expect, test } from 'vitest';
import type { JobContext } from 'escapement';
import { Scheduled, type ScheduledOptions } from 'escapement/nestjs';
import { cluster, jobNames } from './support.js';

function providerWith(...schedules: ScheduledOptions[]) {
  const runs: string[] = [];
  class Reports {
    daily({ scheduledAt }: JobContext) {
      runs.push(scheduledAt.toISOString().slice(8, 16));
    }
  }
  for (const options of schedules.toReversed()) Scheduled(options)(Reports.prototype, 'daily', {});
  return { Reports, runs };
}

test('a method runs once for the whole cluster', async () => {
  const { boot, clock } = cluster();
  const { Reports, runs } = providerWith({ cron: '0 30 9 * * 1-2' });
  const [{ scheduler }] = [await boot({ providers: [Reports] }), await boot({ providers: [Reports] })];
  await clock.advance('3 days');
  expect(runs).toEqual(['07T09:30', '08T09:30']);
  expect(await scheduler.getJob('Reports.daily')).toMatchObject({ type: 'Reports.daily', owner: 'nestjs' });
});

test("an operator's changes outlast a restart, until the decorator changes or goes", async () => {
  const { boot } = cluster();
  const restart = async (previous: { app: { close(): Promise<void> } }, ...schedules: ScheduledOptions[]) => {
    await previous.app.close();
    return boot({ providers: [providerWith(...schedules).Reports] });
  };
  const first = await boot({ providers: [providerWith({ every: '1h' }).Reports] });
  await first.scheduler.rescheduleJob('Reports.daily', { every: '5m' });
  await first.scheduler.pauseJob('Reports.daily');

  const second = await restart(first, { every: '1h' });
  expect(await second.scheduler.getTrigger('Reports.daily')).toMatchObject({ every: '5m', state: 'paused' });
  const third = await restart(second, { fixedDelay: '2h' });
  expect(await third.scheduler.getTrigger('Reports.daily')).toMatchObject({ fixedDelay: '2h', state: 'paused' });
  expect(await jobNames((await restart(third)).scheduler)).toEqual([]);
});

test('options go to the job or the trigger, and each decorator adds a trigger', async () => {
  @Injectable()
  class Billing {
    @Scheduled({ name: 'close', group: 'billing', retry: { attempts: 3 }, cron: '0 18 L * *', calendar: 'days' })
    @Scheduled({ every: '1 week', priority: 9, data: { draft: true } })
    run() {}
  }
  const calendars = { days: { exclude: [{ daysOfWeek: ['SUN' as const] }] } };
  const { scheduler } = await cluster().boot({ providers: [Billing] }, { calendars });
  expect((await scheduler.listJobs()).items).toMatchObject([{ type: 'billing/close', retry: { attempts: 3 } }]);
  expect((await scheduler.listTriggers()).items).toMatchObject([
    { name: 'close', group: 'billing', calendar: 'days' },
    { name: 'close#2', priority: 9, data: { draft: true } },
  ]);
});

test('methods are found however their class is provided, and beneath other decorators', async () => {
  const runs: string[] = [];
  const Wrapped = (_target: object, _method: string, descriptor: PropertyDescriptor): PropertyDescriptor => ({
    value(this: object) {
      (descriptor.value as () => void).call(this);
    },
  });
  class Base {
    @Wrapped
    @Scheduled({ every: '1h' })
    tick() {
      runs.push(this.constructor.name);
    }
  }
  @Controller()
  class Api extends Base {}
  class Made extends Base {}
  class Value extends Base {}
  class Named extends Base {}
  class Twice extends Base {}
  class Overriding extends Base {
    override tick() {}
  }
  @Module({ providers: [Twice, { provide: 'named', useValue: 'another module has the same token' }] })
  class Other {}

  const { boot, clock } = cluster();
  const { scheduler } = await boot({
    imports: [Other],
    controllers: [Api],
    providers: [
      { provide: Made, useFactory: () => new Made() },
      { provide: 'value', useValue: new Value() },
      { provide: 'named', useClass: Named },
      { provide: 'alias', useExisting: Twice },
      Twice,
      Overriding,
    ],
  });
  await clock.advance();
  expect(runs.sort()).toEqual(['Api', 'Made', 'Named', 'Twice', 'Value']);
  expect(await jobNames(scheduler)).toEqual(runs.map((name) => `${name}.tick`));
});

test('two methods cannot share a name, nor a method and a job type', async () => {
  const { boot } = cluster();
  const [one, other] = [providerWith({ every: '1h' }).Reports, providerWith({ every: '2h' }).Reports];
  @Module({ providers: [other] })
  class Sales {}
  await expect(boot({ providers: [one], imports: [Sales] })).rejects.toThrow(
    "The name 'Reports.daily' belongs to both Reports.daily (Reports in AppModule) and Reports.daily (Reports in Sales).",
  );
  await expect(boot({ providers: [one] }, { jobs: { 'Reports.daily': () => {} } })).rejects.toThrow('a job type');
});

test.each([
  { schedules: [{ cron: '61 * * * *' }], code: 'INVALID_CRON' },
  { schedules: [{ cron: '0 0 32 * 1' }], code: 'INVALID_CRON' },
  { schedules: [{ cron: '@daily', timeZone: 'UTC' }], code: 'UNKNOWN_OPTION' },
  { schedules: [{ cron: '@daily', calendar: 'none' }], code: 'NOT_FOUND' },
  { schedules: [{ every: '1h', name: ' ' }], code: 'INVALID_ARGUMENT' },
  { schedules: ['1m', '2m'].map((timeout) => ({ every: '1h', timeout })), code: 'INVALID_ARGUMENT' },
])('$schedules stops the start, and the error names the method', async ({ schedules, code }) => {
  const booting = cluster().boot({ providers: [providerWith(...schedules).Reports] });
  await expect(booting).rejects.toMatchObject({ code, message: expect.stringContaining('on Reports.daily: ') });
});

test('a schedule that cannot be honoured is refused, not ignored', async () => {
  const { Reports } = providerWith({ every: '1h' });
  const providers = [{ provide: 'reports', useFactory: () => new Reports() }];
  await expect(cluster().boot({ providers })).rejects.toThrow('hides the @Scheduled method daily');
  expect(() => Scheduled({ every: '1h' })(Reports, 'staticMethod', {})).toThrow('not static');
  expect(() => providerWith('0 9 * * *' as never)).toThrow('@Scheduled({ cron');
});
