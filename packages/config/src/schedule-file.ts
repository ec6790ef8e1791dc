import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from '#values';
import type { Contents } from './contents.js';
import { readText } from './file-text.js';
import { parseJson } from './native/json.js';
import { readNative } from './native/read-native.js';
import { parseYaml } from './native/yaml.js';
import { Fault, inFile } from './problems.js';
import { readXml } from './xml/read-xml.js';
import type { Properties } from './xml/spring.js';

export interface ReadOptions {
  /** The registered job types, among which Java's class and bean names are looked up. */
  types?: readonly string[] | undefined;
  /** The values of Spring's `${…}` placeholders. */
  properties?: Properties | undefined;
}

export interface ScheduleFile extends Contents {
  path: string;
  text: string;
}

function readerFor(path: string, { types, properties = {} }: ReadOptions): (text: string) => Contents {
  const extension = extname(path).toLowerCase();
  if (extension === '.yaml' || extension === '.yml') return (text) => readNative('yaml', parseYaml(text));
  if (extension === '.json') return (text) => readNative('json', parseJson(text));
  if (extension === '.xml') return (text) => readXml(text, types?.length ? types : undefined, properties);
  const problem = `The extension ${quote(extension)} does not tell the file's format.`;
  throw new Fault(undefined, problem, 'Use .yaml, .yml, .json or .xml.');
}

export function toPath(file: string | URL): string {
  return file instanceof URL ? fileURLToPath(file) : file;
}

export async function readScheduleFile(file: string | URL, options: ReadOptions): Promise<ScheduleFile> {
  const path = toPath(file);
  try {
    const text = await readText(path);
    return { ...readerFor(path, options)(text), path, text };
  } catch (error) {
    throw inFile(path, error);
  }
}
