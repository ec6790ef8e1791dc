// plainjob on a better-sqlite3 file. It sets WAL and synchronous=NORMAL itself, and keeps done rows.
import Database from 'better-sqlite3';
import { better, defineQueue, defineWorker, JobStatus } from 'plainjob';

const logger = { debug() {}, info() {}, warn: console.error, error: console.error };

export function open({ address, tuned, fullSync, workload, count }) {
  const db = new Database(address);
  const queue = defineQueue({ connection: better(db), logger });
  if (fullSync) db.pragma('synchronous = FULL');

  // A schedule is unique per job type and a worker serves one type, so each schedule needs a worker.
  // The handler is not told its due time, so that is noted as each schedule is claimed.
  const dueByType = new Map();
  function startCrons(fire) {
    const claim = queue.getAndMarkScheduledJobAsProcessing;
    queue.getAndMarkScheduledJobAsProcessing = () => {
      const schedule = claim();
      if (schedule) dueByType.get(schedule.type).push(schedule.nextRunAt || Date.now());
      return schedule;
    };
    for (const [type, due] of dueByType) {
      void defineWorker(type, () => fire(due.shift()), { queue, logger, pollIntervall: count / 10 }).start();
    }
  }

  return {
    add: (data, due) => queue.add('job', data, due && { delay: due - Date.now() }),
    addBulk: (list) => queue.addMany('job', list),
    addCron(index) {
      dueByType.set(`cron${index}`, []);
      queue.schedule(`cron${index}`, { cron: '* * * * * *' });
    },
    start(fire) {
      if (workload === 'recurring') return startCrons(fire);
      const pollIntervall = tuned ? 10 : undefined;
      void defineWorker('job', (job) => fire(JSON.parse(job.data).due), { queue, logger, pollIntervall }).start();
    },
    stored: (total) => queue.countJobs({ status: JobStatus.Done }) === total,
  };
}
