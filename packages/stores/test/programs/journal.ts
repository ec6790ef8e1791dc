import { openSync, writeSync } from 'node:fs';
import type { JobContext, RunStatus } from 'escapement';

/** What a process saw for itself. A ticket names one fire, and is known before the fire has an id. */
export type Note =
  | { is: 'ready' }
  | { is: 'promised'; tickets: string[] }
  | { is: 'started'; run: number; ticket: string; fireId: string; attempt: number; job: string; early: boolean }
  | { is: 'ended'; run: number; threw: boolean }
  | { is: 'recorded'; run: number; status: RunStatus }
  | { is: 'took-over'; node: string }
  | { is: 'refused'; runs: number[] }
  | { is: 'lease-lost' }
  | { is: 'error'; code: string; message: string }
  | { is: 'history'; run: number; ticket: string; attempt: number; job: string; node: string; status: RunStatus };

/** `at` is by the machine's monotonic clock, which all processes share. */
export type Line = Note & { at: number };

export const RECURRING = 'recurring';

export const receiptFor = (run: number): string => `receipt ${run}`;

export function ticketOf({ job, trigger, scheduledAt }: Pick<JobContext, 'job' | 'trigger' | 'scheduledAt'>): string {
  return job.name === RECURRING ? `${trigger.name}@${scheduledAt.getTime()}` : trigger.name;
}

/** Each note is with the kernel before the call returns, so SIGKILL cannot take it back. */
export function openJournal(path: string): (note: Note) => void {
  const file = openSync(path, 'a');
  return (note) => writeSync(file, `${JSON.stringify({ ...note, at: Number(process.hrtime.bigint() / 1000n) })}\n`);
}
