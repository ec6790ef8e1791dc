// A small shop service. Run it, stop it and run it again: it carries on from shop.db.
import { createScheduler, injectingJobFactory, type Job, type JobContext } from 'escapement';
import { serveAdmin } from 'escapement/admin';
import { sqliteStore } from 'escapement/sqlite';
import { pino } from 'pino';

function say(message: string): void {
  console.log(`${new Date().toLocaleTimeString('en-GB')}  ${message}`);
}

class Mailer {
  send(to: string, text: string): void {
    say(`Mail to ${to}: ${text}`);
  }
}

class DailyReport implements Job<{ team: string }> {
  constructor(private readonly deps: { mailer: Mailer }) {}

  execute({ data, scheduledAt }: JobContext<{ team: string }>): void {
    this.deps.mailer.send(`${data.team}@shop.example`, `the report for ${scheduledAt.toDateString()}.`);
  }
}

class OrderTimeout implements Job<{ order: string }> {
  constructor(private readonly deps: { mailer: Mailer }) {}

  execute({ data }: JobContext<{ order: string }>): void {
    this.deps.mailer.send('customer@shop.example', `order ${data.order} was not paid, and is cancelled.`);
  }
}

function checkStock({ missed }: JobContext): void {
  if (missed > 0)
    say(`Misfire: ${missed + 1} stock checks fell due while the shop was down. This one run makes up for them.`);
}

const scheduler = await createScheduler({
  store: sqliteStore('shop.db'),
  jobs: { report: DailyReport, orderTimeout: OrderTimeout, checkStock },
  jobFactory: injectingJobFactory({ mailer: new Mailer() }),
  logger: pino({ level: 'error' }),
});

// Declaring the same schedules at every start changes nothing.
const { added } = await scheduler.sync({
  jobs: [
    { name: 'daily-report', type: 'report', data: { team: 'ops' }, triggers: [{ cron: '0 0 9 ? * MON-FRI' }] },
    { name: 'stock-check', type: 'checkStock', triggers: [{ every: '1s' }] },
  ],
});
say(added.length > 0 ? 'First start. Stored in shop.db:' : 'Restarted. Found in shop.db:');
for (const { name, nextFireAt } of (await scheduler.listTriggers()).items) {
  say(`  ${name}, due ${nextFireAt?.toLocaleString('en-GB') ?? 'when it is resumed'}`);
}

async function placeOrder(): Promise<string> {
  const order = crypto.randomUUID().slice(0, 6);
  await scheduler.scheduleJob(
    { name: `timeout-${order}`, type: 'orderTimeout', data: { order } },
    { at: Date.now() + 3000 },
  );
  say(`Order ${order} is placed, and has three seconds to be paid.`);
  return order;
}

await scheduler.start();
const dashboard = await serveAdmin(scheduler, { port: 0 });
say(`Dashboard: ${dashboard.url}`);
say(process.stdin.isTTY ? 'Press Ctrl-C to stop.' : 'This stops by itself in 15 seconds.');

const stopped = new Promise((resolve) => {
  process.on('SIGINT', resolve).on('SIGTERM', resolve);
  if (!process.stdin.isTTY) setTimeout(resolve, 15_000).unref();
});

await placeOrder();
const paid = await placeOrder();
await scheduler.deleteJob(`timeout-${paid}`);
say(`Order ${paid} is paid, so its timeout is deleted.`);

await stopped;
await placeOrder();
await dashboard.close();
await scheduler.shutdown();
say('Stopped with that order open. Run this again to see its timeout survive.');
