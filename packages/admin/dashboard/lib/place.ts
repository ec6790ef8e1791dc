import { signal } from '@preact/signals';
import { fromSegment } from '../../src/segments.js';
import { jobPath, type Query, withQuery } from './api.js';
import { token } from './session.js';
import type { Key } from './types.js';

/** What is shown. All of it is in the address's fragment, so that any view can be shared. */
export interface Place {
  path: string;
  segments: string[];
  query: Record<string, string | undefined>;
}

function decode(segment: string): string {
  try {
    return fromSegment(decodeURIComponent(segment));
  } catch {
    // A link that was cut short names nothing, which its page will say.
    return segment;
  }
}

function readPlace(): Place {
  const given = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (given !== undefined) {
    token.value = decode(given);
    history.replaceState(null, '', '#/');
  }
  const [path = '', search] = location.hash.replace(/^#\/?/, '').split('?');
  return { path, segments: path.split('/').map(decode), query: Object.fromEntries(new URLSearchParams(search)) };
}

export const place = signal(readPlace());
addEventListener('hashchange', () => (place.value = readPlace()));

export const linkTo = (path: string, query: Query = {}): string => `#/${withQuery(path, query)}`;
export const jobLink = (job: Key): string => linkTo(jobPath(job));
export const runLink = (id: number): string => linkTo(`runs/${id}`);

/** This page with another query. Paging starts over unless it is what changes. */
export function linkWith(changes: Query): string {
  return linkTo(place.value.path, { ...place.value.query, cursor: undefined, ...changes });
}

/** Filters replace the history's entry, so that Back leaves the page. */
export function setFilter(changes: Query): void {
  history.replaceState(null, '', linkWith(changes));
  place.value = readPlace();
}
