import type { Transaction } from 'kysely';
import { wait, type Awaitable, type Procedure } from '#engine';
import { SchedulerError } from '#values';
import type { Query } from './dialect.js';
import { CompiledQuery } from './kysely.js';
import type { Row } from './schema.js';

export function cannotJoin(problem: string, mend: string): SchedulerError {
  return new SchedulerError(problem, { code: 'INVALID_ARGUMENT', mend, field: 'transaction' });
}

/**
 * Runs queries in `outer` if it is a Kysely transaction. It is known by its shape, since the application may have
 * its own copy of Kysely.
 */
export function kyselyRows(outer: object): ((query: Query) => Promise<Row[]>) | undefined {
  if (!('isTransaction' in outer && 'executeQuery' in outer)) return undefined;
  if (!outer.isTransaction) {
    throw cannotJoin('The Kysely instance is not a transaction.', 'Pass what db.transaction().execute() gives you.');
  }
  const transaction = (outer as Transaction<unknown>).withoutPlugins();
  return async ({ sql, parameters }) => {
    const { rows } = await transaction.executeQuery<object>(CompiledQuery.raw(sql, [...parameters]));
    return rows.map((row) => Object.values(row) as Row);
  };
}

/** Undoes what `work` wrote if it throws, and leaves the surrounding transaction usable. */
export function* inSavepoint<T>(run: (sql: string) => Awaitable<unknown>, work: () => Awaitable<T>): Procedure<T> {
  yield* wait(run('savepoint escapement'));
  try {
    const result = yield* wait(work());
    yield* wait(run('release savepoint escapement'));
    return result;
  } catch (error) {
    try {
      yield* wait(run('rollback to savepoint escapement'));
      yield* wait(run('release savepoint escapement'));
    } catch {
      // The whole transaction is gone, and the first error says why.
    }
    throw error;
  }
}

const lastTurns = new WeakMap<object, Promise<unknown>>();

/** Runs one `work` at a time for each owner: savepoints on one connection must not interleave. */
export function inTurn<T>(owner: object, work: () => Awaitable<T>): Promise<T> {
  const turn = (lastTurns.get(owner) ?? Promise.resolve()).then(work);
  lastTurns.set(
    owner,
    turn.then(
      () => {},
      () => {},
    ),
  );
  return turn;
}
