import { SchedulerError } from '#values';
import type { JobStore } from './job-store.js';

/** The key of an entry that a store holds while another is being copied into it. */
export const UNFINISHED_COPY = 'copy\tunfinished';

/** Opens a store for a scheduler, which must not run on half of its records. */
export async function openStore(store: JobStore): Promise<void> {
  await store.open();
  try {
    const marks = await store.read((reader) => reader.entries([UNFINISHED_COPY], 'none'));
    if (marks.length === 0) return;
    throw new SchedulerError('The store holds a copy that has not finished.', {
      code: 'STORE_CORRUPT',
      mend: 'Let the copy finish, or run it again.',
    });
  } catch (error) {
    await store.close();
    throw error;
  }
}
