import { DEFAULT_GROUP } from '#values';
import type { Element } from './element.js';
import { Fields } from './fields.js';
import type { JobList } from './job-list.js';

const TASK_FIELDS = ['name', 'description', 'activity', 'scanPeriod', 'className'] as const;

/** Reads `<taskconfig>`. */
export function readTaskList(root: Element, list: JobList): void {
  for (const element of list.childrenOf(root, ['task'])) {
    const { line } = element;
    list.attempt((concerns) => {
      const task = new Fields(element, TASK_FIELDS, list.findings);
      const key = { name: task.required('name'), group: DEFAULT_GROUP };
      concerns(key);
      const entry = {
        type: list.typeOfClass(task.required('className'), task.line('className')),
        description: task.text('description'),
        paused: task.flag('activity') === false || undefined,
        // A cap on the job, unlike the trigger's overlap, also holds back a run that is started by hand.
        concurrency: 1,
      };
      list.addJob(key, { entry, line });
      const trigger = { cron: task.required('scanPeriod'), dialect: 'quartz' };
      list.addTrigger(key, { entry: trigger, line: task.line('scanPeriod') });
    }, line);
  }
}
