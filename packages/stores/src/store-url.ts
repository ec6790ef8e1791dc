import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nearestName, quote, SchedulerError } from '#values';

export type StoreAddress =
  | { kind: 'memory' }
  | { kind: 'sqlite'; path: string }
  | { kind: 'postgres'; url: string; schema: string | undefined };

const SCHEMES = ['memory', 'file', 'sqlite', 'postgres', 'postgresql'];
const CHOICES = "Use a file path like './jobs.db', a URL like 'postgres://user:password@host/database', or 'memory:'.";

// A single letter before the colon is a Windows drive.
const SCHEME = /^([a-z][\w+.-]+):(.*)$/i;
const IN_QUOTES = /^(["'`])(.*)\1$/s;
const IN_MEMORY = /^(memory:(\/\/)?|((file|sqlite):(\/\/)?)?:memory:)$/i;
const PLAINLY_A_PATH = /^(\.{1,2}[\\/]|\/(?!\/)|[a-z]:[\\/]|\\\\)/i;
// What is left of a mangled URL, a `host=… password=…` string or a variable that was never expanded.
const NOT_A_FILE_NAME = /[:=@$%"'`<{]|\/\/|^(undefined|null|memory|sqlite|postgres(ql)?)$/i;

/** No message quotes the URL, which may hold a password. */
function refusal(problem: string, mend = CHOICES): SchedulerError {
  return new SchedulerError(`The store's URL ${problem}.`, { code: 'INVALID_ARGUMENT', mend, field: 'url' });
}

/** Env files and secret mounts leave quotes and line ends around a value. */
function tidy(url: unknown): string {
  if (url === undefined || url === null) throw refusal('is not set');
  if (typeof url !== 'string' && !(url instanceof URL))
    throw refusal(`must be a string, but its type is ${typeof url}`);
  const text = String(url).trim().replace(IN_QUOTES, '$2').trim();
  if (text === '') throw refusal('is empty');
  if (/\p{Cc}/u.test(text)) throw refusal('holds a line break or another control character');
  return text;
}

function fileAt(path: string): StoreAddress {
  if (path === '') throw refusal('names no file');
  if (PLAINLY_A_PATH.test(path) || !NOT_A_FILE_NAME.test(path)) return { kind: 'sqlite', path: resolve(path) };
  throw refusal('is neither a URL nor a plain file path', `${CHOICES} If it is a file, start it with './'.`);
}

function pathIn(scheme: string, rest: string): string {
  if (/[?#]/.test(rest)) {
    throw refusal('has parameters, which a SQLite store does not take', 'Remove them, or percent-encode the ? or #.');
  }
  try {
    if (scheme === 'file' && rest.startsWith('//')) return fileURLToPath(`file:${rest}`);
    return decodeURIComponent(rest.replace(/^\/\//, ''));
  } catch {
    throw refusal('is not a valid file URL', "Use 'file:jobs.db' or 'file:///var/lib/jobs.db', and write % as %25.");
  }
}

function serverAt(scheme: string, rest: string): StoreAddress {
  if (!rest.startsWith('//')) throw refusal(`lacks the two slashes after '${scheme}:'`);
  const parameters = new URLSearchParams(/\?([^#]*)/.exec(rest)?.[1]);
  // pg passes over parameters that it does not know, so a slip would quietly open the default schema.
  const slip = [...parameters.keys()].find((name) => name !== 'schema' && nearestName(name, ['schema']));
  if (slip !== undefined) throw refusal(`has the unknown parameter ${quote(slip)}`, "Did you mean 'schema'?");
  return { kind: 'postgres', url: `${scheme}:${rest}`, schema: parameters.get('schema') ?? undefined };
}

export function parseStoreUrl(url: unknown): StoreAddress {
  const text = tidy(url);
  if (IN_MEMORY.test(text)) return { kind: 'memory' };
  const [, typed, rest = ''] = SCHEME.exec(text) ?? [];
  if (typed === undefined) return fileAt(text);

  const scheme = typed.toLowerCase();
  if (scheme === 'file' || scheme === 'sqlite') return fileAt(pathIn(scheme, rest));
  if (scheme === 'postgres' || scheme === 'postgresql') return serverAt(scheme, rest);
  if (scheme === 'memory') throw refusal("has something after 'memory:'", 'A memory store has no name or options.');
  const nearest = nearestName(scheme, SCHEMES);
  throw refusal(`has the unknown scheme ${quote(`${typed}:`)}`, nearest && `Did you mean '${nearest}:'?`);
}
