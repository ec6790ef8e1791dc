import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../components/dialog.js';
import { binder, Field } from '../components/field.js';
import { useGroups, useJobTypes } from '../components/filters.js';
import { jobPath, send } from '../lib/api.js';
import { formatKey } from '../lib/format.js';
import { jobLink, place } from '../lib/place.js';
import type { Job, Stored } from '../lib/types.js';
import { changesBetween, readText } from './form-values.js';
import { BLANK_JOB, type JobForm, readJob, toJobForm } from './job-form.js';
import { TriggerFields } from './trigger-fields.js';
import { BLANK_TRIGGER, readTrigger } from './trigger-form.js';

interface FormProps {
  form: JobForm;
  setForm: (form: JobForm) => void;
}

const DURABILITY = { yes: 'Keep the job', no: 'Delete the job' };
const RECOVERY = { '': 'Run it again', no: 'Only record it' };

function Basics({ form, setForm }: FormProps): VNode {
  const bind = binder(form, setForm);
  const types = useJobTypes().data?.map(({ name }) => name);
  const hint = types?.length === 0 ? 'No node is up, so the type cannot be checked.' : undefined;
  return (
    <>
      <Field {...bind('type')} label="Type" suggestions={types} placeholder="One of the nodes’ job types" hint={hint} />
      <Field {...bind('description')} label="Description" />
      <Field
        {...bind('data')}
        label="Data"
        rows={Math.min(10, Math.max(2, form.data.split('\n').length))}
        placeholder="{ }"
        code
        wide
      />
    </>
  );
}

function RunSettings({ form, setForm }: FormProps): VNode {
  const bind = binder(form, setForm);
  return (
    <div class="fields">
      <Field {...bind('timeout')} label="Timeout" placeholder="None" />
      <Field {...bind('concurrency')} label="Most runs at once" placeholder="No limit" />
      <Field {...bind('retry.attempts')} label="Attempts" placeholder="1" />
      <Field {...bind('retry.backoff.initial')} label="Wait before the first retry" placeholder="1s" />
      <Field {...bind('retry.backoff.factor')} label="Each wait grows by a factor of" placeholder="2" />
      <Field {...bind('retry.backoff.max')} label="Longest wait" placeholder="1h" />
      <Field {...bind('durable')} label="When no trigger is left" choices={DURABILITY} />
      <Field {...bind('recover')} label="When its node dies in a run" choices={RECOVERY} />
    </div>
  );
}

export function NewJob(): VNode {
  const [key, setKey] = useState({ name: '', group: place.value.query.group ?? '' });
  // A job that an operator adds should not vanish with its last trigger, unless they say so.
  const [form, setForm] = useState({ ...BLANK_JOB, durable: 'yes' });
  const [trigger, setTrigger] = useState(BLANK_TRIGGER);
  const groups = useGroups().data?.map(({ name }) => name);
  const bind = binder(key, setKey);

  async function submit(): Promise<string> {
    const triggers = trigger.kind === 'none' ? [] : [readTrigger(trigger)];
    const { job } = await send<Stored>('POST', 'jobs', {
      name: key.name.trim(),
      group: readText(key.group),
      ...readJob(form),
      triggers,
    });
    location.hash = jobLink(job);
    return `${formatKey(job)} was added.`;
  }
  return (
    <Dialog title="New job" action="Add job" submit={submit} wide>
      <div class="fields">
        <Field {...bind('name')} label="Name" />
        <Field {...bind('group')} label="Group" placeholder="DEFAULT" suggestions={groups} />
        <Basics form={form} setForm={setForm} />
      </div>
      <TriggerFields form={trigger} setForm={setTrigger} ofNewJob />
      <details>
        <summary>Timeout, retries and concurrency</summary>
        <RunSettings form={form} setForm={setForm} />
      </details>
    </Dialog>
  );
}

export function EditJob({ job }: { job: Job }): VNode {
  const [form, setForm] = useState(toJobForm(job));
  async function submit(): Promise<string> {
    await send('PATCH', jobPath(job), changesBetween(readJob(toJobForm(job)), readJob(form)));
    return `${formatKey(job)} was saved.`;
  }
  return (
    <Dialog title={`Edit ${formatKey(job)}`} action="Save" submit={submit} wide>
      <div class="fields">
        <Basics form={form} setForm={setForm} />
      </div>
      <RunSettings form={form} setForm={setForm} />
    </Dialog>
  );
}
