import { CircleStop, RotateCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { send } from '../lib/api.js';
import { durationOf, formatDuration, formatInstant, formatKey } from '../lib/format.js';
import { OUTCOMES, remarkOn } from '../lib/outcomes.js';
import { runLink } from '../lib/place.js';
import { canChange, now } from '../lib/session.js';
import type { ListedJob, Run } from '../lib/types.js';
import { Button } from './button.js';
import { confirm } from './dialog.js';
import { JobName, StatusBadge, Time } from './labels.js';
import { Table } from './layout.js';

function askToRetry(run: Run): void {
  confirm({
    title: `Retry run ${run.id}?`,
    consequence: `${formatKey(run.job)} runs again now, with the same fire id and data.`,
    action: 'Retry',
    async submit() {
      await send('POST', `runs/${run.id}/retry`);
      return `${formatKey(run.job)} will run again as soon as a node is free.`;
    },
  });
}

function askToInterrupt(run: Run): void {
  confirm({
    title: `Interrupt run ${run.id}?`,
    consequence: `This run of ${formatKey(run.job)} is told to stop, and is not retried.`,
    action: 'Interrupt',
    danger: true,
    async submit() {
      const { interrupted } = await send<{ interrupted: boolean }>('POST', `runs/${run.id}/interrupt`);
      return interrupted ? `Run ${run.id} was told to stop.` : 'It had already ended.';
    },
  });
}

export function RunAction({ run, kind }: { run: Run; kind: 'plain' | 'bare' }): VNode | null {
  if (!canChange.value) return null;
  const shared = { kind, subject: `run ${run.id}` };
  if (run.status === 'running')
    return <Button {...shared} label="Interrupt" icon={CircleStop} onClick={() => askToInterrupt(run)} />;
  return run.retryable ? <Button {...shared} label="Retry" icon={RotateCw} onClick={() => askToRetry(run)} /> : null;
}

export function Duration({ run }: { run: Run }): VNode {
  const duration = durationOf(run, run.finishedAt === null ? now.value : 0);
  return <span class="figure">{duration === undefined ? '–' : formatDuration(duration)}</span>;
}

/** Takes the runs newest first, and shows them oldest first. */
export function OutcomeStrip({ runs }: Pick<ListedJob, 'runs'>): VNode {
  if (runs.length === 0) return <span class="muted">No runs yet</span>;
  const labels = runs.map((run) => OUTCOMES[run.status].label);
  return (
    <span class="strip" role="img" aria-label={`Newest first: ${labels.join(', ')}`}>
      {runs.toReversed().map(({ id, status, startedAt }) => (
        <a
          key={id}
          class={OUTCOMES[status].tone}
          href={runLink(id)}
          tabIndex={-1}
          title={`${OUTCOMES[status].label}, ${formatInstant(startedAt)}`}
        />
      ))}
    </span>
  );
}

export function RunTable({ runs, withJob }: { runs: readonly Run[]; withJob?: boolean }): VNode {
  return (
    <Table columns={['Run', ...(withJob ? ['Job'] : []), 'Outcome', 'Started', 'Took', 'Details', 'Actions']}>
      {runs.map((run) => (
        <tr key={run.id}>
          <td class="tight">
            <a class="figure" href={runLink(run.id)}>
              #{run.id}
            </a>
          </td>
          {withJob && (
            <td class="subject">
              <JobName job={run.job} />
            </td>
          )}
          <td class="tight">
            <StatusBadge status={run.status} />
            {run.attempt > 1 && <span class="muted"> attempt {run.attempt}</span>}
          </td>
          <td class="tight">
            <Time at={run.startedAt} />
          </td>
          <td class="tight">
            <Duration run={run} />
          </td>
          <td class="remark">
            {remarkOn(run) && (
              <a class="clipped muted" href={runLink(run.id)}>
                {remarkOn(run)}
              </a>
            )}
          </td>
          <td class="row-actions">
            <RunAction run={run} kind="bare" />
          </td>
        </tr>
      ))}
    </Table>
  );
}
