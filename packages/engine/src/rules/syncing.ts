import type { Calendar } from '#schedule';
import { type KeyId, placedUnder, type SchedulerError } from '#values';
import { calendarField, type DeclarationInput, type DeclaredJob } from '../definitions/declarations.js';
import { sameAsWritten, tryDecode, type Written } from '../definitions/job-data.js';
import type { KeyedTrigger } from '../definitions/trigger-keys.js';
import type { Procedure } from '../store/procedure.js';
import type { JobRecord, TriggerRecord } from '../store/records.js';
import {
  declarationsOf,
  declaredName,
  lastDeclared,
  lockOwner,
  retire,
  splitDeclaredName,
  type SyncEntry,
  toSyncEntry,
} from './declared.js';
import type { Ledger } from './ledger.js';
import { requireJob, setJobPaused } from './pausing.js';
import { removeTrigger } from './removing.js';
import { loadNeeds } from './scheduling.js';
import { calendars } from './snapshot.js';
import { storeCalendar } from './storing-calendars.js';
import { createJob, pauseToApply, redefineJob } from './storing-jobs.js';
import {
  applyDeclaredPause,
  belongsToAnotherJob,
  createTrigger,
  redefineTrigger,
  type StoringRules,
} from './storing-triggers.js';
import { TriggerDraft } from './trigger-draft.js';
import { finishedTriggers } from './trigger-keeping.js';
import { withLastKeys } from './unnamed-triggers.js';

export interface SyncResult {
  added: SyncEntry[];
  changed: SyncEntry[];
  removed: SyncEntry[];
  /** No longer declared here, but still by a live node. A started scheduler removes them once that node is gone. */
  retiring: SyncEntry[];
  /** With `skipInvalid`: why entries were left as they were. `field` tells which. */
  invalid: SchedulerError[];
}

export interface Synced {
  result: SyncResult;
  /** The names of what is declared now, and of what waits to be removed. */
  declared: string[];
  held: string[];
}

/** Applies the entries that differ from the owner's last declaration, and no others, so operators' edits stay. */
export function* sync(
  ledger: Ledger,
  rules: StoringRules,
  input: DeclarationInput,
  self: string | undefined,
): Procedure<Synced> {
  const { owner } = input;
  yield* lockOwner(ledger, owner);
  yield* ledger.flush();
  const before = yield* declarationsOf(owner).all(ledger.store);
  ledger.entries.adoptAll(before, 'exclusive');

  const syncer = new Syncer(ledger, { ...rules, owner }, { ...input, jobs: withLastKeys(ledger, input, before) });
  yield* syncer.applyAll();

  const { declared, result } = syncer;
  const gone: string[] = [];
  for (const name of before.map((entry) => declarationsOf(owner).nameOf(entry))) {
    if (syncer.keeps(name)) declared.add(name);
    else if (!declared.has(name)) gone.push(name);
  }
  const { removed, held } = yield* retire(ledger, owner, gone, self);
  return {
    result: { ...result, removed: removed.map(toSyncEntry), retiring: held.map(toSyncEntry) },
    declared: [...declared],
    held,
  };
}

class Syncer {
  readonly declared = new Set<string>();
  readonly result: Pick<SyncResult, 'added' | 'changed' | 'invalid'>;
  private readonly owner: string;
  private readonly keptJobs: Set<KeyId>;

  constructor(
    private readonly ledger: Ledger,
    private readonly rules: StoringRules,
    private readonly input: DeclarationInput,
  ) {
    this.owner = input.owner;
    this.keptJobs = new Set(input.keptJobs);
    this.result = { added: [], changed: [], invalid: [...input.invalid] };
  }

  keeps(name: string): boolean {
    const [kind, key] = splitDeclaredName(name);
    if (this.input.keepsAll) return true;
    if (kind === 'calendar') return this.input.keptCalendars.has(key);
    return this.keptJobs.has(kind === 'job' ? key : (lastDeclared(this.ledger, this.owner, name)?.job ?? ''));
  }

  *applyAll(): Procedure<void> {
    const { ledger, input } = this;
    for (const [name, calendar] of input.calendars) {
      this.declared.add(declaredName('calendar', name));
      yield* this.tolerating(calendarField(name), this.applyCalendar(name, calendar));
    }

    const changed = input.jobs.filter(({ job, triggers }) => {
      const differences = triggers.map(({ key, input: trigger }) => this.declare('trigger', key, trigger, job.key));
      return this.declare('job', job.key, job) || differences.includes(true);
    });
    yield* loadNeeds(
      ledger,
      changed.map(({ job, triggers }) => ({ jobs: [job.key], triggers })),
    );
    const finished = changed.flatMap(({ triggers }) => triggers.map(({ key }) => finishedTriggers.key(key)));
    yield* ledger.entries.load(finished, 'none');
    for (const entry of changed) {
      if (!(yield* this.tolerating(entry.field, this.applyJob(entry)))) this.keptJobs.add(entry.job.key);
    }
  }

  /** Notes that the entry is declared, and tells whether it differs from last time. */
  private declare(kind: 'job' | 'trigger', key: KeyId, written: Written, job?: KeyId): boolean {
    const name = declaredName(kind, key);
    this.declared.add(name);
    const last = lastDeclared(this.ledger, this.owner, name);
    return !last || last.job !== job || !sameAsWritten(last, written);
  }

  private *tolerating(field: string, steps: Procedure<void>): Procedure<boolean> {
    const { added, changed, invalid } = this.result;
    const counts = [added.length, changed.length] as const;
    const outcome = yield* this.ledger.attempt(steps);
    if (!('refusal' in outcome)) return true;
    const error = placedUnder(field, outcome.refusal) as SchedulerError;
    if (!this.input.skipInvalid) throw error;
    [added.length, changed.length] = counts;
    invalid.push(error);
    return false;
  }

  private record(name: string, { definition, data }: Written, isNew: boolean, job?: KeyId): void {
    declarationsOf(this.owner).put(this.ledger.entries, name, { definition, data, job });
    (isNew ? this.result.added : this.result.changed).push(toSyncEntry(name));
  }

  /** Leaving `paused` out resumes only what the same owner had declared paused. */
  private pauseToApply(name: string, stored: Written, paused: boolean | undefined): boolean | undefined {
    const last = lastDeclared(this.ledger, this.owner, name);
    return last ? pauseToApply(last.definition, paused ?? false) : pauseToApply(stored.definition, paused);
  }

  private *applyCalendar(calendarName: string, calendar: Calendar): Procedure<void> {
    const { ledger } = this;
    const name = declaredName('calendar', calendarName);
    const written = { definition: JSON.stringify(calendar), data: null };
    const last = lastDeclared(ledger, this.owner, name);
    const stored = yield* ledger.entries.read(calendars.key(calendarName), 'none');
    if (stored && last && sameAsWritten(last, written)) return;
    yield* storeCalendar(ledger, calendarName, calendar, 'replace');
    this.record(name, written, !stored);
  }

  private *applyJob({ job: input, triggers }: DeclaredJob): Procedure<void> {
    const { ledger, rules } = this;
    const name = declaredName('job', input.key);
    const stored = ledger.jobs.get(input.key);
    const placement = { durable: true, owner: this.owner };
    const differs = this.declare('job', input.key, input);
    if (!stored) {
      yield* createJob(ledger, rules.vetting, input, placement);
    } else if (differs) {
      const paused = this.pauseToApply(name, stored, input.paused);
      yield* redefineJob(ledger, rules.vetting, stored, input, placement);
      if (paused !== undefined) yield* setJobPaused(ledger, input.key, paused);
    }
    if (!stored || differs) this.record(name, input, !stored);

    const job = yield* requireJob(ledger, input.key);
    rules.vetting.checkJobData(job);
    if (!job.durable) ledger.endangeredJobs.add(job.key);
    for (const [index, trigger] of triggers.entries()) {
      try {
        if (!stored || this.declare('trigger', trigger.key, trigger.input, job.key))
          yield* this.applyTrigger(job, trigger);
        else rules.vetting.checkRunData(job, trigger.input.data);
      } catch (error) {
        throw placedUnder(`triggers[${index}]`, error);
      }
    }
  }

  private *applyTrigger(job: JobRecord, { key, input }: KeyedTrigger): Procedure<void> {
    const { ledger, rules } = this;
    const name = declaredName('trigger', key);
    const found = yield* ledger.triggers.read(key, 'exclusive');
    if (found && found.job !== job.key) {
      if (new TriggerDraft(found).notes.owner !== this.owner) throw belongsToAnotherJob(found);
      yield* removeTrigger(ledger, key);
    }
    const stored = ledger.triggers.get(key) ?? this.finishedRecord(key, job);
    if (stored) {
      const paused = this.pauseToApply(name, stored, input.spec.paused);
      yield* redefineTrigger(ledger, rules, stored, input);
      yield* applyDeclaredPause(ledger, key, paused);
    } else {
      createTrigger(ledger, rules, job, key, input);
    }
    if (ledger.triggers.get(key)) ledger.entries.remove(finishedTriggers.key(key));
    this.record(name, input, !stored, job.key);
  }

  /** A declared trigger that has finished goes on from where it ended, if its new definition has times left. */
  private finishedRecord(key: KeyId, job: JobRecord): TriggerRecord | undefined {
    const entry = this.ledger.entries.get(finishedTriggers.key(key));
    const record = entry && (tryDecode(entry.value) as TriggerRecord | undefined);
    return record?.job === job.key ? { ...record, id: 0 } : undefined;
  }
}
