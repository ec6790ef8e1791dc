import { type ErrorCode, SchedulerError } from '#values';

/** Something to mend in a file. An `error` leaves its entry out; a `warning` tells what has no equivalent here. */
export interface Problem {
  severity: 'error' | 'warning';
  file: string;
  line: number | undefined;
  code: ErrorCode;
  problem: string;
  mend: string | undefined;
}

/** What a reader finds, before it is known in which file. */
export type Finding = Omit<Problem, 'file'>;

/** As compilers write it, so that editors and terminals make it a link. */
export function placeOf({ file, line }: Pick<Problem, 'file' | 'line'>): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function formatProblem(problem: Problem): string {
  return [`${placeOf(problem)}:`, problem.problem, problem.mend].filter(Boolean).join(' ');
}

/** The file cannot be used at all, and nothing of it was applied. */
export class ScheduleFileError extends SchedulerError {
  constructor(readonly reason: Problem) {
    super(`${placeOf(reason)}: ${reason.problem}`, { code: reason.code, mend: reason.mend });
  }
}

/** Thrown by readers. It ends the entry that is being read or, outside any entry, the file. */
export class Fault extends Error {
  readonly finding: Finding;

  constructor(line: number | undefined, problem: string, mend: string | undefined, code: ErrorCode = 'INVALID_FILE') {
    super(problem);
    this.finding = { severity: 'error', line, code, problem, mend };
  }
}

export function inFile(file: string, error: unknown): unknown {
  return error instanceof Fault ? new ScheduleFileError({ ...error.finding, file }) : error;
}

export function warning(line: number | undefined, problem: string, mend: string): Finding {
  return { severity: 'warning', line, code: 'INVALID_FILE', problem, mend };
}

export const MAX_DEPTH = 100;

export function tooDeep(line: number | undefined): Fault {
  return new Fault(line, `The file is nested more than ${MAX_DEPTH} levels deep.`, 'Flatten it.', 'LIMIT_EXCEEDED');
}
