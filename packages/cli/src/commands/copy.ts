import { type CopyProgress, copyStore, storeFromUrl } from '#stores';
import { UsageError } from '../failure.js';
import { answer, counted, errorColors, note, type OutputOptions } from '../terminal/text.js';

const BAR_WIDTH = 30;
const REDRAW_EVERY_MS = 80;
const CLEAR_LINE = '\r\u001b[K';

function bar({ phase, done, total }: CopyProgress): string {
  const label = phase.padEnd(10);
  if (total === undefined) return `${label}${counted(done, 'record')}`;
  const share = total === 0 ? 1 : Math.min(1, done / total);
  const filled = Math.round(share * BAR_WIDTH);
  const track = errorColors.green('█'.repeat(filled)) + errorColors.dim('░'.repeat(BAR_WIDTH - filled));
  return `${label}${track} ${String(Math.floor(share * 100)).padStart(3)}%`;
}

/** A bar on a terminal, and anywhere else a line for each phase. */
function progressDisplay(): (progress: CopyProgress) => void {
  let [drawnAt, lastPhase] = [0, ''];
  return (progress) => {
    const { phase } = progress;
    if (phase === lastPhase && performance.now() - drawnAt < REDRAW_EVERY_MS) return;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + bar(progress));
    else if (phase !== lastPhase) note(`${phase}…`);
    [drawnAt, lastPhase] = [performance.now(), phase];
  };
}

export async function copy(from: string, to: string, options: OutputOptions): Promise<void> {
  if (/^\W*((file|sqlite):\W*)?memory:/i.test(to)) {
    throw new UsageError('A copy in memory would be gone at once.', 'Name a SQLite file or a PostgreSQL database.');
  }
  const [source, target] = [storeFromUrl(from, { mustExist: true }), storeFromUrl(to)];
  const counts = await copyStore(source, target, { onProgress: progressDisplay() }).finally(() => {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  });
  const { jobs, triggers, waitingFires, calendars, runs } = counts;
  const kinds = { job: jobs, trigger: triggers, 'waiting fire': waitingFires, calendar: calendars, run: runs };
  const parts = Object.entries(kinds).map(([noun, count]) => counted(count, noun));
  answer(options, counts, () => [`Copied and verified ${parts.join(', ')}.`]);
}
