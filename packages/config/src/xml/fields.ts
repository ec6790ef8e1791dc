import { nearestName, quote, suggest } from '#values';
import { flagOf } from '../native/tidy.js';
import { Fault, type Finding, warning } from '../problems.js';
import type { Element } from './element.js';

/** Reports a name that is not known. One that looks like a slip is an error, as ignoring it would change the meaning. */
export function reportStray({ name, line }: Element, parent: Element, known: readonly string[]): Finding {
  if (nearestName(name, known) === undefined) {
    return warning(line, `The ${quote(name)} in <${parent.name}> has no equivalent here.`, 'Remove it.');
  }
  throw new Fault(line, `A <${parent.name}> has no ${quote(name)}.`, suggest(name, known), 'UNKNOWN_OPTION');
}

/** The children and attributes of an element, each of which may be there once. None is passed over in silence. */
export class Fields<Name extends string> {
  private readonly found = new Map<string, Element>();

  constructor(
    private readonly element: Element,
    known: readonly Name[],
    findings: Finding[],
  ) {
    const attributes = Object.entries(element.attributes)
      .filter(([name]) => name !== 'xmlns' && !name.includes(':'))
      .map(([name, text]) => ({
        name,
        tag: name,
        text: text.trim(),
        line: element.line,
        attributes: {},
        children: [],
      }));
    for (const field of [...attributes, ...element.children]) {
      if (!known.includes(field.name as Name)) findings.push(reportStray(field, element, known));
      else if (!this.found.has(field.name)) this.found.set(field.name, field);
      else throw new Fault(field.line, `The <${element.name}> has ${field.name} twice.`, 'Keep one.');
    }
  }

  get(name: Name): Element | undefined {
    return this.found.get(name);
  }

  line(name: Name): number {
    return (this.get(name) ?? this.element).line;
  }

  /** Undefined when it is missing or blank. */
  text(name: Name): string | undefined {
    const [inner] = this.get(name)?.children ?? [];
    if (inner) throw new Fault(inner.line, `The ${name} holds a <${inner.name}>.`, 'Give it only text.');
    return this.get(name)?.text || undefined;
  }

  required(name: Name): string {
    const text = this.text(name);
    if (text !== undefined) return text;
    throw new Fault(this.line(name), `The <${this.element.name}> has no ${name}.`, 'Give it one.');
  }

  flag(name: Name): boolean | undefined {
    if (!this.get(name)) return undefined;
    const text = this.text(name) ?? '';
    // XML Schema writes its booleans as digits too.
    return flagOf(text) ?? (/^[01]$/.test(text) ? text === '1' : this.refuse(name, 'Use true or false.'));
  }

  integer(name: Name, least: number): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (/^[-+]?\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    return this.refuse(name, least === -Infinity ? 'Use a whole number.' : `Use a whole number from ${least} up.`);
  }

  refuse(name: Name, mend: string): never {
    throw new Fault(this.line(name), `The ${name} cannot be ${quote(this.text(name) ?? '')}.`, mend);
  }
}
