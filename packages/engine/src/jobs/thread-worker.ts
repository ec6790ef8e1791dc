import { type Logger, pino } from 'pino';
import { quote, SchedulerError } from '#values';
import { encodeData } from '../definitions/job-data.js';
import { describeResult } from '../rules/run-notes.js';
import {
  packError,
  type ThreadJobContext,
  type ThreadOutcome,
  type ThreadSuccess,
  type ThreadTask,
} from './thread-messages.js';

type ThreadFunction = (context: ThreadJobContext<unknown>) => unknown;

async function load(moduleUrl: string): Promise<ThreadFunction> {
  const exported = ((await import(moduleUrl)) as { default?: unknown }).default;
  // A module that was compiled to CommonJS has its default export one level down.
  const job = typeof exported === 'function' ? exported : (Object(exported) as { default?: unknown }).default;
  if (typeof job === 'function') return job as ThreadFunction;
  throw new SchedulerError(`The default export of ${moduleUrl} is ${quote(exported)}.`, {
    code: 'INVALID_ARGUMENT',
    mend: 'Export the job as a function: export default async (context) => { … }.',
  });
}

function logTo({ logLevel, logPort }: ThreadTask): Logger {
  const formatters = { level: (level: string) => ({ level }) };
  return pino(
    { level: logLevel, base: null, timestamp: false, formatters, serializers: { err: packError } },
    { write: (line) => logPort.postMessage(line) },
  );
}

/** The worker thread's side of `threadJob`. Data is checked here, since copying it across would change it. */
export default async function runInThread(task: ThreadTask): Promise<ThreadOutcome> {
  const success: ThreadSuccess = { result: undefined, saves: [], followUps: [] };
  try {
    const job = await load(task.moduleUrl);
    const result = await job({
      ...task.facts,
      log: logTo(task),
      saveData(changes) {
        encodeData(changes);
        success.saves.push(structuredClone(changes));
      },
      followUp(key, trigger) {
        encodeData(trigger?.data);
        success.followUps.push(structuredClone([key, trigger]));
      },
    });
    return { ...success, result: describeResult(result) };
  } catch (error) {
    return { error: packError(error) };
  }
}
