import { MessageChannel, receiveMessageOnPort, type ResourceLimits } from 'node:worker_threads';
import type { Level, Logger } from 'pino';
import type { Piscina } from 'piscina';
import { MINUTE } from '#values';
import type { JobContext } from './job.js';
import { type PackedError, type ThreadOutcome, type ThreadTask, unpackError } from './thread-messages.js';

type Pool = Piscina<ThreadTask, ThreadOutcome>;

export interface PoolSettings {
  moduleUrl: string;
  threads: number;
  resourceLimits: ResourceLimits | undefined;
}

function relay(log: Logger, line: string): void {
  try {
    const { level, msg, err, ...fields } = JSON.parse(line) as { level: Level; msg?: string; err?: PackedError };
    log[level]({ ...fields, err: err && unpackError(err) }, msg);
  } catch {
    log.warn({ line }, "A line from the job's thread could not be logged as it was written.");
  }
}

/** Settles only once the thread is gone, if the signal ends it. */
async function runUntilAborted(pool: Pool, task: ThreadTask, signal: AbortSignal): Promise<ThreadOutcome> {
  const controller = new AbortController();
  let gone: Promise<unknown> | undefined;
  const abort = (): void => {
    const before = pool.threads;
    controller.abort();
    // The pool drops the thread at once, and does not wait for it to stop.
    gone = before.find((thread) => !pool.threads.includes(thread))?.terminate();
  };
  signal.throwIfAborted();
  signal.addEventListener('abort', abort);
  try {
    const filename = new URL('./thread-worker.js', import.meta.url).href;
    return await pool.run(task, { filename, signal: controller.signal, transferList: [task.logPort] });
  } finally {
    signal.removeEventListener('abort', abort);
    await gone;
  }
}

/** The threads of one job type. They start with its first run, and again after a `close`. */
export class ThreadPool {
  private pool: Promise<Pool> | undefined;
  private latestLog: Logger | undefined;
  private running = 0;
  private closeWanted = false;

  constructor(private readonly settings: PoolSettings) {}

  async run(context: JobContext<unknown>): Promise<unknown> {
    const { data, job, trigger, fireId, runId, attempt, scheduledAt, previousScheduledAt, missed, log } = context;
    const facts = { data, job, trigger, fireId, runId, attempt, scheduledAt, previousScheduledAt, missed };
    const { port1: lines, port2: logPort } = new MessageChannel();
    const task = { moduleUrl: this.settings.moduleUrl, facts, logLevel: log.level, logPort };
    lines.on('message', (line: string) => relay(log, line));
    this.latestLog = log;
    this.running += 1;
    try {
      const outcome = await runUntilAborted(await (this.pool ??= this.open()), task, context.signal);
      if ('error' in outcome) throw unpackError(outcome.error);
      for (const changes of outcome.saves) context.saveData(changes);
      for (const followUp of outcome.followUps) context.followUp(...followUp);
      return outcome.result;
    } finally {
      for (let left = receiveMessageOnPort(lines); left; left = receiveMessageOnPort(lines)) {
        relay(log, left.message as string);
      }
      lines.close();
      this.running -= 1;
      if (this.closeWanted) await this.close();
    }
  }

  /** If another scheduler has runs here, the threads stay until those have ended. */
  async close(): Promise<void> {
    const { pool } = this;
    this.closeWanted = this.running > 0;
    if (this.closeWanted) return;
    this.pool = undefined;
    await (await pool)?.destroy();
  }

  private async open(): Promise<Pool> {
    const { Piscina } = await import('piscina');
    const { threads, resourceLimits } = this.settings;
    const pool: Pool = new Piscina({
      minThreads: 1, // With none, a run that waits for a thread which then dies would wait for ever.
      maxThreads: threads,
      idleTimeout: MINUTE,
      atomics: 'disabled', // Otherwise an idle thread is frozen, and the module's connections with it.
      recordTiming: false,
      resourceLimits,
    });
    return pool.on('error', (error: unknown) =>
      this.latestLog?.error({ err: error }, "A job's thread crashed between runs. The next run gets a new one."),
    );
  }
}
