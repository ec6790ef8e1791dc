import type { StandardSchemaV1 } from '@standard-schema/spec';
import { quote, SchedulerError, suggest } from '#values';
import { dataForRun, type JobDataMap } from '../definitions/job-data.js';
import { type DataVerdict, invalidData, pathOf } from '../jobs/data-schema.js';
import type { JobRegistry } from '../jobs/job-registry.js';
import type { Awaitable, Procedure } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';
import type { Ledger } from './ledger.js';
import { liveNodes } from './node-records.js';
import { describeError } from './run-notes.js';

/** A schema answers asynchronously. The edit is taken back, and made again once `answers` has settled. */
export class AwaitingSchema extends SchedulerError {
  constructor(readonly answers: Promise<unknown>) {
    super("The job type's schema is asynchronous, and this transaction cannot wait for it.", {
      code: 'INVALID_DATA',
      mend: 'Use a synchronous schema, or schedule outside the transaction.',
    });
  }
}

/** A schema that throws refuses the data. It must not fail the transaction, which other calls and runs share. */
function ask(schema: StandardSchemaV1, data: JobDataMap): Awaitable<DataVerdict> {
  const refuse = (error: unknown): DataVerdict => ({ issues: [{ message: describeError(error).message }] });
  try {
    const verdict = schema['~standard'].validate(data);
    return verdict instanceof Promise ? verdict.catch(refuse) : verdict;
  } catch (error) {
    return refuse(error);
  }
}

/** Checks what one call stores against the job types that this scheduler has. A client has none, and checks nothing. */
export class Vetting {
  private verdicts: Map<string, DataVerdict> | undefined;
  private unanswered: Promise<unknown>[] = [];

  constructor(private readonly registry: JobRegistry) {}

  /** A type that this scheduler lacks is a typo, unless a node on another version of the code has it. */
  *checkType(ledger: Ledger, type: string): Procedure<void> {
    if (this.registry.size === 0 || this.registry.has(type)) return;
    const nodes = yield* liveNodes(ledger);
    if (nodes.some((node) => node.types.includes(type))) return;
    throw new SchedulerError(`There is no job type ${quote(type)} among the scheduler's jobs.`, {
      code: 'UNKNOWN_JOB_TYPE',
      mend: suggest(type, [...this.registry.keys()]),
      field: 'type',
    });
  }

  /** Checks the data that a run from this trigger would get. */
  checkRunData(job: JobRecord, triggerData: string | null): void {
    const issue = this.verdictOn(job, triggerData)?.issues?.[0];
    if (issue) throw invalidData(job.type, issue);
  }

  /** Checks only the keys that the job gives, since its triggers may give the rest. */
  checkJobData(job: JobRecord): void {
    if (job.data === null) return;
    const issue = this.verdictOn(job, null)?.issues?.find((candidate) => {
      const [key] = pathOf(candidate);
      return key !== undefined && Object.hasOwn(dataForRun(job, null), key);
    });
    if (issue) throw invalidData(job.type, issue);
  }

  private verdictOn(job: JobRecord, triggerData: string | null): DataVerdict | undefined {
    const schema = this.registry.get(job.type)?.schema;
    if (!schema) return undefined;
    const question = (): string => [job.type, job.data, job.savedData, triggerData].join('\n');
    const verdict = this.verdicts?.get(question()) ?? ask(schema, dataForRun(job, triggerData));
    if (!(verdict instanceof Promise)) return verdict;
    const answered = verdict.then((answer) =>
      (this.verdicts ??= new Map<string, DataVerdict>()).set(question(), answer),
    );
    this.unanswered.push(answered);
    return undefined;
  }

  /** Ends an edit. */
  conclude(): void {
    if (this.unanswered.length > 0) throw new AwaitingSchema(Promise.all(this.unanswered.splice(0)));
  }
}
