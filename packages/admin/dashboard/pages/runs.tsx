import { History } from 'lucide-preact';
import type { VNode } from 'preact';
import { GroupFilter, StatusFilter, TypeFilter, useGroups } from '../components/filters.js';
import { Card, Empty, Loaded, PageHeader, Pager } from '../components/layout.js';
import { RunTable } from '../components/runs.js';
import { get, type Query } from '../lib/api.js';
import { useLive } from '../lib/live.js';
import { place } from '../lib/place.js';
import type { Page, Run } from '../lib/types.js';

/** The status and the page come from the address. */
export function RunHistory({ filter }: { filter: Query }): VNode {
  const { status, cursor } = place.value.query;
  const query = { ...filter, status, cursor, limit: 25 };
  const runs = useLive(() => get<Page<Run>>('runs', query), Object.values(query));
  const isFiltered = Boolean(status ?? filter.group ?? filter.type);
  return (
    <Loaded live={runs}>
      {(page) => (
        <>
          {page.items.length === 0 ? (
            <Empty icon={History} title={isFiltered ? 'No run matches' : 'No runs yet'}>
              <p>{isFiltered ? 'Try another filter.' : 'Each run shows here as it starts.'}</p>
            </Empty>
          ) : (
            <RunTable runs={page.items} withJob={filter.job === undefined} />
          )}
          <Pager cursor={page.cursor} next="Older" />
        </>
      )}
    </Loaded>
  );
}

export function Runs(): VNode {
  const { group, type } = place.value.query;
  return (
    <>
      <PageHeader title="Runs" />
      <div class="filters">
        <StatusFilter />
        <GroupFilter groups={useGroups().data} />
        <TypeFilter />
      </div>
      <Card>
        <RunHistory filter={{ group, type }} />
      </Card>
    </>
  );
}
