import type { VNode } from 'preact';
import { JobName, StatusBadge } from '../components/labels.js';
import { Card, Code, Facts, Loaded, PageHeader } from '../components/layout.js';
import { Duration, RunAction } from '../components/runs.js';
import { get } from '../lib/api.js';
import { formatDuration, formatInstant, formatKey } from '../lib/format.js';
import { useLive } from '../lib/live.js';
import { remarkOn } from '../lib/outcomes.js';
import type { Run, RunError } from '../lib/types.js';

function ErrorChain({ error, isCause }: { error: RunError; isCause?: boolean }): VNode {
  return (
    <>
      <p class="error-message">
        {isCause && <span class="muted">Caused by </span>}
        <b>{error.name}</b> {error.code !== undefined && <code>{error.code}</code>} {error.message}
      </p>
      {error.stack !== undefined && <Code>{error.stack}</Code>}
      {error.cause && <ErrorChain error={error.cause} isCause />}
    </>
  );
}

function Outcome({ run }: { run: Run }): VNode {
  if (run.error) {
    return (
      <Card title="Error">
        <ErrorChain error={run.error} />
      </Card>
    );
  }
  const until = run.missedUntil && `, from ${formatInstant(run.scheduledAt)} to ${formatInstant(run.missedUntil)}`;
  const remark = remarkOn(run) && `${remarkOn(run)}${until ?? ''}.`;
  const silence = run.status === 'running' ? 'It is still running.' : 'The job returned nothing.';
  return (
    <Card title="Result">
      {(remark || run.result === undefined) && <p class="padded muted">{remark || silence}</p>}
      {run.result !== undefined && <Code>{JSON.stringify(run.result, null, 2)}</Code>}
    </Card>
  );
}

function Details({ run }: { run: Run }): VNode {
  const facts = {
    Type: run.type,
    Trigger: run.trigger.group === 'MANUAL' ? 'Started by hand' : formatKey(run.trigger),
    Node: run.node,
    Attempt: run.attempt,
    Scheduled: formatInstant(run.scheduledAt),
    Started: formatInstant(run.startedAt),
    Waited: formatDuration(Date.parse(run.startedAt) - Date.parse(run.scheduledAt)),
    Took: <Duration run={run} />,
    'Next attempt': run.retryAt && formatInstant(run.retryAt),
    'Fire id': <code>{run.fireId}</code>,
  };
  const heading = (
    <>
      Run #{run.id} <StatusBadge status={run.status} />
    </>
  );
  return (
    <>
      <PageHeader title={`Run #${run.id}`} heading={heading} about={<JobName job={run.job} />}>
        <RunAction run={run} kind="plain" />
      </PageHeader>
      <div class="columns">
        <Outcome run={run} />
        <Card title="Details">
          <Facts facts={facts} />
        </Card>
      </div>
    </>
  );
}

export function RunPage({ id }: { id: string }): VNode {
  const live = useLive(() => get<Run>(`runs/${encodeURIComponent(id)}`));
  return <Loaded live={live}>{(run) => <Details run={run} />}</Loaded>;
}
