import { CalendarOff, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../components/button.js';
import { confirm, dialog } from '../components/dialog.js';
import { Card, Empty, Loaded, PageHeader, Pager, Table } from '../components/layout.js';
import { CalendarEditor } from '../editors/calendar-editor.js';
import { calendarPath, get, send } from '../lib/api.js';
import { SELDOM, useLive } from '../lib/live.js';
import { place } from '../lib/place.js';
import { canChange } from '../lib/session.js';
import type { Calendar, Page } from '../lib/types.js';

const MOST_VALUES = 12;

function describeRule({
  dates,
  daysOfWeek,
  daysOfMonth,
  daysOfYear,
  between,
  outside,
  cron,
}: Calendar['exclude'][number]): string {
  if (between) return `From ${between[0]} to ${between[1]}`;
  if (outside) return `Before ${outside[0]} and after ${outside[1]}`;
  if (cron !== undefined) return `Times that match ${cron}`;
  const values = dates ?? daysOfWeek ?? daysOfMonth ?? daysOfYear ?? [];
  const more = values.length > MOST_VALUES ? ` and ${values.length - MOST_VALUES} more` : '';
  const period = daysOfWeek ? 'Each week: ' : daysOfMonth ? 'Each month: ' : daysOfYear ? 'Each year: ' : '';
  return `${period}${values.slice(0, MOST_VALUES).join(', ')}${more}`;
}

function askToDelete(name: string): void {
  confirm({
    title: `Delete the calendar ${name}?`,
    consequence: 'Its rules go for good. A calendar that a trigger uses cannot be deleted.',
    action: 'Delete',
    danger: true,
    submit: () => send('DELETE', calendarPath(name)).then(() => `The calendar ${name} was deleted.`),
  });
}

function CalendarRow({ calendar }: { calendar: Calendar }): VNode {
  const shared = { kind: 'bare', subject: calendar.name } as const;
  return (
    <tr>
      <td class="lead name">{calendar.name}</td>
      <td class="lead">
        {calendar.exclude.map((rule, index) => (
          <div key={index}>
            {describeRule(rule)} {rule.zone !== undefined && <span class="muted">({rule.zone})</span>}
          </div>
        ))}
      </td>
      <td class="tight">{calendar.zone ?? <span class="muted">Each trigger’s own</span>}</td>
      <td class="row-actions">
        {canChange.value && (
          <>
            <Button
              {...shared}
              label="Edit"
              icon={Pencil}
              onClick={() => (dialog.value = <CalendarEditor calendar={calendar} />)}
            />
            <Button {...shared} label="Delete" icon={Trash2} onClick={() => askToDelete(calendar.name)} />
          </>
        )}
      </td>
    </tr>
  );
}

export function Calendars(): VNode {
  const { cursor } = place.value.query;
  const calendars = useLive(() => get<Page<Calendar>>('calendars', { cursor }), [cursor], SELDOM);
  return (
    <>
      <PageHeader title="Calendars">
        {canChange.value && (
          <Button label="New calendar" kind="primary" icon={Plus} onClick={() => (dialog.value = <CalendarEditor />)} />
        )}
      </PageHeader>
      <Card>
        <Loaded live={calendars}>
          {(page) => (
            <>
              {page.items.length === 0 ? (
                <Empty icon={CalendarOff} title="No calendars yet">
                  <p>A calendar holds the days and hours on which its triggers must not fire, such as holidays.</p>
                </Empty>
              ) : (
                <Table columns={['Calendar', 'Excludes', 'Zone', 'Actions']}>
                  {page.items.map((calendar) => (
                    <CalendarRow key={calendar.name} calendar={calendar} />
                  ))}
                </Table>
              )}
              <Pager cursor={page.cursor} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
