import type { Core } from './core.js';

/** A background task that never overlaps itself. Asking for it while it runs has it run once more afterwards. */
export class SingleFlight {
  private current: Promise<void> | undefined;
  private following: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly core: Core,
    private readonly task: () => Promise<void>,
  ) {}

  /** Resolves when a run that began after this call has ended. A failure is reported as well as thrown. */
  run(): Promise<void> {
    if (this.stopped) return Promise.resolve();
    if (!this.current) return this.begin();
    this.following ??= this.core.tracked(
      this.current.then(() => {
        this.following = undefined;
        return this.run();
      }),
    );
    return this.following;
  }

  start(): void {
    this.run().catch(() => undefined);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.current;
  }

  private begin(): Promise<void> {
    return new Promise((resolve, reject: (error: unknown) => void) => {
      this.current = this.core.spawn(async () => {
        await Promise.resolve();
        await this.task().then(resolve, (error: unknown) => {
          this.core.events.emit('store:error', { error });
          reject(error);
        });
        this.current = undefined;
      });
    });
  }
}
