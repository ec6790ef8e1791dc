import { setImmediate as nextTurn } from 'node:timers/promises';
import { SchedulerError } from '#values';
import type { Ledger } from '../rules/ledger.js';
import { loadNeeds, type Needs } from '../rules/scheduling.js';
import { settle } from '../rules/settle.js';
import type { StoringRules } from '../rules/storing-triggers.js';
import { AwaitingSchema } from '../rules/vetting.js';
import type { Awaitable, Procedure } from '../store/procedure.js';
import type { Core } from './core.js';

/** One call's change to the store. It may be applied more than once, and only the last time counts. */
export interface Edit<T> extends Needs {
  apply(ledger: Ledger, rules: StoringRules): Procedure<T>;
}

interface Queued {
  edit: Edit<unknown>;
  rules: StoringRules;
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
}

const MOST_EDITS_IN_A_COMMIT = 1000;
const MOST_TRIGGERS_IN_A_COMMIT = 5000;

function* applyOne<T>(ledger: Ledger, edit: Edit<T>, rules: StoringRules): Procedure<T> {
  yield* loadNeeds(ledger, [edit]);
  const value = yield* edit.apply(ledger, rules);
  rules.vetting.conclude();
  return value;
}

type EditOutcome = { value: unknown } | { refusal: unknown };

function* applyAll(ledger: Ledger, batch: readonly Queued[]): Procedure<EditOutcome[]> {
  const [only] = batch;
  if (only && batch.length === 1) return [{ value: yield* applyOne(ledger, only.edit, only.rules) }];
  yield* loadNeeds(
    ledger,
    batch.map(({ edit }) => edit),
  );
  const outcomes: EditOutcome[] = [];
  for (const { edit, rules } of batch) {
    // Each edit sees the one before it as if that had been committed alone.
    if (ledger.endangeredJobs.size > 0) yield* settle(ledger);
    outcomes.push(yield* ledger.attempt(applyOne(ledger, edit, rules)));
  }
  return outcomes;
}

/** Applies callers' edits in order. Those that are waiting share a commit, and none waits for others to arrive. */
export class Writer {
  private readonly queue: Queued[] = [];
  private readonly awaitingSchema = new Set<Queued>();
  private draining: Promise<void> | undefined;

  constructor(
    private readonly core: Core,
    private readonly onCommit: () => void,
  ) {}

  submit<T>(edit: Edit<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.enqueue({ edit, rules: this.core.callersRules(), resolve: resolve as Queued['resolve'], reject });
    });
  }

  /** Applies an edit inside the caller's own transaction. Its events are not sent, since it may yet be rolled back. */
  join<T>(outer: object, edit: Edit<T>, rules = this.core.callersRules()): Awaitable<T> {
    const { core } = this;
    if (!core.config.store.join) {
      throw new SchedulerError('This store cannot take part in a transaction of yours.', {
        code: 'INVALID_ARGUMENT',
        mend: 'Use sqliteStore or postgresStore, or call the scheduler without within.',
      });
    }
    const result = core.config.store.join(outer, (transaction) =>
      core.prepare(transaction, (ledger) => applyOne(ledger, edit, rules)),
    );
    if (!(result instanceof Promise)) return result.value;
    return result.then(
      ({ value }) => value,
      async (error: unknown) => {
        if (!(error instanceof AwaitingSchema)) throw error;
        await error.answers;
        return this.join(outer, edit, rules);
      },
    );
  }

  /** Commits what is queued. A schema may never answer, so the edits that still wait for one are refused. */
  async close(refusal: SchedulerError): Promise<void> {
    while (this.draining) await this.draining;
    for (const { reject } of this.awaitingSchema) reject(refusal);
    this.awaitingSchema.clear();
  }

  private enqueue(queued: Queued): void {
    this.queue.push(queued);
    this.draining ??= this.core.spawn(() => this.drain());
  }

  private async drain(): Promise<void> {
    do {
      await nextTurn();
      await this.commit(this.takeBatch());
    } while (this.queue.length > 0);
    this.draining = undefined;
  }

  private takeBatch(): Queued[] {
    let [size, triggers] = [0, 0];
    while (size < Math.min(this.queue.length, MOST_EDITS_IN_A_COMMIT) && triggers < MOST_TRIGGERS_IN_A_COMMIT) {
      const { edit } = this.queue[size] as Queued;
      // An edit that does not say what it locks would take its locks after the batch's, and deadlock with other nodes.
      if (this.core.config.store.writers > 1 && !edit.jobs && !edit.parents) break;
      triggers += edit.triggers?.length ?? 0;
      size += 1;
    }
    return this.queue.splice(0, Math.max(1, size));
  }

  private async commit(batch: Queued[]): Promise<void> {
    const outcomes = await this.core
      .transact((ledger) => applyAll(ledger, batch))
      .catch((refusal: unknown) => batch.map((): EditOutcome => ({ refusal })));
    this.onCommit();

    for (const [index, queued] of batch.entries()) {
      const outcome = outcomes[index] as EditOutcome;
      if ('value' in outcome) {
        queued.resolve(outcome.value);
      } else if (outcome.refusal instanceof AwaitingSchema) {
        // It steps out of line, so that a slow schema holds up no other call.
        this.awaitingSchema.add(queued);
        void outcome.refusal.answers.then(() => this.awaitingSchema.delete(queued) && this.enqueue(queued));
      } else {
        queued.reject(outcome.refusal);
      }
    }
  }
}
