import type { JobStore } from '#engine';
import { SchedulerError } from '#values';

/** A store whose code is loaded by the first `open`. `alone` tells beforehand whether it has a single writer. */
export function lazyStore(load: () => Promise<JobStore>, { alone }: { alone: boolean }): JobStore {
  let loading: Promise<JobStore> | undefined;
  let store: JobStore | undefined;

  function loaded(): JobStore {
    if (store) return store;
    throw new SchedulerError('The store is not open.', { code: 'STORE_FAILED', mend: 'Use it through a scheduler.' });
  }

  return {
    get writers() {
      return store?.writers ?? (alone ? 1 : 2);
    },
    async open() {
      store = await (loading ??= load());
      await store.open();
    },
    close: async () => store?.close(),
    transact: async (work) => loaded().transact(work),
    read: async (work) => loaded().read(work),
    get join() {
      return store?.join?.bind(store);
    },
    watch: (onChange) => loaded().watch(onChange),
  };
}
