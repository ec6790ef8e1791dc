import { dump } from 'js-yaml';
import { basename } from 'node:path';
import { type CheckOptions, readAndCheck } from './check.js';
import { formatProblem, type Problem } from './problems.js';

export interface Converted {
  /** It begins with the problems as comments, so that none is lost when only the text is kept. */
  yaml: string;
  problems: Problem[];
}

/** Writes a file of any format as YAML. */
export async function convertScheduleFile(path: string | URL, options: CheckOptions = {}): Promise<Converted> {
  const [{ owner, calendars, jobs }, { problems }] = await readAndCheck(path, options);
  const notes = problems.map((problem) => {
    const note = formatProblem({ ...problem, file: basename(problem.file) });
    return `# ${problem.severity}: ${note.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}\n`;
  });
  const document = {
    ...(owner !== undefined && { owner }),
    ...(Object.keys(calendars).length > 0 && { calendars }),
    jobs: jobs.filter((job) => job !== undefined),
  };
  return { yaml: notes.join('') + dump(document, { lineWidth: -1, noRefs: true }), problems };
}
