// BullMQ on Redis, which syncs its log once a second. When tuned, it removes completed jobs.
import { Queue, Worker } from 'bullmq';

export async function open({ address, tuned }) {
  const connection = { host: '127.0.0.1', port: Number(address) };
  const defaultJobOptions = { removeOnComplete: tuned };
  const queue = new Queue('job', { connection, defaultJobOptions });
  await queue.waitUntilReady();
  let completed = 0;
  return {
    add(data, due) {
      const timestamp = Date.now();
      return queue.add('job', data, due && { timestamp, delay: due - timestamp });
    },
    addBulk: (list) => queue.addBulk(list.map((data) => ({ name: 'job', data }))),
    addCron: (id) =>
      queue.upsertJobScheduler(
        `cron${id}`,
        { pattern: '* * * * * *' },
        { name: 'job', data: { id }, opts: defaultJobOptions },
      ),
    start(fire) {
      // The id of a scheduler's job ends in its due time.
      const run = async (job) => fire(job.repeatJobKey ? Number(job.id.split(':').at(-1)) : job.data.due);
      new Worker('job', run, { connection, concurrency: tuned ? 100 : 1 })
        .on('completed', () => completed++) // Emitted once Redis has acknowledged it.
        .on('error', console.error);
    },
    stored: (total) => completed === total,
  };
}
