import { ListChecks, Plus, Search, SearchX } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../components/button.js';
import { dialog } from '../components/dialog.js';
import { Filter, GroupFilter, TypeFilter, useGroups } from '../components/filters.js';
import { JobActions, PauseButton } from '../components/job-actions.js';
import { Badge, EditedBadge, JobName, PauseBadge, Time } from '../components/labels.js';
import { Card, Empty, Loaded, PageHeader, Pager, Table } from '../components/layout.js';
import { OutcomeStrip } from '../components/runs.js';
import { NewJob } from '../editors/job-editor.js';
import { get, groupPath, type Query } from '../lib/api.js';
import { idOf } from '../lib/format.js';
import { OFTEN, SELDOM, useLive, useSettled } from '../lib/live.js';
import { linkTo, place, setFilter } from '../lib/place.js';
import { canChange } from '../lib/session.js';
import type { ListedJob, Page } from '../lib/types.js';

const PAGE = 20;
const MOST_REQUESTS = 10;
const STATES = [
  ['active', 'Active'],
  ['paused', 'Paused'],
] as const;

/** One request of a search looks at only so many jobs, so it may take several to fill a page. */
async function loadJobs(query: Query): Promise<Page<ListedJob>> {
  const items: ListedJob[] = [];
  let { cursor } = query;
  for (let requests = 1; ; requests++) {
    const page = await get<Page<ListedJob>>('jobs', {
      ...query,
      cursor,
      include: 'activity',
      limit: PAGE - items.length,
    });
    items.push(...page.items);
    if (page.cursor === undefined || items.length === PAGE || requests === MOST_REQUESTS) return { ...page, items };
    cursor = page.cursor;
  }
}

function JobRow({ job }: { job: ListedJob }): VNode {
  const { triggers, moreTriggers, runs } = job;
  const timed = triggers.filter(({ nextFireAt }) => nextFireAt !== null);
  const [first = triggers[0]] = timed.sort((a, b) => Date.parse(a.nextFireAt ?? '') - Date.parse(b.nextFireAt ?? ''));
  const running = runs.some((run) => run.status === 'running');
  return (
    <tr>
      <td class="lead">
        <div class="titled">
          <JobName job={job} />
          {running && <Badge tone="busy">Running</Badge>}
          {triggers.some(({ state }) => state === 'error') && <Badge tone="bad">Set aside</Badge>}
          <PauseBadge job={job} />
          <EditedBadge entries={[job, ...triggers]} />
        </div>
        <div class="clipped muted">{job.description ?? job.type}</div>
      </td>
      <td class="lead">
        {first?.schedule ?? <span class="muted">Only by hand</span>}
        {triggers.length > 1 && <span class="muted"> and {moreTriggers ? 'many' : triggers.length - 1} more</span>}
      </td>
      <td class="tight">
        {/* The soonest of many triggers may not be among those that were sent. */}
        {moreTriggers ? <span class="muted">Various</span> : <Time at={first?.nextFireAt} />}
      </td>
      <td class="tight">
        <OutcomeStrip runs={runs} />
      </td>
      <td class="row-actions">{canChange.value && <JobActions job={job} running={running} kind="bare" />}</td>
    </tr>
  );
}

function NoJobs({ filtered, unfinished }: { filtered: boolean; unfinished: boolean }): VNode {
  if (!filtered) {
    return (
      <Empty icon={ListChecks} title="No jobs yet">
        <p>
          Add one here, with <code>scheduler.scheduleJob</code>, or in a schedule file.
        </p>
      </Empty>
    );
  }
  return (
    <Empty icon={SearchX} title={unfinished ? 'No match so far' : 'No job matches'}>
      {unfinished && <p>There are many jobs. The start of a name with a star, as in invoice-42*, is found at once.</p>}
      <a href={linkTo('jobs')}>Clear the filters</a>
    </Empty>
  );
}

export function Jobs(): VNode {
  const { search: typed = '', group, type, state, cursor } = place.value.query;
  const search = useSettled(typed.trim());
  const query = { search, group, type, state, cursor };
  const jobs = useLive(() => loadJobs(query), Object.values(query), search ? SELDOM : OFTEN);
  const groups = useGroups().data;
  const groupPaused =
    groups?.find(({ name }) => name === group)?.paused ?? jobs.data?.items[0]?.pausedBy.includes('group');
  return (
    <>
      <PageHeader title="Jobs">
        {canChange.value && group && (
          <PauseButton path={groupPath(group)} subject={group} noun="group" paused={groupPaused ?? false} />
        )}
        {canChange.value && (
          <Button label="New job" kind="primary" icon={Plus} onClick={() => (dialog.value = <NewJob />)} />
        )}
      </PageHeader>
      <div class="filters" role="search">
        <label class="search">
          <Search size={15} aria-hidden="true" />
          <input
            type="search"
            aria-label="Search jobs"
            aria-keyshortcuts="/"
            placeholder="Search names, types and descriptions"
            maxLength={200}
            value={typed}
            onInput={(event) => setFilter({ search: event.currentTarget.value })}
          />
        </label>
        <GroupFilter groups={groups} />
        <TypeFilter />
        <Filter name="state" label="State" any="All states" choices={STATES} />
      </div>
      <Card>
        <Loaded live={jobs}>
          {(page) => (
            <>
              {page.items.length === 0 ? (
                <NoJobs filtered={Object.values(query).some(Boolean)} unfinished={page.cursor !== undefined} />
              ) : (
                <Table columns={['Job', 'Schedule', 'Next fire', 'Recent runs', 'Actions']}>
                  {page.items.map((job) => (
                    <JobRow key={idOf(job)} job={job} />
                  ))}
                </Table>
              )}
              <Pager cursor={page.cursor} next={page.items.length < PAGE ? 'Search further' : 'Next page'} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
