import type { Changes, Procedure, RunRecord } from '#engine';
import type { Edit } from '../dialect.js';
import type { Row } from '../schema.js';
import type { RunHistory } from './run-history.js';
import { areKeptApart, consecutive, PAGE_SIZE, RunPage } from './run-page.js';

class RowChanges {
  readonly inserted: Row[] = [];
  readonly updated: Row[] = [];
  readonly deleted: Row[] = [];

  edits(table: Edit['table'], set: readonly string[], by: readonly string[]): Edit[] {
    return [
      { action: 'delete', table, by, rows: this.deleted },
      { action: 'update', table, set, by, rows: this.updated },
      { action: 'insert', table, rows: this.inserted },
    ];
  }
}

/** Keeps the terms and notes in step with the pages that it is given. */
class HistoryChanges {
  private readonly pages = new RowChanges();
  private readonly terms = new RowChanges();
  private readonly notes = new RowChanges();

  constructor(private readonly removed: ReadonlySet<number>) {}

  add(runs: readonly RunRecord[]): void {
    const page = RunPage.of(runs);
    this.pages.inserted.push(page.toRow());
    this.relist(page, new Map(), page.countTerms('all'));
    for (const run of runs) this.renote(run.id, false, run.notes);
  }

  /** Both are in the order of their ids. */
  change(pages: readonly RunPage[], runs: readonly RunRecord[]): void {
    let end = 0;
    for (const page of pages) {
      const start = end;
      while (end < runs.length && (runs[end] as RunRecord).id <= page.lastId) end += 1;
      this.changePage(page, runs.slice(start, end));
    }
  }

  private changePage(page: RunPage, runs: readonly RunRecord[]): void {
    const removes = this.removed.size > 0;
    const affected = removes ? 'all' : 'statuses';
    const before = page.countTerms(affected);
    for (const run of runs) this.setOutcome(page, run.id, run);
    for (let id = page.firstId; removes && id <= page.lastId; id++) {
      if (this.removed.has(id)) this.setOutcome(page, id, undefined);
    }
    this.relist(page, before, page.countTerms(affected));
    if (page.isEmpty()) this.pages.deleted.push([page.firstId]);
    else this.pages.updated.push([page.outcomesJson(), ...(removes ? [page.remainingClaimsJson()] : []), page.firstId]);
  }

  private setOutcome(page: RunPage, id: number, outcome: RunRecord | undefined): void {
    if (!page.has(id)) return;
    this.renote(id, page.hasNotesApart(id), outcome?.notes ?? null);
    page.setOutcome(id, outcome);
  }

  private relist({ firstId }: RunPage, before: Map<string, number>, after: Map<string, number>): void {
    for (const term of before.keys()) if (!after.has(term)) this.terms.deleted.push([term, firstId]);
    for (const [term, runs] of after) {
      if (!before.has(term)) this.terms.inserted.push([term, firstId, runs]);
      else if (before.get(term) !== runs) this.terms.updated.push([runs, term, firstId]);
    }
  }

  private renote(id: number, had: boolean, text: string | null): void {
    if (!areKeptApart(text)) {
      if (had) this.notes.deleted.push([id]);
    } else if (had) this.notes.updated.push([text, id]);
    else this.notes.inserted.push([id, text]);
  }

  edits(): Edit[] {
    const pageColumns = this.removed.size > 0 ? ['outcomes', 'claims'] : ['outcomes'];
    return [
      ...this.pages.edits('escapement_run_pages', pageColumns, ['first_id']),
      ...this.terms.edits('escapement_run_terms', ['runs'], ['term', 'first_id']),
      ...this.notes.edits('escapement_run_notes', ['notes'], ['id']),
    ];
  }
}

/** The edits to pages, terms and notes that make the changes to runs. Added runs must have their ids. */
export function* runEdits(history: RunHistory, { addedRuns, changedRuns, removedRuns }: Changes): Procedure<Edit[]> {
  if (addedRuns.length + changedRuns.length + removedRuns.length === 0) return [];
  const changes = new HistoryChanges(new Set(removedRuns));
  const changed = changedRuns.toSorted((a, b) => a.id - b.id);
  const changedIds = changed.map((run) => run.id);
  const ids = removedRuns.length > 0 ? [...changedIds, ...removedRuns].sort((a, b) => a - b) : changedIds;
  changes.change(yield* history.pagesHolding(ids, 'exclusive'), changed);
  // A page is written again as its runs end, so those that have ended already get pages of their own.
  // The half keeps the two kinds from ever being consecutive.
  const place = (run: RunRecord): number => (run.status === 'running' ? run.id + 0.5 : run.id);
  for (const runs of consecutive(addedRuns, place, PAGE_SIZE)) changes.add(runs);
  return changes.edits();
}
