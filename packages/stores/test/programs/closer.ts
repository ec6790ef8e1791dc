// A client that waits until the nodes have done all there is to do, and then writes out the store's history.
import { setTimeout as sleep } from 'node:timers/promises';
import { createScheduler } from 'escapement';
import { storeFromUrl } from 'escapement/stores';
import { openJournal, ticketOf } from './journal.js';
import { undoMeddling } from './load.js';

/** With no new run for this long, what is left is stuck. */
const PATIENCE = 20_000;

const { url, journal } = JSON.parse(process.argv[2] ?? '') as { url: string; journal: string };
const note = openJournal(journal);
const store = storeFromUrl(url, { mustExist: true });
const scheduler = await createScheduler({ store });
await undoMeddling(scheduler);

for (let newest: number | undefined, since = Date.now(); ; await sleep(100)) {
  const [left] = await store.read((reader) => reader.findTriggers({ limit: 1 }));
  if (!left) break;
  const id = (await scheduler.listRuns({ limit: 1 })).items[0]?.id;
  if (id !== newest) [newest, since] = [id, Date.now()];
  if (Date.now() - since < PATIENCE) continue;
  note({ is: 'error', code: 'STUCK', message: JSON.stringify(left) });
  break;
}

let cursor: string | undefined;
do {
  const page = await scheduler.listRuns({ limit: 1000, cursor });
  for (const run of page.items) {
    const { id, attempt, job, node, status } = run;
    note({ is: 'history', run: id, ticket: ticketOf(run), attempt, job: job.name, node, status });
  }
  cursor = page.cursor;
} while (cursor !== undefined);
await scheduler.shutdown();
