/** A `pg.Pool`, described by its shape so that a program compiles without pg's types. */
export interface PostgresPool {
  readonly totalCount: number;
  connect(): Promise<unknown>;
}
