import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../components/dialog.js';
import { binder, Field } from '../components/field.js';
import { send } from '../lib/api.js';
import type { Calendar } from '../lib/types.js';
import { readJson, readText } from './form-values.js';

const RULES =
  'A JSON list of rules. Each has one of dates, daysOfWeek, daysOfMonth, daysOfYear, between, outside and cron.';

/** Without a calendar, it adds one. */
export function CalendarEditor({ calendar }: { calendar?: Calendar }): VNode {
  const rules = calendar?.exclude ?? [{ daysOfWeek: ['SAT', 'SUN'] }];
  const [form, setForm] = useState({
    name: '',
    zone: calendar?.zone ?? '',
    exclude: `[\n${rules.map((rule) => `  ${JSON.stringify(rule)}`).join(',\n')}\n]`,
  });
  const bind = binder(form, setForm);

  async function submit(): Promise<string> {
    const name = calendar?.name ?? form.name.trim();
    const body = { name, zone: readText(form.zone), exclude: readJson(form.exclude, 'exclude') };
    await send('POST', `calendars?ifExists=${calendar ? 'replace' : 'error'}`, body);
    return `The calendar ${name} was saved.`;
  }
  return (
    <Dialog title={calendar ? `Edit the calendar ${calendar.name}` : 'New calendar'} action="Save" submit={submit} wide>
      <div class="fields">
        {!calendar && <Field {...bind('name')} label="Name" />}
        <Field {...bind('zone')} label="Time zone" placeholder="Each trigger’s own" />
        <Field {...bind('exclude')} label="Excludes" rows={10} hint={RULES} code wide />
      </div>
    </Dialog>
  );
}
