import { CircleStop, Pause, Play, Trash2, Zap } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readJson } from '../editors/form-values.js';
import { jobPath, send } from '../lib/api.js';
import { formatKey } from '../lib/format.js';
import { jobLink, linkTo } from '../lib/place.js';
import type { Job } from '../lib/types.js';
import { Button } from './button.js';
import { confirm, Dialog, dialog } from './dialog.js';
import { Field } from './field.js';
import { perform } from './toasts.js';

function RunNow({ job }: { job: Job }): VNode {
  const [data, setData] = useState('');
  async function submit(): Promise<string> {
    await send('POST', `${jobPath(job)}/trigger`, { data: readJson(data, 'data') });
    return `${formatKey(job)} will run as soon as a node is free.`;
  }
  return (
    <Dialog title={`Run ${formatKey(job)} now?`} action="Run now" submit={submit}>
      <p>It runs once, and its schedule stays as it is.</p>
      <Field
        label="Data for this run"
        path="data"
        value={data}
        onChange={setData}
        rows={3}
        code
        placeholder="{ }"
        hint="Optional JSON, laid over the job’s own data."
      />
    </Dialog>
  );
}

function askToInterrupt(job: Job): void {
  confirm({
    title: `Interrupt ${formatKey(job)}?`,
    consequence: 'Its runs are told to stop, on every node, and are not retried.',
    action: 'Interrupt',
    danger: true,
    async submit() {
      const { interrupted } = await send<{ interrupted: boolean }>('POST', `${jobPath(job)}/interrupt`);
      return interrupted ? `${formatKey(job)} was told to stop.` : 'It had already ended.';
    },
  });
}

function askToDelete(job: Job): void {
  confirm({
    title: `Delete ${formatKey(job)}?`,
    consequence: 'Its triggers, saved data and waiting retries go with it, for good. Its history stays.',
    action: 'Delete',
    danger: true,
    async submit() {
      await send('DELETE', jobPath(job));
      if (location.hash.startsWith(jobLink(job))) location.hash = linkTo('jobs');
      return `${formatKey(job)} was deleted.`;
    },
  });
}

interface PauseProps {
  /** Of the job, trigger or group. */
  path: string;
  subject: string;
  paused: boolean;
  kind?: 'plain' | 'bare';
  /** Follows the verb. */
  noun?: string;
}

export function PauseButton({ path, subject, paused, kind, noun = '' }: PauseProps): VNode {
  const [label, verb, icon] = paused ? ['Resume', 'resume', Play] : ['Pause', 'pause', Pause];
  const toggle = (): Promise<void> => perform(send('POST', `${path}/${verb}`), `${subject} was ${verb}d.`);
  return <Button label={`${label} ${noun}`.trim()} icon={icon} kind={kind} subject={subject} onClick={toggle} />;
}

export function JobActions({ job, running, kind }: { job: Job; running: boolean; kind: 'plain' | 'bare' }): VNode {
  const shared = { kind, subject: formatKey(job) };
  return (
    <>
      {running && <Button {...shared} label="Interrupt" icon={CircleStop} onClick={() => askToInterrupt(job)} />}
      <Button {...shared} label="Run now" icon={Zap} onClick={() => (dialog.value = <RunNow job={job} />)} />
      <PauseButton {...shared} path={jobPath(job)} paused={job.paused} />
      <Button {...shared} label="Delete" icon={Trash2} onClick={() => askToDelete(job)} />
    </>
  );
}
