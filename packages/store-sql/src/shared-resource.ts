import { SchedulerError } from '#values';
import { inTurn } from './joining.js';

/** A connection or pool that is made by the first `open` and ended by the last `close`, which take turns. */
export class SharedResource<T> {
  private users = 0;
  private resource: T | undefined;

  constructor(
    private readonly make: () => Promise<T>,
    private readonly end: (resource: T) => Promise<void>,
  ) {}

  get ifOpen(): T | undefined {
    return this.resource;
  }

  get current(): T {
    if (this.resource !== undefined) return this.resource;
    throw new SchedulerError('The store is not open.', {
      code: 'STORE_FAILED',
      mend: 'Use it through a scheduler that has not been shut down.',
    });
  }

  open(): Promise<void> {
    return inTurn(this, async () => {
      this.resource ??= await this.make();
      this.users++;
    });
  }

  close(): Promise<void> {
    return inTurn(this, async () => {
      const { resource } = this;
      if (resource === undefined || --this.users > 0) return;
      this.resource = undefined;
      await this.end(resource);
    });
  }
}
