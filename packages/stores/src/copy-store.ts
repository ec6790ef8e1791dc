import * as v from 'valibot';
import {
  callback,
  fields,
  isAlive,
  type JobStore,
  nodeName,
  nodes,
  parseShape,
  perform,
  readNode,
  UNFINISHED_COPY,
} from '#engine';
import { quote, SchedulerError } from '#values';
import { CopyTarget } from './copy-target.js';
import { type CopyCounts, differences, survey } from './survey.js';
import { pagesOf, TABLES } from './tables.js';

export type { CopyCounts };

/** `done` rises from 0 to `total` in each phase. The total is not known while the source is being counted. */
export type CopyProgress =
  | { phase: 'counting'; done: number; total: undefined }
  | { phase: 'copying' | 'verifying'; done: number; total: number };

export interface CopyOptions {
  /** Called after each page of records. If it throws, the copy stops. */
  onProgress?: ((progress: CopyProgress) => void) | undefined;
}

const store = v.custom<JobStore>(
  (input) => typeof (Object(input) as Partial<JobStore>).transact === 'function',
  'Use storeFromUrl(url), sqliteStore(path) or postgresStore(url).',
);
const optionsSchema = fields({ onProgress: v.optional(callback) });

/**
 * Copies all that one store holds into an empty one, and checks that the two are then equal. Nothing may use either
 * meanwhile. After a copy that did not finish, schedulers refuse the target, and the next copy starts it over.
 */
export async function copyStore(from: JobStore, to: JobStore, options: CopyOptions = {}): Promise<CopyCounts> {
  // A URL in place of a store is the likely slip, and must not be quoted with its password.
  for (const [field, given] of Object.entries({ from, to }))
    parseShape(store, typeof given === 'string' ? '…' : given, field);
  parseShape(optionsSchema, options, 'options');
  return whileOpen(from, async () => {
    await checkSource(from);
    return whileOpen(to, () => copy(from, to, options));
  });
}

async function whileOpen<T>(opened: JobStore, use: () => Promise<T>): Promise<T> {
  await opened.open();
  try {
    return await use();
  } finally {
    await opened.close();
  }
}

async function checkSource(from: JobStore): Promise<void> {
  if ((await from.read((reader) => reader.entries([UNFINISHED_COPY], 'none'))).length > 0) {
    throw new SchedulerError('The source is itself a copy that did not finish.', {
      code: 'STORE_CORRUPT',
      mend: 'Copy from the original store.',
    });
  }
  const now = await from.read((reader) => reader.now());
  const all = (await from.read((reader) => perform(nodes.all(reader)))).map(readNode);
  const live = all.filter((node) => isAlive(node, now)).map((node) => quote(nodeName(node.id)));
  if (live.length === 0) return;
  throw new SchedulerError(`The source of the copy is in use by ${live.join(', ')}.`, {
    code: 'STORE_BUSY',
    mend: 'Shut down every scheduler on it. One that was killed counts until its lease has run out.',
  });
}

async function copy(from: JobStore, to: JobStore, { onProgress }: CopyOptions): Promise<CopyCounts> {
  function begin(progress: CopyProgress): (records: number) => void {
    let { done } = progress;
    onProgress?.(progress);
    return (records) => onProgress?.({ ...progress, done: (done += records) });
  }

  const target = new CopyTarget(to);
  if (await target.isAlso(from)) {
    throw new SchedulerError('The source and the target of the copy are the same store.', {
      code: 'INVALID_ARGUMENT',
      mend: 'Copy into a new file or schema.',
      field: 'to',
    });
  }
  await target.claim();
  const source = await survey(from, begin({ phase: 'counting', done: 0, total: undefined }));

  const copied = begin({ phase: 'copying', done: 0, total: source.records });
  if (source.lastTriggerId > 0) await target.useUpTriggerIds(source.lastTriggerId);
  for (const table of TABLES) {
    for await (const page of pagesOf(from, table)) {
      await target.add(table, page);
      copied(page.length);
    }
  }

  // The source is read again, and last, because a client can write to it without showing as a node.
  const verified = begin({ phase: 'verifying', done: 0, total: 2 * source.records });
  const wrong = differences(source, await survey(to, verified));
  const changed = differences(source, await survey(from, verified));
  if (changed.length > 0) {
    throw new SchedulerError(`The source changed during the copy, in its ${changed.join('; ')}.`, {
      code: 'STORE_BUSY',
      mend: 'Stop every process that writes to it, and copy again.',
    });
  }
  if (wrong.length > 0) {
    throw new SchedulerError(`The copy differs from its source, in its ${wrong.join('; ')}.`, {
      code: 'STORE_FAILED',
      mend: 'Stop every process that writes to the target, and copy again.',
    });
  }
  await checkSource(from);
  await target.release();
  return source.counts;
}
