import type { Changes, Procedure, RunRecord } from '#engine';
import type { Edit } from '../dialect.js';
import type { Row } from '../schema.js';
import type { RunHistory } from './run-history.js';
import { consecutive, PAGE_SIZE, RunPage } from './run-page.js';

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

/** The edits to pages, terms and notes that make the changes to runs. Added runs must have their ids. */
export function* runEdits(history: RunHistory, { addedRuns, changedRuns, removedRuns }: Changes): Procedure<Edit[]> {
  const [pages, terms, notes] = [new RowChanges(), new RowChanges(), new RowChanges()];

  function relist({ firstId }: RunPage, before: Map<string, number>, after: Map<string, number>): void {
    for (const term of before.keys()) if (!after.has(term)) terms.deleted.push([term, firstId]);
    for (const [term, runs] of after) {
      if (!before.has(term)) terms.inserted.push([term, firstId, runs]);
      else if (before.get(term) !== runs) terms.updated.push([runs, term, firstId]);
    }
  }

  function renote(id: number, had: boolean, text: string | null): void {
    if (text === null) {
      if (had) notes.deleted.push([id]);
    } else if (had) notes.updated.push([text, id]);
    else notes.inserted.push([id, text]);
  }

  const outcomes = new Map<number, RunRecord | undefined>();
  for (const run of changedRuns) outcomes.set(run.id, run);
  for (const id of removedRuns) outcomes.set(id, undefined);
  const removes = removedRuns.length > 0;
  const affected = removes ? 'all' : 'statuses';

  for (const page of yield* history.pagesHolding(
    [...outcomes.keys()].sort((a, b) => a - b),
    'exclusive',
  )) {
    const before = page.countTerms(affected);
    for (let id = page.firstId; id <= page.lastId; id++) {
      if (!outcomes.has(id) || !page.has(id)) continue;
      const outcome = outcomes.get(id);
      renote(id, page.hasNotes(id), outcome?.notes ?? null);
      page.setOutcome(id, outcome);
    }
    relist(page, before, page.countTerms(affected));
    if (page.isEmpty()) pages.deleted.push([page.firstId]);
    else pages.updated.push([page.outcomesJson(), ...(removes ? [page.remainingClaimsJson()] : []), page.firstId]);
  }

  for (const runs of consecutive(addedRuns, (run) => run.id, PAGE_SIZE)) {
    const page = RunPage.of(runs);
    pages.inserted.push(page.toRow());
    relist(page, new Map(), page.countTerms('all'));
    for (const run of runs) renote(run.id, false, run.notes);
  }

  return [
    ...pages.edits('escapement_run_pages', removes ? ['outcomes', 'claims'] : ['outcomes'], ['first_id']),
    ...terms.edits('escapement_run_terms', ['runs'], ['term', 'first_id']),
    ...notes.edits('escapement_run_notes', ['notes'], ['id']),
  ];
}
