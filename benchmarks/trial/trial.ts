export type StoreName = 'memory' | 'sqlite' | 'postgres' | 'redis';

/** A million triggers that are stored ahead of the ones that are drained. */
export type Ballast = 'future' | 'paused' | 'capped' | 'unserved';

/** One measurement, made in a process of its own on a fresh store. */
export interface Trial {
  library: 'escapement' | 'plainjob' | 'graphile-worker' | 'pg-boss' | 'bullmq' | 'quartz';
  store: StoreName;
  workload: 'drain' | 'recurring' | 'lateness' | 'schedule' | 'bulk' | 'idle' | 'outage' | 'calls' | 'soak';
  count: number;
  /** Off, the library runs with its default settings. */
  tuned: boolean;
  /** Makes plainjob as durable as Escapement. */
  fullSync?: boolean;
  /** For `schedule`: how many calls are awaited at once. */
  callers?: number;
  /** A job for each trigger, rather than one for all. */
  manyJobs?: boolean;
  dataBytes?: number;
  workMs?: number;
  ballast?: Ballast;
  /** Splits the trial between two processes, so that the second starts cold on a full store. */
  phase?: 'fill' | 'measure';
}

/** A trial with the file, URL or port of its store. */
export type PlacedTrial = Trial & { address: string };

export type Figures = { value: number } & Record<string, number>;

export type Payload = Record<string, string | number>;

/** Called as each job starts, with the time at which it was due. */
export type Fire = (due: number) => Promise<void> | undefined;

/** What the workloads need of a library. */
export interface Contender {
  add(payload: Payload, due?: number): unknown;
  addBulk(payloads: Payload[]): unknown;
  /** One every-second schedule. */
  addCron(index: number): unknown;
  /** Not timed, and called before `start`. */
  settle?(): unknown;
  start(fire: Fire): unknown;
  /** Whether so many completions are in the store. */
  stored(count: number): boolean | Promise<boolean>;
}

export function percentile(samples: ArrayLike<number>, share: number): number {
  return Float64Array.from(samples).sort()[Math.ceil(samples.length * share) - 1] ?? NaN;
}

export function perSecond(count: number, since: number): number {
  return Math.round((count * 1000) / (performance.now() - since));
}
