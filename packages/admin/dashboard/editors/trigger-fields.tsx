import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { binder, Field, Warning } from '../components/field.js';
import { Time } from '../components/labels.js';
import { list, send, toFault } from '../lib/api.js';
import { formatInstant } from '../lib/format.js';
import { type Live, SELDOM, useLive, useSettled } from '../lib/live.js';
import { status } from '../lib/session.js';
import type { Calendar, Preview } from '../lib/types.js';
import { readTiming, type TriggerForm } from './trigger-form.js';

const KINDS = { cron: 'By cron', every: 'At an interval', fixedDelay: 'After each run ends', at: 'Once' };
const DIALECTS = { '': 'By the number of fields', quartz: 'Quartz', spring: 'Spring', unix: 'Unix' };
const OVERLAPS = { '': 'Wait for it', skip: 'Skip this time', allow: 'Run alongside it' };
const EXCLUSIONS = { '': 'Drop the fire', previous: 'Move to the day before', next: 'Move to the day after' };
const MISFIRES = {
  '': 'Run once, then on schedule',
  skip: 'Wait for the next time',
  'fire-all': 'Run every one',
  'restart-keep-count': 'Start over, with all that is owed',
  'restart-drop-missed': 'Start over, without them',
};
const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];
const INSTANT = 'YYYY-MM-DD HH:MM';

interface FormProps {
  form: TriggerForm;
  setForm: (form: TriggerForm) => void;
}

function usePreview(form: TriggerForm): Live<Preview> {
  const isBlank = !form[form.kind as keyof TriggerForm]?.trim();
  const request = useSettled(isBlank ? undefined : JSON.stringify(readTiming(form)));
  const [preview, setPreview] = useState<Live<Preview>>({});
  useEffect(() => {
    let wanted = true;
    const show = (next: Live<Preview>): void => {
      if (wanted) setPreview(next);
    };
    if (request === undefined) show({});
    else {
      send<Preview>('POST', 'preview', JSON.parse(request) as object).then(
        (data) => show({ data }),
        (error: unknown) => show({ fault: toFault(error) }),
      );
    }
    return () => void (wanted = false);
  }, [request]);
  return preview;
}

function PreviewPanel({ preview: { data, fault } }: { preview: Live<Preview> }): VNode {
  return (
    <section class="preview wide" aria-label="Next fire times">
      <p class={data ? 'name' : 'muted'} aria-live="polite">
        {data?.description ??
          (fault
            ? `No times to show: ${fault.field ? `mend the field ${fault.field}.` : fault.message}`
            : 'The next fire times show here as you type.')}
      </p>
      {data?.times.length === 0 && <p class="fault">It has no time left in the future.</p>}
      <ol>
        {data?.times.map((time) => (
          <li key={time}>
            <span class="figure">{formatInstant(time, data.zone)}</span> <Time at={time} />
          </li>
        ))}
      </ol>
    </section>
  );
}

function ScheduleFields({ form, setForm }: FormProps): VNode {
  const bind = binder(form, setForm);
  switch (form.kind) {
    case 'at':
      return <Field {...bind('at')} label="Time" placeholder={INSTANT} code wide />;
    case 'fixedDelay':
      return <Field {...bind('fixedDelay')} label="Delay" placeholder="30s" code wide />;
    case 'every':
      return (
        <>
          <Field {...bind('every')} label="Interval" placeholder="15m, 2 hours, 1 month" code wide />
          <Field {...bind('between')} label="Only between" placeholder="09:00-17:00" />
          <Field {...bind('on')} label="Only on" placeholder="MON, WED, FRI" />
        </>
      );
    default:
      return (
        <Field
          {...bind('cron')}
          label="Cron expression"
          placeholder="0 9 * * MON-FRI"
          hint="Five fields as in crontab, or six or seven as in Quartz."
          code
          wide
        />
      );
  }
}

/** `ofNewJob` leaves out the fields that the job has too, and lets it do without a trigger. */
export function TriggerFields({ form, setForm, ofNewJob }: FormProps & { ofNewJob?: boolean }): VNode {
  const bind = binder(form, setForm);
  const preview = usePreview(form);
  const calendars = useLive(() => list<Calendar>('calendars'), [], SELDOM).data ?? [];
  const names = [form.calendar, ...calendars.map(({ name }) => name)].filter(Boolean);
  const kinds = ofNewJob ? { ...KINDS, none: 'Only by hand' } : KINDS;
  const isScheduled = form.kind !== 'none';
  return (
    <Warning.Provider value={preview.fault}>
      <div class="fields">
        <Field {...bind('kind')} label="Fires" choices={kinds} />
        {isScheduled && (
          <>
            <Field {...bind('zone')} label="Time zone" placeholder={status.value?.zone} suggestions={ZONES} />
            <ScheduleFields form={form} setForm={setForm} />
            <PreviewPanel preview={preview} />
          </>
        )}
      </div>
      {isScheduled && (
        <details>
          <summary>Calendar, limits and misfires</summary>
          <div class="fields">
            <Field
              {...bind('calendar')}
              label="Calendar"
              choices={{ '': 'None', ...Object.fromEntries(names.map((name) => [name, name])) }}
            />
            {form.calendar && <Field {...bind('onExcluded')} label="On an excluded day" choices={EXCLUSIONS} />}
            {form.kind === 'cron' && <Field {...bind('dialect')} label="Dialect" choices={DIALECTS} />}
            {(form.kind === 'every' || form.kind === 'fixedDelay') && (
              <Field {...bind('times')} label="Times in all" placeholder="No limit" />
            )}
            {form.kind !== 'at' && <Field {...bind('startAt')} label="Start" placeholder={INSTANT} />}
            <Field {...bind('endAt')} label="End" placeholder={INSTANT} />
            <Field {...bind('misfire')} label="When times were missed" choices={MISFIRES} />
            <Field {...bind('misfireThreshold')} label="Missed after" placeholder="60s" />
            <Field {...bind('overlap')} label="When the last run is unfinished" choices={OVERLAPS} />
            <Field {...bind('priority')} label="Priority, 1 to 10" placeholder="5" />
            <Field {...bind('jitter')} label="Jitter" placeholder="None" />
            {!ofNewJob && <Field {...bind('description')} label="Description" wide />}
            {!ofNewJob && (
              <Field
                {...bind('data')}
                label="Data"
                rows={3}
                placeholder="{ }"
                hint="JSON, laid over the job’s data."
                code
                wide
              />
            )}
          </div>
        </details>
      )}
    </Warning.Provider>
  );
}
