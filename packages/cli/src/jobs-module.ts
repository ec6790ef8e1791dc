import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, quote, SchedulerError } from '#values';

/** `jobs`, perhaps `jobFactory`, and any other option of `createScheduler`. */
export interface JobsModule {
  jobs: object;
  zone?: string;
  concurrency?: number;
}

const EXAMPLE = 'Write: export default { jobs: { report: Report }, jobFactory }';

/** This is the only code that the command ever loads, and only the command line can name it. */
export async function loadJobsModule(path: string): Promise<JobsModule> {
  const subject = `The jobs module ${quote(path)}`;
  if (!existsSync(path))
    throw new SchedulerError(`${subject} is not there.`, { code: 'NOT_FOUND', mend: 'Check the path.' });
  let exported: unknown;
  try {
    exported = ((await import(pathToFileURL(resolve(path)).href)) as { default?: unknown }).default;
  } catch (cause) {
    const isTypeScript = (cause as NodeJS.ErrnoException | null)?.code === 'ERR_UNKNOWN_FILE_EXTENSION';
    const mend = isTypeScript ? "Compile it, or set NODE_OPTIONS='--import tsx'." : 'Run it with node to see where.';
    throw new SchedulerError(`${subject} failed to load: ${messageOf(cause)}`, { code: 'INVALID_FILE', mend, cause });
  }
  const { jobs } = Object(exported) as { jobs?: unknown };
  if (typeof jobs === 'object' && jobs !== null && Object.keys(jobs).length > 0) return exported as JobsModule;
  throw new SchedulerError(`${subject} has no default export with jobs.`, { code: 'INVALID_FILE', mend: EXAMPLE });
}
