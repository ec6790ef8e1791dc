import { DEFAULT_GROUP, quote } from '#values';
import type { Entry } from '../contents.js';
import { Fault } from '../problems.js';
import type { Element } from './element.js';
import { Fields } from './fields.js';
import { elapsed, formsOf, type JobList } from './job-list.js';

const TASK_FIELDS = ['ref', 'method', 'cron', 'fixed-rate', 'fixed-delay', 'initial-delay', 'trigger'] as const;
type Task = Fields<(typeof TASK_FIELDS)[number]>;

export type Properties = Readonly<Record<string, string>>;

const PLACEHOLDER = /\$\{([^${}:]*)(?::([^${}]*))?\}/g;

/** The elements of a Spring context, those in nested `<beans>` included, each with the profile that it depends on. */
function* elementsOf(beans: Element, outerProfile?: string): Generator<[Element, string | undefined]> {
  const profile = beans.attributes.profile || outerProfile;
  for (const child of beans.children) {
    if (child.name === 'beans') yield* elementsOf(child, profile);
    else yield [child, profile];
  }
}

function withProperties(task: Element, properties: Properties, list: JobList): Element {
  function fill(_: string, name: string, fallback: string | undefined): string {
    if (Object.hasOwn(properties, name)) return properties[name] as string;
    const mend = 'Give it among the properties, or write the value in its place.';
    if (fallback === undefined) throw new Fault(task.line, `The placeholder ${quote(name)} has no value.`, mend);
    list.warn(task.line, `The placeholder ${quote(name)} has no value, so its default is used.`, mend);
    return fallback;
  }
  const attributes = Object.entries(task.attributes).map(([name, written]): [string, string] => {
    const text = written.replace(PLACEHOLDER, fill);
    if (!/[#$]\{/.test(text)) return [name, text];
    throw new Fault(task.line, `The expression ${quote(written)} is not evaluated.`, 'Write the value in its place.');
  });
  return { ...task, attributes: Object.fromEntries(attributes) };
}

/** Spring makes a task of each schedule that the element has. */
function triggersOf(task: Task): Entry[] {
  const line = task.line('ref');
  const [cron, rate, delay] = [task.text('cron'), task.integer('fixed-rate', 1), task.integer('fixed-delay', 1)];
  const initialDelay = task.integer('initial-delay', 0);
  if (task.text('trigger') !== undefined) {
    throw new Fault(line, 'A trigger bean has no equivalent here.', 'Use cron, fixed-rate or fixed-delay.');
  }
  if (cron !== undefined && initialDelay !== undefined) {
    throw new Fault(line, 'An initial-delay does not go with cron.', 'Remove it.');
  }
  if ((cron ?? rate ?? delay) === undefined) {
    throw new Fault(line, 'The task has no schedule.', 'Give it cron, fixed-rate or fixed-delay.');
  }
  const startAfter = initialDelay ? elapsed(initialDelay) : undefined;
  return [
    // A dash is how Spring turns a cron off.
    ...(cron === undefined || cron === '-' ? [] : [{ cron, dialect: 'spring' }]),
    ...(rate === undefined ? [] : [{ every: elapsed(rate), startAfter }]),
    ...(delay === undefined ? [] : [{ fixedDelay: elapsed(delay), startAfter }]),
  ];
}

function reportOtherScheduling({ name, tag, line, attributes }: Element, list: JobList): void {
  if (tag === 'task:annotation-driven') {
    list.warn(line, 'Methods with @Scheduled are not in this file, and are not read.', 'Declare each as a task.');
  } else if (name === 'import') {
    list.warn(line, `The import of ${quote(attributes.resource)} is not followed.`, 'If it has tasks, apply it too.');
  } else if (name === 'scheduler') {
    list.warn(line, "Spring's thread pool has no equivalent in a file.", "Set the scheduler's concurrency instead.");
  } else if (name === 'bean' && /^org\.(springframework\.scheduling\.quartz|quartz)\./.test(attributes.class ?? '')) {
    list.warn(line, `The bean ${quote(attributes.class)} is not read.`, 'Declare its schedule as a task.');
  }
}

/** Reads `<beans>`, or `<task:scheduled-tasks>` on its own. */
export function readSpring(root: Element, list: JobList, properties: Properties): void {
  const elements = [...elementsOf(root.name === 'beans' ? root : { ...root, attributes: {}, children: [root] })];
  const classes = new Map<string, string | undefined>();
  for (const [{ name, attributes }] of elements) {
    const names = name === 'bean' ? `${attributes.id ?? ''} ${attributes.name ?? ''}` : '';
    for (const bean of names.match(/[^\s,;]+/g) ?? []) classes.set(bean, attributes.class?.trim());
  }
  if (!elements.some(([{ name }]) => name === 'scheduled-tasks')) {
    throw new Fault(root.line, 'The file has no <task:scheduled-tasks>.', 'Give the file that declares the tasks.');
  }

  function readTask(element: Element, profile: string | undefined): void {
    const { line } = element;
    list.attempt((concerns) => {
      const task = new Fields(withProperties(element, properties, list), TASK_FIELDS, list.findings);
      const [ref, method] = [task.required('ref'), task.required('method')];
      const key = { name: `${ref}.${method}`, group: DEFAULT_GROUP };
      concerns(key);
      if (profile !== undefined) {
        const problem = `The task runs only under the profile ${quote(profile)}, and there are no profiles here.`;
        throw new Fault(line, problem, 'Keep one file for each environment.');
      }
      if (!list.has(key)) {
        const beans = [ref, classes.get(ref)].flatMap((name) => (name === undefined ? [] : formsOf(name)));
        const candidates = [...beans.map((bean) => `${bean}.${method}`), ...beans];
        list.addJob(key, { entry: { type: list.typeFor(key.name, candidates, key.name, line) }, line });
      }
      for (const entry of triggersOf(task)) list.addTrigger(key, { entry, line });
    }, line);
  }

  for (const [element, profile] of elements) {
    if (element.name !== 'scheduled-tasks') reportOtherScheduling(element, list);
    else for (const task of list.childrenOf(element, ['scheduled'])) readTask(task, profile);
  }
}
