import { quote } from '#values';
import type { Entry } from '../contents.js';
import { Fault, type Finding } from '../problems.js';
import type { Element } from './element.js';
import { Fields } from './fields.js';

/** Reads `<job-data-map>`. Values are text, as they are in Quartz, and a blank one is null. */
export function readDataMap(map: Element | undefined, findings: Finding[]): Entry | undefined {
  const data = new Map<string, string | null>();
  for (const element of map?.children ?? []) {
    if (element.name !== 'entry') {
      throw new Fault(element.line, `A <job-data-map> has no ${quote(element.name)}.`, 'Use <entry>.');
    }
    const entry = new Fields(element, ['key', 'value'], findings);
    const key = entry.required('key');
    if (data.has(key)) throw new Fault(element.line, `The key ${quote(key)} is there twice.`, 'Keep one.');
    data.set(key, entry.text('value') ?? null);
  }
  return data.size > 0 ? Object.fromEntries(data) : undefined;
}
