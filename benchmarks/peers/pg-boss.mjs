// pg-boss on PostgreSQL. It keeps completed rows.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { PgBoss } from 'pg-boss';

const TUNED = {
  batchSize: 5000,
  localConcurrency: 2,
  burstWhenBatchFull: true,
  pollingIntervalSeconds: 0.5,
  notifyPollingIntervalSeconds: 0.5,
};

export async function open({ address: connectionString, tuned, workload, count }) {
  const client = new pg.Client(connectionString);
  await client.connect();
  const recurring = workload === 'recurring';
  const start = (extra) =>
    new PgBoss({ connectionString, openTelemetry: { enabled: false }, ...extra }).on('error', console.error).start();
  let boss = await start({ schedule: false });
  await boss.createQueue('job', { notify: recurring });

  return {
    add: (data, due) => boss.send('job', data, due ? { startAfter: new Date(due) } : {}),
    addBulk: (list) =>
      boss.insert(
        'job',
        list.map((data) => ({ data })),
      ),
    addCron: (id) => boss.schedule('job', '* * * * * *', { id }, { key: `cron${id}`, precision: 'second' }),
    async settle() {
      await client.query('ANALYZE');
      if (!recurring) return;
      await boss.stop();
      // Its tick is phased from start(), which adds up to a second. It gets the best phase.
      await sleep(1000 - (Date.now() % 1000) + 5);
    },
    async start(fire) {
      let lastDue;
      if (recurring) {
        // A job does not carry its occurrence, but none is skipped, so every schedule is set to one known second.
        const { rows } = await client.query(
          "UPDATE pgboss.schedule SET sent_on = date_trunc('second', now()) RETURNING sent_on",
        );
        lastDue = Array.from({ length: count }, () => Number(rows[0].sent_on));
        boss = await start({ useListenNotify: true });
      }
      await boss.work('job', tuned ? TUNED : {}, async (jobs) => {
        await Promise.all(jobs.map(({ data }) => fire(recurring ? (lastDue[data.id] += 1000) : data.due)));
      });
    },
    stored: async () =>
      (await client.query("SELECT FROM pgboss.job WHERE name = 'job' AND state < 'completed' LIMIT 1")).rowCount === 0,
  };
}
