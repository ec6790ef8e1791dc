import { Pencil } from 'lucide-preact';
import type { VNode } from 'preact';
import { DurationChart } from '../charts/duration-chart.js';
import { Button } from '../components/button.js';
import { dialog } from '../components/dialog.js';
import { StatusFilter } from '../components/filters.js';
import { JobActions } from '../components/job-actions.js';
import { EditedBadge, KeyText, PauseBadge } from '../components/labels.js';
import { Card, Code, Facts, Loaded, Notice, PageHeader } from '../components/layout.js';
import { EditJob } from '../editors/job-editor.js';
import { get, jobPath, list } from '../lib/api.js';
import { formatDuration, formatInstant, formatKey } from '../lib/format.js';
import { useLive } from '../lib/live.js';
import type { Tone } from '../lib/outcomes.js';
import { linkTo, runLink } from '../lib/place.js';
import { canChange } from '../lib/session.js';
import type { Explanation, Job, Key, Run } from '../lib/types.js';
import { JobTriggers } from './job-triggers.js';
import { RunHistory } from './runs.js';

type Reason = Explanation['reasons'][number];

/** Every other reason is one that holds the job back for now. */
const TONES: Partial<Record<Reason['code'], Tone>> = {
  'no-node': 'bad',
  'trigger-error': 'bad',
  running: 'busy',
  scheduled: 'good',
  calendar: 'quiet',
  'no-trigger': 'quiet',
  'more-triggers': 'quiet',
};

const ISO_INSTANT = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g;

function Reasons({ reasons }: { reasons: readonly Reason[] }): VNode {
  const readable = (time: string): string => (Number.isNaN(Date.parse(time)) ? time : formatInstant(time));
  return (
    <ul class="reasons padded">
      {reasons.map(({ code, message, runId }) => (
        <li key={message} class={TONES[code] ?? 'warn'}>
          <span>
            {message.replace(ISO_INSTANT, readable)} {runId !== undefined && <a href={runLink(runId)}>Open the run</a>}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Settings({ job }: { job: Job }): VNode {
  const { timeout, retry } = job;
  const facts = {
    Type: <a href={linkTo('jobs', { type: job.type })}>{job.type}</a>,
    Group: <a href={linkTo('jobs', { group: job.group })}>{job.group}</a>,
    Attempts: retry?.attempts ?? 1,
    Timeout: typeof timeout === 'number' ? formatDuration(timeout) : (timeout ?? 'None'),
    'Runs at once': job.concurrency ?? 'No limit',
    'After a crash': job.recover === false ? 'Only recorded' : 'Runs again',
    Durable: job.durable ? 'Yes' : 'No',
    'Declared by': job.owner,
  };
  return <Facts facts={facts} />;
}

function DataCard({ title, data }: { title: string; data: object }): VNode {
  return (
    <Card title={title}>
      <Code>{JSON.stringify(data, null, 2)}</Code>
    </Card>
  );
}

function Details({ job, explanation, runs }: { job: Job; explanation: Explanation; runs: readonly Run[] }): VNode {
  const heading = (
    <>
      <span>
        <KeyText of={job} />
      </span>
      <PauseBadge job={job} />
      <EditedBadge entries={[job]} />
    </>
  );
  const running = explanation.reasons.some(({ code }) => code === 'running');
  return (
    <>
      <PageHeader title={formatKey(job)} heading={heading} about={job.description}>
        {canChange.value && (
          <>
            <Button label="Edit job" icon={Pencil} onClick={() => (dialog.value = <EditJob job={job} />)} />
            <JobActions job={job} running={running} kind="plain" />
          </>
        )}
      </PageHeader>
      {[job, ...job.triggers].some(({ edited }) => edited) && (
        <Notice tone="busy">
          What is marked Edited differs from its declaration, and stays so until that declaration changes.
        </Notice>
      )}
      <div class="columns">
        <div class="stack">
          <Card title="Right now">
            <Reasons reasons={explanation.reasons} />
          </Card>
          <JobTriggers job={job} />
          <Card title="Duration">
            <DurationChart runs={runs} />
          </Card>
        </div>
        <div class="stack">
          <Card title="Settings">
            <Settings job={job} />
          </Card>
          <DataCard title="Data" data={job.data} />
          {Object.keys(job.savedData).length > 0 && <DataCard title="Saved data" data={job.savedData} />}
        </div>
      </div>
    </>
  );
}

export function JobPage({ job: key }: { job: Key }): VNode {
  const ofJob = { job: key.name, jobGroup: key.group };
  const live = useLive(() =>
    Promise.all([
      get<Job>(jobPath(key)),
      get<Explanation>(`${jobPath(key)}/explain`),
      list<Run>('runs', { ...ofJob, limit: 50 }),
    ]),
  );
  return (
    <>
      {live.fault?.status === 404 ? (
        <PageHeader
          title={formatKey(key)}
          about="There is no such job now. It may have been deleted, or have gone with its last trigger."
        />
      ) : (
        <Loaded live={live}>
          {([job, explanation, runs]) => <Details job={job} explanation={explanation} runs={runs} />}
        </Loaded>
      )}
      {(live.data ?? live.fault) && (
        <Card title="History" aside={<StatusFilter />}>
          <RunHistory filter={ofJob} />
        </Card>
      )}
    </>
  );
}
