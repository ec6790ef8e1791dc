import type { Compilable, RawBuilder } from 'kysely';
import type { Query } from './dialect.js';
import { sql } from './kysely.js';
import type { Value } from './schema.js';

/** Stands for a parameter in a statement that is compiled before its values are known. */
export type Slot = RawBuilder<never>;
export type Statement = (...values: Value[]) => Query;

class Position {
  constructor(readonly index: number) {}
}

export function compile(query: Compilable): Query {
  return query.compile() as Query;
}

/** Building a query costs more than running it, so hot ones are built on first use and then only given values. */
export function compileOnce(build: (...slots: Slot[]) => Compilable): Statement {
  let compiled: { sql: string; parameters: readonly unknown[] } | undefined;
  return (...values) => {
    compiled ??= build(...values.map((_, index) => sql<never>`${new Position(index)}`)).compile();
    const parameters = compiled.parameters.map((each) => (each instanceof Position ? values[each.index] : each));
    return { sql: compiled.sql, parameters: parameters as Value[] };
  };
}

/** Remembers what `make` gives for each variant. */
export function perVariant<K, T>(make: (variant: K) => T): (variant: K) => T {
  const made = new Map<K, T>();
  return (variant) => {
    if (!made.has(variant)) made.set(variant, make(variant));
    return made.get(variant) as T;
  };
}
