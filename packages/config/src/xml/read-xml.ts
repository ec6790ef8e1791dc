import { quote } from '#values';
import type { Contents } from '../contents.js';
import { Fault } from '../problems.js';
import { parseXml } from './element.js';
import { JobList } from './job-list.js';
import { readQuartz } from './quartz.js';
import { type Properties, readSpring } from './spring.js';
import { readTaskList } from './task-list.js';

/** The root element tells which of the three forms a file is in. */
export function readXml(text: string, types: readonly string[] | undefined, properties: Properties): Contents {
  const root = parseXml(text);
  const list = new JobList(types);
  switch (root.name) {
    case 'job-scheduling-data':
      readQuartz(root, list);
      return list.toContents('quartz');
    case 'beans':
    case 'scheduled-tasks':
      readSpring(root, list, properties);
      return list.toContents('spring');
    case 'taskconfig':
      readTaskList(root, list);
      return list.toContents('task-list');
    default: {
      const mend = "Use Quartz's <job-scheduling-data>, Spring's <beans> or a <taskconfig>.";
      throw new Fault(root.line, `The root element ${quote(root.name)} is not that of a schedule file.`, mend);
    }
  }
}
