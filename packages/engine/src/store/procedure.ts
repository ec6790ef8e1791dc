export type Awaitable<T> = T | Promise<T>;

/**
 * Steps that read like an async function, with `yield* wait(…)` for `await`, but stay synchronous for as long as
 * their results are. One copy of each rule thus serves both SQLite's synchronous transactions and PostgreSQL.
 */
export type Procedure<T> = Generator<Promise<unknown>, T, unknown>;

export function* wait<T>(value: Awaitable<T>): Procedure<T> {
  return value instanceof Promise ? ((yield value) as T) : value;
}

export function perform<T>(procedure: Procedure<T>): Awaitable<T> {
  const step = procedure.next();
  return step.done ? step.value : resume(procedure, step);
}

async function resume<T>(procedure: Procedure<T>, first: IteratorResult<Promise<unknown>, T>): Promise<T> {
  let step = first;
  while (!step.done) {
    step = await step.value.then(
      (value) => procedure.next(value),
      (error: unknown) => procedure.throw(error),
    );
  }
  return step.value;
}
