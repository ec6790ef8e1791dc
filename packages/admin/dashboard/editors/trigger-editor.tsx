import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../components/dialog.js';
import { Field } from '../components/field.js';
import { send, triggerPath } from '../lib/api.js';
import { formatKey } from '../lib/format.js';
import type { Key, Trigger } from '../lib/types.js';
import { readText } from './form-values.js';
import { TriggerFields } from './trigger-fields.js';
import { BLANK_TRIGGER, readTrigger, toTriggerForm, triggerChanges } from './trigger-form.js';

export function NewTrigger({ job: { name: jobName, group } }: { job: Key }): VNode {
  const job = { name: jobName, group };
  const [name, setName] = useState('');
  const [form, setForm] = useState(BLANK_TRIGGER);
  async function submit(): Promise<string> {
    await send('POST', 'triggers', { job, name: readText(name), ...readTrigger(form) });
    return 'The trigger was added.';
  }
  return (
    <Dialog title={`New trigger for ${formatKey(job)}`} action="Add trigger" submit={submit} wide>
      <Field label="Name" path="name" value={name} onChange={setName} placeholder="Made up if left empty" />
      <TriggerFields form={form} setForm={setForm} />
    </Dialog>
  );
}

export function EditTrigger({ trigger }: { trigger: Trigger }): VNode {
  const [form, setForm] = useState(toTriggerForm(trigger));
  async function submit(): Promise<string> {
    await send('PATCH', triggerPath(trigger), triggerChanges(toTriggerForm(trigger), form));
    return 'The trigger was saved.';
  }
  return (
    <Dialog title={`Edit the trigger ${formatKey(trigger)}`} action="Save" submit={submit} wide>
      <TriggerFields form={form} setForm={setForm} />
    </Dialog>
  );
}
