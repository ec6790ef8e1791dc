import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { type Fault, toFault } from './api.js';

export interface Live<T> {
  /** The last answer. It stays while the next is on its way, and when that fails. */
  data?: T | undefined;
  fault?: Fault | undefined;
}

export const OFTEN = 2000;
export const SELDOM = 15_000;

const revision = signal(0);

/** Has everything on the page load again at once. */
export function refresh(): void {
  revision.value++;
}

document.addEventListener('visibilitychange', () => document.hidden || refresh());

/**
 * Loads, and loads again for as long as the tab is in view. It asks the store, where events would tell only of one
 * node. Each wait starts when the answer has come, so a slow server is not asked more.
 */
export function useLive<T>(load: () => Promise<T>, inputs: readonly unknown[] = [], interval = OFTEN): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    async function poll(): Promise<void> {
      const next = await load().then(
        (data): Live<T> => ({ data, fault: undefined }),
        (error: unknown): Live<T> => ({ fault: toFault(error) }),
      );
      if (!wanted) return;
      setLive((before) => ({ ...before, ...next }));
      timer = setTimeout(() => document.hidden || void poll(), interval);
    }
    void poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [revision.value, ...inputs]);
  return live;
}

/** The value once it has stopped changing, so that typing does not send a request for each key. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
