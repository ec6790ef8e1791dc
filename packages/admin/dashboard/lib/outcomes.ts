import { plural } from './format.js';
import type { Run, RunStatus } from './types.js';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'quiet';

export const OUTCOMES: Record<RunStatus, { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'busy' },
  succeeded: { label: 'Succeeded', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  'timed-out': { label: 'Timed out', tone: 'bad' },
  crashed: { label: 'Crashed', tone: 'bad' },
  interrupted: { label: 'Interrupted', tone: 'warn' },
  missed: { label: 'Missed', tone: 'warn' },
  skipped: { label: 'Skipped', tone: 'quiet' },
};

export const STATUSES = Object.keys(OUTCOMES) as RunStatus[];
export const FAILURES = STATUSES.filter((status) => OUTCOMES[status].tone === 'bad');

/** What there is to say about a run besides its status. */
export function remarkOn({ error, status, missed, missedCapped }: Run): string {
  if (error) return error.message;
  if (missed === 0) return '';
  const times = `${plural(missed, 'time')}${missedCapped ? ' or more' : ''}`;
  return status === 'missed' || status === 'skipped' ? `${times} ${status}` : `${times} dropped before it`;
}
