// graphile-worker with the settings of its performance page. It deletes done rows, and its cron is by the minute.
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import pg from 'pg';

const logger = new Logger(() => (level, message) => level === 'error' && console.error(message));

const TUNED = {
  concurrentJobs: 24,
  maxPoolSize: 25,
  pollInterval: 10,
  localQueue: { size: 500 },
  completeJobBatchDelay: 0,
  failJobBatchDelay: 0,
};

export async function open({ address: connectionString, tuned }) {
  const client = new pg.Client(connectionString);
  await client.connect();
  const utils = await makeWorkerUtils({ connectionString, logger });
  await utils.migrate();
  return {
    add: (data, due) => utils.addJob('job', data, due && { runAt: new Date(due) }),
    addBulk: (list) => utils.addJobs(list.map((payload) => ({ identifier: 'job', payload }))),
    settle: () => client.query('ANALYZE'),
    start: (fire) =>
      run({
        connectionString,
        logger,
        noHandleSignals: true,
        parsedCronItems: [],
        preset: { worker: tuned ? TUNED : {} },
        taskList: { job: (data) => fire(data.due) },
      }),
    stored: async () => (await client.query('SELECT FROM graphile_worker._private_jobs LIMIT 1')).rowCount === 0,
  };
}
