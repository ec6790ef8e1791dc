import type { Logger } from 'pino';
import { type Key, type KeyInput, parseKey, SchedulerError, splitKey } from '#values';
import type { Cancel } from '../clock.js';
import { decodeData, encodeData, type JobDataMap } from '../definitions/job-data.js';
import { keysMadeUp } from '../definitions/trigger-keys.js';
import { readTrigger, type Trigger } from '../definitions/trigger.js';
import { runBindings } from '../events/log-lines.js';
import type { JobContext } from '../jobs/job.js';
import type { Config } from '../options.js';
import { toDate } from '../reads/run-view.js';
import type { Claim } from '../rules/claiming.js';
import type { Effects } from '../rules/effects.js';
import { userKey } from '../rules/pending-fire.js';
import { readRunNotes } from '../rules/run-notes.js';
import type { Scheduler } from '../scheduler.js';

export type Stop = 'timed-out' | 'interrupted' | 'released';

const MOST_FOLLOW_UPS = 100_000;

/** A run that this node is doing. */
export class ActiveRun {
  /** Once a run is told to stop, that is how it ends, whatever its code goes on to do. */
  stopped: { ending: Stop; reason: SchedulerError } | undefined;
  effects: Effects | undefined;
  settled = false;
  /** True while the engine, and not the job, is what could fail. */
  checkingData = true;
  /** Its place among the node's runs. */
  slot = 0;
  cancelTimeout: Cancel | undefined;
  private controller: AbortController | undefined;

  constructor(readonly claim: Claim) {}

  /** Made on demand: most runs never look at it, and it costs more than all the rest of a run. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.stopped) this.controller.abort(this.stopped.reason);
    return this.controller.signal;
  }

  stop(ending: Stop, reason: SchedulerError): void {
    // An interrupt overrides a timeout, so that no retry follows.
    if (this.settled || (this.stopped && ending !== 'interrupted')) return;
    this.stopped = { ending, reason };
    this.cancelTimeout?.();
    this.controller?.abort(reason);
  }

  effectsFor(call: string): Effects {
    if (!this.settled) return (this.effects ??= { savedData: undefined, followUps: [] });
    throw new SchedulerError(`${call} was called after the run had ended.`, {
      code: 'RUN_FINISHED',
      mend: 'Await the work that calls it before the job returns.',
    });
  }
}

/** Its parts are made when they are asked for, so a run pays only for what it uses. */
export class RunContext implements JobContext {
  readonly #active: ActiveRun;
  readonly #config: Config;
  readonly #scheduler: Scheduler;
  #log: Logger | undefined;
  readonly job: Key;
  readonly trigger: Key;
  readonly fireId: string;
  readonly runId: number;
  readonly attempt: number;
  readonly scheduledAt: Date;
  readonly previousScheduledAt: Date | null;
  readonly missed: number;

  constructor(
    active: ActiveRun,
    config: Config,
    scheduler: Scheduler,
    readonly data: JobDataMap,
  ) {
    const { run } = active.claim;
    this.#active = active;
    this.#config = config;
    this.#scheduler = scheduler;
    this.job = splitKey(run.job);
    this.trigger = splitKey(userKey(run.trigger));
    this.fireId = run.fireId;
    this.runId = run.id;
    this.attempt = run.attempt;
    this.scheduledAt = new Date(run.scheduledAt);
    this.previousScheduledAt = toDate(run.previousAt);
    this.missed = run.notes === null ? 0 : (readRunNotes(run).missed ?? 0);
  }

  get scheduler(): Scheduler {
    return this.#scheduler;
  }

  get signal(): AbortSignal {
    return this.#active.signal;
  }

  get log(): Logger {
    return (this.#log ??= this.#config.log.child(runBindings(this)));
  }

  get saveData(): JobContext['saveData'] {
    return (changes) => {
      const effects = this.#active.effectsFor('saveData');
      const copy = decodeData(encodeData(changes));
      const removals = Object.fromEntries(Object.keys(changes).map((key) => [key, undefined]));
      effects.savedData = { ...effects.savedData, ...removals, ...copy };
    };
  }

  get followUp(): JobContext['followUp'] {
    return (key: KeyInput, trigger: Partial<Trigger> = {}) => {
      const { followUps } = this.#active.effectsFor('followUp');
      if (followUps.length >= MOST_FOLLOW_UPS) {
        throw new SchedulerError('A run can have 100,000 follow-ups at most.', {
          code: 'LIMIT_EXCEEDED',
          mend: 'Use addTrigger.',
        });
      }
      const job = parseKey(key);
      const scheduled = (trigger.at ?? trigger.cron ?? trigger.every ?? trigger.fixedDelay) !== undefined;
      // A trigger never fires twice for one time, so a run that follows up on its own trigger needs a later one.
      const earliest = trigger.name === this.trigger.name ? this.scheduledAt.getTime() + 1 : 0;
      const input = readTrigger(scheduled ? trigger : { ...trigger, at: Math.max(earliest, this.#config.clock.now()) });
      followUps.push({ job, triggers: keysMadeUp(job, [input]) });
    };
  }
}
