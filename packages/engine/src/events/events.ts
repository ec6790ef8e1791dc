import type { Logger } from 'pino';
import { quote, SchedulerError, SECOND, suggest } from '#values';
import type { EventName, Listener, SchedulerEvents } from './event-types.js';
import { LOG_LINES } from './log-lines.js';

/** Hands each event to the log and to its listeners. */
export class Events {
  private readonly listeners = new Map<EventName, readonly Listener<never>[]>();
  private readonly seconds = new Map<EventName, { began: number; lines: number }>();

  constructor(private readonly log: Logger) {}

  on<Name extends EventName>(name: Name, listener: Listener<Name>): () => void {
    if (!Object.hasOwn(LOG_LINES, name)) {
      throw new SchedulerError(`There is no event ${quote(name)}.`, {
        code: 'INVALID_ARGUMENT',
        mend: suggest(name, Object.keys(LOG_LINES)),
      });
    }
    this.listeners.set(name, [...this.listenersOf(name), listener]);
    return () => {
      const others = this.listenersOf(name).filter((other) => other !== listener);
      this.listeners.set(name, others);
    };
  }

  /** Lets the hot path skip building an event that nobody hears. */
  heard(name: EventName): boolean {
    return this.listenersOf(name).length > 0 || this.logged(name);
  }

  emit<Name extends EventName>(name: Name, event: SchedulerEvents[Name]): void {
    this.emitLazily(name, () => event);
  }

  /** The event is made only if a listener or the log takes it. */
  emitLazily<Name extends EventName>(name: Name, make: () => SchedulerEvents[Name]): void {
    const listeners = this.listenersOf(name);
    const logged = this.logged(name) && this.hasRoomInLog(name);
    if (!logged && listeners.length === 0) return;
    const event = make();
    const { level, write } = LOG_LINES[name];
    if (logged) this.shielded(name, () => this.log[level](...write(event)));
    for (const listener of listeners) this.shielded(name, () => listener(event));
  }

  private hasRoomInLog(name: EventName): boolean {
    const { level, mostPerSecond } = LOG_LINES[name];
    if (mostPerSecond === undefined) return true;
    const now = performance.now();
    let second = this.seconds.get(name);
    if (!second || now - second.began >= SECOND) this.seconds.set(name, (second = { began: now, lines: 0 }));
    if (++second.lines === mostPerSecond + 1) {
      const message = `Only ${mostPerSecond} such events are logged in a second. The history has them all.`;
      this.shielded(name, () => this.log[level]({ event: name }, message));
    }
    return second.lines <= mostPerSecond;
  }

  private listenersOf<Name extends EventName>(name: Name): readonly Listener<Name>[] {
    return (this.listeners.get(name) ?? NOBODY) as readonly Listener<Name>[];
  }

  private logged(name: EventName): boolean {
    const { level } = LOG_LINES[name];
    return level !== 'silent' && this.log.isLevelEnabled(level);
  }

  private shielded(event: EventName, call: () => unknown): void {
    new Promise((resolve) => resolve(call()))
      .catch((error: unknown) => this.log.error({ err: error, event }, 'A listener threw. The scheduler goes on.'))
      .catch(() => undefined); // A log that cannot be written leaves nowhere to report to.
  }
}

const NOBODY: readonly Listener<never>[] = [];
