import * as v from 'valibot';
import { type KeyInput, parseKey, parseMilliseconds } from '#values';
import { readDeclaration } from './definitions/declarations.js';
import { callback, duration, fields, parseShape } from './definitions/shape.js';
import { changingEdits, transactionalEdits } from './edits.js';
import type { JobTypes } from './jobs/job-typing.js';
import { type Config, readOptions, type SchedulerOptions } from './options.js';
import { getActivity } from './reads/activity.js';
import { explain } from './reads/explain.js';
import { listGroups } from './reads/groups.js';
import { listCalendars, listJobs, listNodes, listRuns, listTriggers } from './reads/lists.js';
import { getCalendar, getJob, getRun, getTrigger, readRunId } from './reads/lookups.js';
import { countRuns } from './reads/run-counts.js';
import { getStatus } from './reads/status.js';
import { listUpcoming } from './reads/upcoming.js';
import { requestInterrupt } from './rules/leases.js';
import type { Snapshot } from './rules/snapshot.js';
import { sync } from './rules/syncing.js';
import { Core } from './runtime/core.js';
import { Executor } from './runtime/executor.js';
import { Node } from './runtime/node.js';
import type { Edit } from './runtime/writer.js';
import type { AnyJobs, Changing, Reading, Scheduler, SynchronousTransaction, Transactional } from './scheduler.js';
import { openStore } from './store/open-store.js';
import type { Procedure } from './store/procedure.js';

type Read = (snapshot: Snapshot, ...parameters: never[]) => Procedure<unknown>;

type Reads = {
  [Name in keyof Reading]: (
    snapshot: Snapshot,
    ...parameters: Parameters<Reading[Name]>
  ) => Procedure<Awaited<ReturnType<Reading[Name]>>>;
};

const reads = (config: Config): Reads => ({
  getJob,
  getTrigger,
  getCalendar,
  getRun,
  listJobs,
  listTriggers,
  listCalendars,
  listRuns,
  listNodes,
  listGroups,
  listUpcoming,
  countRuns,
  getActivity,
  getStatus: (snapshot) => getStatus(snapshot, config),
  explain,
});

const shutdownOptions = fields({ timeout: v.optional(duration, '30s') });

/** An object with a method for each entry of `table`. */
function methodsFor<Entry>(table: Record<string, Entry>, call: (entry: Entry, parameters: never[]) => unknown): object {
  return Object.fromEntries(
    Object.entries(table).map(([name, entry]) => [name, (...parameters: never[]) => call(entry, parameters)]),
  );
}

function isSynchronous(transaction: object): transaction is SynchronousTransaction {
  return 'inTransaction' in Object(transaction);
}

function assemble(core: Core): Scheduler {
  const executor = new Executor(core.config, () => scheduler);
  const node = new Node(core, executor);

  async function submit<T>(makeEdit: () => Edit<T>): Promise<T> {
    node.checkOpen();
    return node.writer.submit(makeEdit());
  }

  const scheduler: Scheduler = {
    ...(methodsFor<(...parameters: never[]) => Edit<unknown>>(
      { ...transactionalEdits, ...changingEdits },
      (edit, parameters) => submit(() => edit(...parameters)),
    ) as Transactional & Changing),

    ...(methodsFor<Read>(reads(core.config), async (read, parameters) => {
      node.checkOpen();
      return core.read((snapshot) => read(snapshot, ...parameters));
    }) as Reading),

    start: () => node.start(),
    standby: () => node.standby(),
    shutdown: async (options = {}) =>
      node.shutdown(parseMilliseconds(parseShape(shutdownOptions, options, 'options').timeout, 'timeout')),
    [Symbol.asyncDispose]: () => scheduler.shutdown(),
    health: () => node.health(),

    async sync(declaration, options) {
      const input = readDeclaration(declaration, options);
      const { result, declared, held } = await submit(() => ({
        apply: (ledger, rules) => sync(ledger, rules, input, node.membership.id),
      }));
      await node.membership.declare(input.owner, declared, held);
      return result;
    },

    async interrupt(target) {
      const runs =
        'runId' in Object(target)
          ? { ids: [readRunId((target as { runId: unknown }).runId)] }
          : { job: parseKey(target as KeyInput) };
      const runIds = await submit(() => ({ apply: (ledger) => requestInterrupt(ledger, runs) }));
      node.loop.slots.interrupt(runIds);
      return runIds.length > 0;
    },

    on(event, listener) {
      parseShape(callback, listener, 'listener');
      return core.events.on(event, listener);
    },

    use(middleware) {
      parseShape(callback, middleware, 'middleware');
      return executor.use(middleware);
    },

    within: (transaction: object) =>
      methodsFor<(...parameters: never[]) => Edit<unknown>>(transactionalEdits, (edit, parameters) => {
        const join = (): unknown => {
          node.checkOpen();
          return node.writer.join(transaction, edit(...parameters));
        };
        return isSynchronous(transaction) ? join() : new Promise((resolve) => resolve(join()));
      }) as Transactional<AnyJobs, true> & Transactional,
  };
  return scheduler;
}

/** Opens the store, bringing its schema up to date, and gives a scheduler that runs nothing until it is started. */
export async function createScheduler<Jobs extends JobTypes = AnyJobs>(
  options: SchedulerOptions<Jobs>,
): Promise<Scheduler<Jobs>> {
  const core = new Core(readOptions(options));
  await core.connectTelemetry();
  await openStore(core.config.store);
  return assemble(core);
}
