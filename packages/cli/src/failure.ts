import { CommanderError } from 'commander';
import type { ErrorCode, SchedulerError } from '#values';
import { errorColors, safe, safeLines, toJson } from './terminal/text.js';

export const EXIT = { ok: 0, refused: 1, usage: 2, notFound: 3, store: 4, bug: 70 } as const;

/** Told by its name, so that `--help` need not load the engine's values. */
function isSchedulerError(error: unknown): error is SchedulerError {
  return error instanceof Error && error.name === 'SchedulerError';
}

/** The command line itself is wrong. */
export class UsageError extends Error {
  readonly code = 'USAGE';

  constructor(
    readonly problem: string,
    readonly mend: string,
  ) {
    super(`${problem} ${mend}`);
  }
}

function exitCodeOf(code: ErrorCode | 'USAGE'): number {
  if (code === 'USAGE') return EXIT.usage;
  if (code === 'NOT_FOUND') return EXIT.notFound;
  return code.startsWith('STORE_') ? EXIT.store : EXIT.refused;
}

/** Says what went wrong, and gives the exit code. Only a fault of the program's own gets a stack trace. */
export function report(error: unknown, json: boolean): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  const label = errorColors.red('error:');
  if (!isSchedulerError(error) && !(error instanceof UsageError)) {
    process.stderr.write(`${label} ${safeLines(String(error instanceof Error ? error.stack : error))}\n`);
    return EXIT.bug;
  }
  const { code, problem, mend } = error;
  const advice = mend === undefined ? '' : `\n       ${safe(mend)}`;
  process.stderr.write(`${json ? toJson({ error: { code, problem, mend } }) : `${label} ${safe(problem)}${advice}`}\n`);
  return exitCodeOf(code);
}
