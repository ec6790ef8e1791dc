import { CalendarClock, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../components/button.js';
import { confirm, dialog } from '../components/dialog.js';
import { PauseButton } from '../components/job-actions.js';
import { Badge, EditedBadge, Time } from '../components/labels.js';
import { Card, Empty, Loaded, Pager, Table } from '../components/layout.js';
import { EditTrigger, NewTrigger } from '../editors/trigger-editor.js';
import { get, send, triggerPath } from '../lib/api.js';
import { formatKey, idOf } from '../lib/format.js';
import { useLive } from '../lib/live.js';
import { linkTo, place } from '../lib/place.js';
import { canChange } from '../lib/session.js';
import type { Job, Page, Trigger } from '../lib/types.js';

function askToDelete(trigger: Trigger, job: Job): void {
  const takesJob = !job.durable && job.triggers.length === 1;
  confirm({
    title: `Delete the trigger ${formatKey(trigger)}?`,
    consequence: takesJob
      ? 'It is the last trigger of a job that is not durable, so the job is deleted too. To keep the job, pause the trigger.'
      : 'Its waiting retries go with it, for good.',
    action: 'Delete',
    danger: true,
    async submit() {
      await send('DELETE', triggerPath(trigger));
      if (takesJob) location.hash = linkTo('jobs');
      return `The trigger ${formatKey(trigger)} was deleted.`;
    },
  });
}

function TriggerRow({ trigger, job }: { trigger: Trigger; job: Job }): VNode {
  const { state, error, calendar, data } = trigger;
  const shared = { kind: 'bare', subject: `trigger ${formatKey(trigger)}` } as const;
  return (
    <tr>
      <td class="lead">
        <div class="titled">
          <span class="name">{trigger.schedule}</span>
          {state === 'paused' && <Badge tone="warn">Paused</Badge>}
          {state === 'error' && <Badge tone="bad">Set aside</Badge>}
          <EditedBadge entries={[trigger]} />
        </div>
        <div class="muted details">
          <bdi>{trigger.name}</bdi>
          {trigger.cron !== undefined && <code>{trigger.cron}</code>}
          {calendar !== undefined && <a href={linkTo('calendars')}>calendar {calendar}</a>}
          {Object.keys(data).length > 0 && <code class="clipped">{JSON.stringify(data)}</code>}
          {trigger.description}
        </div>
        {error !== undefined && <p class="fault">{error}</p>}
      </td>
      <td class="tight">
        <Time at={trigger.previousFireAt} />
      </td>
      <td class="tight">
        <Time at={trigger.nextFireAt} />
      </td>
      <td class="row-actions">
        {canChange.value && (
          <>
            <Button
              {...shared}
              label="Edit"
              icon={Pencil}
              onClick={() => (dialog.value = <EditTrigger trigger={trigger} />)}
            />
            <PauseButton {...shared} path={triggerPath(trigger)} paused={trigger.paused || state === 'error'} />
            <Button {...shared} label="Delete" icon={Trash2} onClick={() => askToDelete(trigger, job)} />
          </>
        )}
      </td>
    </tr>
  );
}

export function JobTriggers({ job }: { job: Job }): VNode {
  const cursor = place.value.query.triggers;
  const triggers = useLive(
    () => get<Page<Trigger>>('triggers', { job: job.name, jobGroup: job.group, limit: 10, cursor }),
    [cursor],
  );
  const add = <Button label="Add trigger" icon={Plus} onClick={() => (dialog.value = <NewTrigger job={job} />)} />;
  return (
    <Card title="Triggers" aside={canChange.value && add}>
      <Loaded live={triggers}>
        {(page) => (
          <>
            {page.items.length === 0 ? (
              <Empty icon={CalendarClock} title="No trigger">
                <p>It runs only when it is started by hand.</p>
              </Empty>
            ) : (
              <Table columns={['Schedule', 'Last fire', 'Next fire', 'Actions']}>
                {page.items.map((trigger) => (
                  <TriggerRow key={idOf(trigger)} trigger={trigger} job={job} />
                ))}
              </Table>
            )}
            <Pager name="triggers" cursor={page.cursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
