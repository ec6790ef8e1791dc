import { checkName, DEFAULT_GROUP, formatKey, HOUR, joinKey, type Key, MINUTE, quote } from '#values';
import { SchedulerError, SECOND, splitKey, suggest } from '#values';
import type { Contents, Entry } from '../contents.js';
import { Fault, type Finding, warning } from '../problems.js';
import type { Element } from './element.js';
import { reportStray } from './fields.js';

/** A job or trigger in our shape, with the line that it came from and those of its fields. */
export interface Translated {
  entry: Entry;
  line: number;
  lines?: Record<string, number>;
}

interface Job extends Translated {
  triggers: Translated[];
}

/** Milliseconds as people write them. Never in days, which would keep the wall time instead. */
export function elapsed(milliseconds: number): string {
  const units = Object.entries({ h: HOUR, m: MINUTE, s: SECOND });
  const [unit, size] = units.find(([, each]) => milliseconds % each === 0) ?? ['ms', 1];
  return `${milliseconds / size}${unit}`;
}

/** A class name in full, without its package, and without its outer class. */
export function formsOf(className: string): string[] {
  return [...new Set([className, className.replace(/^.*\./, ''), className.replace(/^.*[.$]/, '')])];
}

function withoutBlanks(entry: Entry): Entry {
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));
}

/** Gathers the jobs of an XML file. A job with any fault, in itself or in a trigger, is left out whole. */
export class JobList {
  readonly findings: Finding[] = [];
  private readonly jobs = new Map<string, Job>();
  private readonly faulty = new Set<string>();
  private readonly sourceOfType = new Map<string, string>();
  private keepsAll = false;

  /** Without `types`, there is nothing to look names up in. */
  constructor(private readonly types: readonly string[] | undefined) {}

  /** Reads one entry. It calls `concerns` once it is certain of its job; a fault before that could hide any job. */
  attempt(read: (concerns: (key: Key) => void) => void, line: number): void {
    let id: string | undefined;
    try {
      read(({ group, name }) => void (id = joinKey(checkName(group, 'group'), checkName(name, 'name'))));
    } catch (error) {
      const fault = error instanceof SchedulerError ? new Fault(line, error.problem, error.mend, error.code) : error;
      if (!(fault instanceof Fault)) throw fault;
      this.findings.push(fault.finding);
      if (id === undefined) this.keepsAll = true;
      else this.faulty.add(id);
    }
  }

  /** The children that have one of these names. The others are reported. */
  childrenOf(parent: Element, names: readonly string[]): Element[] {
    return parent.children.filter((child) => {
      if (names.includes(child.name)) return true;
      // There may be jobs inside it.
      if (child.children.length > 0) this.keepsAll = true;
      this.attempt(() => this.findings.push(reportStray(child, parent, names)), child.line);
      return false;
    });
  }

  warn(line: number, problem: string, mend: string): void {
    this.findings.push(warning(line, problem, mend));
  }

  /** The first of `candidates` that is a registered type. They are only ever compared, never loaded. */
  typeFor(source: string, candidates: readonly string[], unchecked: string, line: number): string {
    const type = this.types ? candidates.find((candidate) => this.types?.includes(candidate)) : unchecked;
    if (type === undefined) {
      const problem = `No job type is registered as ${candidates.map(quote).join(' or ')}.`;
      throw new Fault(line, problem, suggest(unchecked, this.types ?? []), 'UNKNOWN_JOB_TYPE');
    }
    const other = this.sourceOfType.get(type) ?? source;
    if (other !== source) {
      const problem = `Both ${quote(other)} and ${quote(source)} run as the job type ${quote(type)}.`;
      this.warn(line, problem, 'Register each under its full name.');
    }
    this.sourceOfType.set(type, source);
    return type;
  }

  typeOfClass(className: string, line: number): string {
    const forms = formsOf(className);
    return this.typeFor(className, forms, forms.at(-1) as string, line);
  }

  has({ group, name }: Key): boolean {
    return this.jobs.has(joinKey(group, name)) || this.faulty.has(joinKey(group, name));
  }

  addJob(key: Key, { entry, ...place }: Translated): void {
    if (this.has(key)) {
      const problem = `The job ${quote(formatKey(key))} is declared twice.`;
      throw new Fault(place.line, problem, 'Give each its own name.', 'ALREADY_EXISTS');
    }
    const named = { name: key.name, group: key.group === DEFAULT_GROUP ? undefined : key.group, ...entry };
    this.jobs.set(joinKey(key.group, key.name), { entry: named, ...place, triggers: [] });
  }

  addTrigger({ group, name }: Key, trigger: Translated): void {
    this.jobs.get(joinKey(group, name))?.triggers.push(trigger);
  }

  refuseJobsThatWouldVanish(): void {
    for (const [id, { entry, triggers, line }] of this.jobs) {
      if (entry.durable !== false || triggers.length > 0 || this.faulty.has(id)) continue;
      const problem = `The job ${quote(formatKey(id))} has no trigger and is not durable, so it would not be kept.`;
      this.findings.push(new Fault(line, problem, 'Give it a trigger, or set durability to true.').finding);
      this.faulty.add(id);
    }
  }

  toContents(format: Contents['format']): Contents {
    const jobs = [...this.jobs].filter(([id]) => !this.faulty.has(id)).map(([, job]) => job);
    const placesOf = (field: string, { line, lines = {} }: Translated): [string, number][] => [
      [field, line],
      ...Object.entries(lines).map(([name, each]): [string, number] => [`${field}.${name}`, each]),
    ];
    const places = (job: Job, index: number): [string, number][] => [
      ...placesOf(`jobs[${index}]`, job),
      ...job.triggers.flatMap((trigger, position) => placesOf(`jobs[${index}].triggers[${position}]`, trigger)),
    ];
    return {
      format,
      jobs: jobs.map(({ entry, triggers }) =>
        withoutBlanks({
          ...entry,
          triggers: triggers.length > 0 ? triggers.map((trigger) => withoutBlanks(trigger.entry)) : undefined,
        }),
      ),
      calendars: {},
      findings: this.findings,
      keep: this.keepsAll ? 'all' : [...this.faulty].map(splitKey),
      lines: () => new Map(jobs.flatMap(places)),
    };
  }
}
