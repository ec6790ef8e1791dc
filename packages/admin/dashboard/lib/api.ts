import type { Problem } from '../../src/problem.js';
import { toSegment } from '../../src/segments.js';
import { home, token } from './session.js';
import type { Key, Page } from './types.js';

export type Query = Record<string, string | number | undefined>;

/** What went wrong, from the API or from a form. Its `status` is 0 if the server did not answer. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly field?: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export function toFault(error: unknown): Fault {
  return error instanceof Fault ? error : new Fault(String(error));
}

const PATIENCE = 30_000;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

export const jobPath = ({ group, name }: Key): string => `jobs/${toSegment(group)}/${toSegment(name)}`;
export const triggerPath = ({ group, name }: Key): string => `triggers/${toSegment(group)}/${toSegment(name)}`;
export const groupPath = (group: string): string => `groups/${toSegment(group)}`;
export const calendarPath = (name: string): string => `calendars/${toSegment(name)}`;

async function faultOf(response: Response): Promise<Fault> {
  // A proxy may have answered in the API's place.
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  return new Fault(problem.detail ?? `The server answered ${response.status}.`, problem.field, response.status);
}

export async function send<T = void>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`${home}api/${path}`, {
    method,
    headers: {
      ...(token.peek() !== null && { authorization: `Bearer ${token.peek()}` }),
      ...(body && { 'content-type': 'application/json' }),
    },
    body: body && JSON.stringify(body),
    signal: method === 'GET' ? AbortSignal.timeout(PATIENCE) : null,
  }).catch(() => {
    const doubt = method === 'GET' ? '' : ' Check whether the change was made before you try again.';
    throw new Fault(`The server did not answer.${doubt}`);
  });
  if (!response.ok) throw await faultOf(response);
  return (response.status === 204 ? undefined : await response.json()) as T;
}

export function get<T>(path: string, query: Query = {}): Promise<T> {
  return send<T>('GET', withQuery(path, query));
}

export async function list<T>(path: string, query: Query = {}): Promise<T[]> {
  return (await get<Page<T>>(path, query)).items;
}
