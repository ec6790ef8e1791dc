// Programs that must not compile. After each directive stand words that the compiler's message must have.
import { createScheduler, memoryStore } from 'escapement';
import type { jobs, ReportData } from './jobs.js';

declare const some: Partial<ReportData>;
const client = await createScheduler<typeof jobs>({ store: memoryStore() });
const daily = { cron: '@daily' };

// @ts-expect-error Type '"reprot"' is not assignable
await client.scheduleJob({ name: 'a', type: 'reprot' }, daily);
// @ts-expect-error Type '"reprot"' is not assignable
await client.addJob({ name: 'a', type: 'reprot' });
// @ts-expect-error Type '"reprot"' is not assignable
await client.updateJob('a', { type: 'reprot' });
// @ts-expect-error Type 'number' is not assignable to type 'string'
await client.scheduleJob({ name: 'a', type: 'report', data: { team: 1, weeks: 1 } }, daily);
// @ts-expect-error Did you mean to write 'tags'?
await client.scheduleJob({ name: 'a', type: 'report', data: { team: 'a', weeks: 1, tagss: [] } }, daily);
// @ts-expect-error Property 'data' is missing
await client.scheduleJob({ name: 'a', type: 'report' }, daily);
// @ts-expect-error weeks: number
await client.scheduleJob({ name: 'a', type: 'report', data: { team: 'a' } }, daily);
// @ts-expect-error Property 'weeks' is missing
await client.scheduleJob({ name: 'a', type: 'report' }, { ...daily, data: { team: 'a' } });
// @ts-expect-error Property 'data' is missing
await client.scheduleJob({ name: 'a', type: 'report', data: { weeks: 1 } }, [{ ...daily, data: { team: 'a' } }, daily]);
// @ts-expect-error Property 'data' is missing
await client.scheduleJob({ name: 'a', type: 'report', data: some }, daily);
// @ts-expect-error phone: string
await client.scheduleJob({ name: 'a', type: 'notify', data: { by: 'sms' } }, daily);
// @ts-expect-error Type 'string' is not assignable to type 'number'
await client.scheduleJob({ name: 'a', type: 'charge', data: { orderId: '1' } }, daily);
// @ts-expect-error width: number
await client.scheduleJob({ name: 'a', type: 'resize' }, daily);
// @ts-expect-error url: string
await client.scheduleJob({ name: 'a', type: 'fetch', data: { tries: 1 } }, daily);
// @ts-expect-error Type 'number' is not assignable to type 'string'
await client.within({}).addJob({ name: 'a', type: 'report', data: { team: 1 } });
// @ts-expect-error Type '"reprot"' is not assignable
await client.sync({ jobs: [{ name: 'a', type: 'reprot' }] });
// @ts-expect-error Type 'number' is not assignable to type 'string'
await client.sync({ jobs: [{ name: 'a', type: 'report', triggers: [{ ...daily, data: { team: 1 } }] }] });
// @ts-expect-error Property 'data' is missing
await client.sync({ jobs: [{ name: 'a', type: 'report', triggers: [daily] }] });
// @ts-expect-error 'every'
await client.scheduleJob({ name: 'a', type: 'ping' }, { cron: '@daily', every: '1h' });
