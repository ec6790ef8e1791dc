import * as v from 'valibot';
import {
  ActiveRun,
  type CheckedJobType,
  type Claim,
  createScheduler,
  type DataOf,
  decodeData,
  Executor,
  type FactoryOption,
  type JobDataMap,
  type JobTypes,
  fields,
  memoryStore,
  parseShape,
  wholeNumber,
  readJob,
  readOptions,
  runSettingsOf,
  type Scheduler,
  type SchedulerSettings,
  type Trigger,
} from '#engine';
import {
  type Duration,
  type Instant,
  type Key,
  type KeyInput,
  parseInstant,
  parseKey,
  SchedulerError,
  splitKey,
  uniqueId,
} from '#values';

interface Circumstances extends Pick<SchedulerSettings, 'clock' | 'logger'> {
  /** `'job'` by default. */
  job?: KeyInput;
  /** The job's key by default. */
  trigger?: KeyInput;
  fireId?: string;
  attempt?: number;
  /** Now by default. Text without an offset is read as UTC. */
  scheduledAt?: Instant;
  previousScheduledAt?: Instant;
  missed?: number;
  timeout?: Duration;
  /** Aborting it interrupts the run. */
  signal?: AbortSignal;
  /** What the job gets as `context.scheduler`. By default, a client of an empty memory store. */
  scheduler?: Scheduler;
}

export type RunJobOptions<Type> = Circumstances &
  FactoryOption<{ job: Type }> &
  (object extends DataOf<Type> ? { data?: DataOf<Type> } : { data: DataOf<Type> });

export interface RunJobResult {
  /** What the job returned, as the history would keep it. */
  result: unknown;
  /** What it passed to `saveData`, merged. A key that it removed is `undefined`. */
  savedData: JobDataMap;
  followUps: { job: Key; trigger: Trigger<JobDataMap> }[];
}

type Options = Circumstances & { data?: object; jobFactory?: unknown };

const TYPE = 'job';

const checkedLater = v.optional(v.unknown());

const optionsSchema = fields({
  fireId: v.optional(v.string('Use a string.')),
  attempt: v.optional(wholeNumber(1, Number.MAX_SAFE_INTEGER)),
  missed: v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER)),
  signal: v.optional(v.instance(AbortSignal, 'Use an AbortSignal.')),
  ...v.entriesFromList(['data', 'job', 'trigger', 'scheduledAt', 'previousScheduledAt', 'timeout'], checkedLater),
  ...v.entriesFromList(['jobFactory', 'scheduler', 'clock', 'logger'], checkedLater),
});

/** What the store would have handed the node. */
function claimFor(options: Options, now: number): Claim {
  const { job: key = 'job', trigger = key, data, timeout, scheduledAt = now, previousScheduledAt, missed } = options;
  const job = readJob({ ...splitKey(parseKey(key)), type: TYPE, data, timeout });
  return {
    job: { ...job, savedData: null, durable: true, paused: false, groupPaused: false, owner: null },
    settings: runSettingsOf(job.definition),
    data: null,
    trace: undefined,
    run: {
      id: 1,
      fireId: options.fireId ?? uniqueId(),
      job: job.key,
      type: TYPE,
      trigger: parseKey(trigger),
      triggerId: 1,
      node: 'test',
      attempt: options.attempt ?? 1,
      scheduledAt: parseInstant(scheduledAt, 'UTC', 'scheduledAt'),
      previousAt:
        previousScheduledAt === undefined ? null : parseInstant(previousScheduledAt, 'UTC', 'previousScheduledAt'),
      startedAt: now,
      status: 'running',
      finishedAt: null,
      notes: JSON.stringify({ missed }),
    },
  };
}

function interruptOnAbort(run: ActiveRun, signal: AbortSignal | undefined): Disposable {
  const interrupt = (): void =>
    run.stop(
      'interrupted',
      new SchedulerError('The run was interrupted.', { code: 'INTERRUPTED', cause: signal?.reason }),
    );
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt);
  return { [Symbol.dispose]: () => signal?.removeEventListener('abort', interrupt) };
}

/**
 * Does one run of a job type, as a scheduler would: with its schema, its JobFactory and a real context. Nothing is
 * stored. It rejects with what the job threw, or with the reason why the run was stopped.
 */
export function runJob<Type extends JobTypes[string]>(
  type: Type & NoInfer<CheckedJobType<Type>>,
  ...options: NoInfer<
    object extends RunJobOptions<Type> ? [options?: RunJobOptions<Type>] : [options: RunJobOptions<Type>]
  >
): Promise<RunJobResult>;
export async function runJob(type: unknown, options: Options = {}): Promise<RunJobResult> {
  parseShape(optionsSchema, options, 'run');
  const { clock, logger, jobFactory } = options;
  const settings = { store: memoryStore(), clock, logger };
  const config = readOptions({ ...settings, jobs: { [TYPE]: type }, jobFactory });
  const run = new ActiveRun(claimFor(options, config.clock.now()));
  await using client = await createScheduler(settings);
  using _listening = interruptOnAbort(run, options.signal);

  const executor = new Executor(config, () => options.scheduler ?? client);
  const executing = config.timers.simulation?.trackRun(() => executor.execute(run)) ?? executor.execute(run);
  const { ending, error, result, effects } = await executing;
  await config.registry.get(TYPE)?.close?.();
  if (ending !== 'succeeded') throw error;

  const followUps = (effects?.followUps ?? []).flatMap(({ job, triggers }) =>
    triggers.map(({ input: { name, group, spec, data } }) => ({
      job: splitKey(job),
      trigger: { ...spec, ...(name && { name }), ...(group && { group }), ...(data && { data: decodeData(data) }) },
    })),
  );
  return { result, savedData: effects?.savedData ?? {}, followUps };
}
