import type { RunQuery, RunRecord, RunStatus } from '#engine';
import { groupOf } from '#values';
import type { Row } from '../schema.js';
import { at, pack, type Packed, type Scalar, thinned, unpack } from './packing.js';

/*
 * A row for each run, with an index for each filter, would cost more than all the rest of a fire. So runs that were
 * added together and have consecutive ids share a row, called a page. Each page is listed once under every term
 * (a job, group, type or status) that one of its runs has. Long notes have a table of their own.
 */

export const PAGE_SIZE = 128;
const LONGEST_NOTES_IN_A_PAGE = 120;

/** Whether notes are too long for a page, which is written again whenever one of its runs ends. */
export const areKeptApart = (notes: string | null): notes is string =>
  notes !== null && notes.length > LONGEST_NOTES_IN_A_PAGE;

const inPage = (notes: string | null): string | true | null => areKeptApart(notes) || notes;

type Claims = { [F in Exclude<keyof RunRecord, 'id' | 'status' | 'finishedAt' | 'notes'>]: Packed<RunRecord[F]> };

interface Outcomes {
  /** Null for a run that has been removed. */
  status: (RunStatus | null)[];
  finishedAt: (number | null)[];
  /** True for notes that are kept apart. */
  notes: (string | true | null)[];
}

const itself = <T>(value: T): T => value;

function parse(json: string): object {
  try {
    return Object(JSON.parse(json)) as object;
  } catch {
    // A damaged page reads as empty, so that it cannot halt recovery or pruning of the others.
    return {};
  }
}

export const EVERY_RUN = 'all';
export const term = (field: 'job' | 'group' | 'type' | 'status', value: string): string => `${field}\t${value}`;

export class RunPage {
  private parsedClaims: Partial<Claims> | undefined;

  private constructor(
    readonly firstId: number,
    readonly lastId: number,
    private readonly claimsJson: string,
    private readonly outcomes: Outcomes,
  ) {}

  /** The runs must have consecutive ids. */
  static of(runs: readonly RunRecord[]): RunPage {
    const claims: Claims = {
      fireId: pack(runs, (run) => run.fireId),
      job: pack(runs, (run) => run.job),
      type: pack(runs, (run) => run.type),
      trigger: pack(runs, (run) => run.trigger),
      triggerId: pack(runs, (run) => run.triggerId),
      node: pack(runs, (run) => run.node),
      attempt: pack(runs, (run) => run.attempt),
      scheduledAt: pack(runs, (run) => run.scheduledAt),
      previousAt: pack(runs, (run) => run.previousAt),
      startedAt: pack(runs, (run) => run.startedAt),
    };
    const firstId = (runs[0] as RunRecord).id;
    const page = new RunPage(firstId, firstId + runs.length - 1, JSON.stringify(claims), {
      status: runs.map((run) => run.status),
      finishedAt: runs.map((run) => run.finishedAt),
      notes: runs.map((run) => inPage(run.notes)),
    });
    page.parsedClaims = claims;
    return page;
  }

  static fromRow(row: Row): RunPage {
    const [firstId, lastId] = [Number(row[0]), Number(row[1])];
    const size = lastId - firstId + 1;
    const packed: { [F in keyof Outcomes]?: Packed<Outcomes[F][number]> } = parse(row[3] as string);
    return new RunPage(firstId, lastId, row[2] as string, {
      status: unpack(packed.status ?? null, size),
      finishedAt: unpack(packed.finishedAt ?? null, size),
      notes: unpack(packed.notes ?? null, size),
    });
  }

  toRow(): Row {
    return [this.firstId, this.lastId, this.claimsJson, this.outcomesJson()];
  }

  outcomesJson(): string {
    const { status, finishedAt, notes } = this.outcomes;
    return JSON.stringify({
      status: pack(status, itself),
      finishedAt: pack(finishedAt, itself),
      notes: pack(notes, itself),
    });
  }

  /** When its first run started. */
  startedAt(): number {
    return at(this.claims()?.startedAt ?? 0, 0);
  }

  /** The claims of the runs that are left. A failure that is kept for months must not keep its whole page. */
  remainingClaimsJson(): string {
    const fields = Object.entries<Packed<Scalar>>(this.claims() ?? {});
    const remaining = fields.map(([field, packed]) => [field, thinned(packed, this.outcomes.status)]);
    return JSON.stringify(Object.fromEntries(remaining));
  }

  isEmpty(): boolean {
    return this.outcomes.status.every((status) => status === null);
  }

  has(id: number): boolean {
    return Boolean(this.outcomes.status[id - this.firstId]);
  }

  hasNotesApart(id: number): boolean {
    return this.outcomes.notes[id - this.firstId] === true;
  }

  /** Removes the run when given no outcome. */
  setOutcome(id: number, outcome: Pick<RunRecord, 'status' | 'finishedAt' | 'notes'> | undefined): void {
    const index = id - this.firstId;
    this.outcomes.status[index] = outcome?.status ?? null;
    this.outcomes.finishedAt[index] = outcome?.finishedAt ?? null;
    this.outcomes.notes[index] = inPage(outcome?.notes ?? null);
  }

  /**
   * Oldest first, and without the notes that are kept apart. Making a record costs more than finding it, so those of
   * other jobs and statuses are left out here.
   */
  runs(only: Pick<RunQuery, 'job' | 'status'> = {}): RunRecord[] {
    const claims = this.claims();
    const runs: RunRecord[] = [];
    this.outcomes.status.forEach((status, index) => {
      if (!claims || !status || (only.status ?? status) !== status) return;
      if (only.job !== undefined && at(claims.job, index) !== only.job) return;
      const notes = this.outcomes.notes[index];
      runs.push({
        id: this.firstId + index,
        fireId: at(claims.fireId, index),
        job: at(claims.job, index),
        type: at(claims.type, index),
        trigger: at(claims.trigger, index),
        triggerId: at(claims.triggerId, index),
        node: at(claims.node, index),
        attempt: at(claims.attempt, index),
        scheduledAt: at(claims.scheduledAt, index),
        previousAt: at(claims.previousAt, index),
        startedAt: at(claims.startedAt, index),
        status,
        finishedAt: this.outcomes.finishedAt[index] ?? null,
        notes: typeof notes === 'string' ? notes : null,
      });
    });
    return runs;
  }

  /** How many of the runs each term has. Only the terms for statuses can change while no run is removed. */
  countTerms(which: 'all' | 'statuses'): Map<string, number> {
    const counts = new Map<string, number>();
    const add = (name: string, runs: number): void => void counts.set(name, (counts.get(name) ?? 0) + runs);
    for (const [status, runs] of this.tally(this.outcomes.status)) {
      add(term('status', String(status)), runs);
      if (which === 'all') add(EVERY_RUN, runs);
    }
    const claims = which === 'all' && this.claims();
    if (!claims) return counts;
    for (const [type, runs] of this.tally(claims.type)) add(term('type', type), runs);
    for (const [job, runs] of this.tally(claims.job)) {
      add(term('job', job), runs);
      add(term('group', groupOf(job)), runs);
    }
    return counts;
  }

  private tally<T extends Scalar>(field: Packed<T>): Map<T, number> {
    const counts = new Map<T, number>();
    const { status } = this.outcomes;
    const values = unpack(field, status.length);
    for (let index = 0; index < status.length;) {
      const value = values[index] as T;
      let runs = 0;
      do if (status[index]) runs += 1;
      while (++index < status.length && values[index] === value);
      if (runs > 0) counts.set(value, (counts.get(value) ?? 0) + runs);
    }
    return counts;
  }

  /** Finishing a run does not need the claims, so they are parsed only when asked for. */
  private claims(): Claims | undefined {
    this.parsedClaims ??= parse(this.claimsJson);
    return this.parsedClaims.job === undefined ? undefined : (this.parsedClaims as Claims);
  }
}

/** Splits items, in the order given, wherever the next id is not one higher or a stretch has reached `longest`. */
export function consecutive<T>(items: readonly T[], idOf: (item: T) => number, longest = Infinity): T[][] {
  const stretches: T[][] = [];
  let stretch: T[] = [];
  let expected = NaN;
  for (const item of items) {
    if (idOf(item) !== expected || stretch.length === longest) stretches.push((stretch = []));
    stretch.push(item);
    expected = idOf(item) + 1;
  }
  return stretches;
}
