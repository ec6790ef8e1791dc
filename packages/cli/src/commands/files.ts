import { checkScheduleFile, type CheckOptions, convertScheduleFile, type Problem, ScheduleFileError } from '#config';
import { placeOf, scheduleFileSchema } from '#config';
import { EXIT } from '../failure.js';
import { loadJobsModule } from '../jobs-module.js';
import { answer, counted, errorColors, type OutputOptions, print, safe, safeLines, toJson } from '../terminal/text.js';
import { jobTable } from '../terminal/views.js';

export interface FileOptions extends OutputOptions {
  jobs?: string;
  zone?: string;
  set?: Record<string, string>;
  allowWarnings?: boolean;
}

async function checkOptionsOf({ jobs, zone, set }: FileOptions): Promise<CheckOptions> {
  const module = jobs === undefined ? undefined : await loadJobsModule(jobs);
  return { jobs: module?.jobs, zone: zone ?? module?.zone, properties: set };
}

function printProblems(problems: readonly Problem[]): void {
  for (const { severity, problem, mend, ...place } of problems) {
    const label = (severity === 'error' ? errorColors.red : errorColors.yellow)(`${severity}:`);
    const advice = mend === undefined ? '' : `  ${safe(mend)}\n`;
    process.stderr.write(`${errorColors.bold(`${safe(placeOf(place))}:`)} ${label} ${safe(problem)}\n${advice}`);
  }
}

export async function check(path: string, options: FileOptions): Promise<void> {
  const checked = await checkScheduleFile(path, await checkOptionsOf(options)).catch((error: unknown) => {
    if (error instanceof ScheduleFileError) return { jobs: [], problems: [error.reason] };
    throw error;
  });
  const { jobs, problems } = checked;
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  if (errors > 0 || (problems.length > 0 && !options.allowWarnings)) process.exitCode = EXIT.refused;
  if (options.json) return print(toJson(checked, 2));

  if (jobs.length > 0) print(jobTable(jobs).join('\n'), '');
  printProblems(problems);
  const verdict = [
    errors > 0 && counted(errors, 'error'),
    problems.length > errors && counted(problems.length - errors, 'warning'),
  ];
  print(`${counted(jobs.length, 'good job')}, ${verdict.filter(Boolean).join(', ') || 'no problems'}.`);
}

export async function convert(path: string, options: FileOptions): Promise<void> {
  const converted = await convertScheduleFile(path, await checkOptionsOf(options));
  if (converted.problems.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.refused;
  const yaml = converted.yaml.trimEnd();
  answer(options, converted, () => [process.stdout.isTTY ? safeLines(yaml) : yaml]);
  if (!options.json) printProblems(converted.problems);
}

export function schema(): void {
  print(toJson(scheduleFileSchema(), 2));
}
