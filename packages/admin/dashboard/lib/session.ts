import { computed, effect, signal } from '@preact/signals';
import type { Status } from './types.js';

/** The dashboard's own folder, with or without a closing slash in the address. */
export const home = `${location.origin}${location.pathname.replace(/\/?$/, '/')}`;

/** A setting that outlives the tab, kept apart for each dashboard on the origin. */
function remembered(name: string): ReturnType<typeof signal<string | null>> {
  const key = `escapement:${name}:${home}`;
  const setting = signal(localStorage.getItem(key));
  effect(() => (setting.value === null ? localStorage.removeItem(key) : localStorage.setItem(key, setting.value)));
  return setting;
}

export const token = remembered('token');
export const theme = remembered('theme');

export const status = signal<Status | undefined>(undefined);
export const canChange = computed(() => status.value?.readOnly === false);

let clockOffset = 0;

/** By the scheduler's clock, so that a browser whose own is wrong does not call fires late. */
export const now = signal(Date.now());
setInterval(() => (now.value = Date.now() + clockOffset), 1000);

export function noteStatus(latest: Status): void {
  now.value = Date.parse(latest.now);
  clockOffset = now.value - Date.now();
  status.value = latest;
}
