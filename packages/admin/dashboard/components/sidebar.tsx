import { effect } from '@preact/signals';
import { CalendarOff, History, LayoutDashboard, ListChecks, LogOut, SunMoon, Timer } from 'lucide-preact';
import type { VNode } from 'preact';
import { linkTo, place } from '../lib/place.js';
import { status, theme, token } from '../lib/session.js';
import { Button } from './button.js';
import { Badge } from './labels.js';

const SECTIONS = [
  ['', 'Overview', LayoutDashboard],
  ['jobs', 'Jobs', ListChecks],
  ['runs', 'Runs', History],
  ['calendars', 'Calendars', CalendarOff],
] as const;

effect(() => void (document.documentElement.style.colorScheme = theme.value ?? ''));

/** Switching twice goes back to following the system. */
function switchTheme(): void {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  theme.value = theme.value === opposite ? null : opposite;
}

export function Sidebar({ connected }: { connected: boolean }): VNode {
  return (
    <aside class="sidebar">
      <a class="brand" href={linkTo('')}>
        <Timer size={18} aria-hidden="true" /> Escapement
      </a>
      <nav aria-label="Sections">
        {SECTIONS.map(([path, label, Icon]) => (
          <a key={path} href={linkTo(path)} aria-current={place.value.segments[0] === path ? 'page' : undefined}>
            <Icon size={16} aria-hidden="true" /> {label}
          </a>
        ))}
      </nav>
      <footer>
        <span>
          <Badge tone={connected ? 'good' : 'bad'}>{connected ? 'Live' : 'Offline'}</Badge>{' '}
          {status.value?.readOnly && <Badge tone="quiet">Read-only</Badge>}
        </span>
        <Button kind="bare" label="Switch between light and dark" icon={SunMoon} onClick={switchTheme} />
        {token.value !== null && (
          <Button kind="bare" label="Sign out" icon={LogOut} onClick={() => (token.value = null)} />
        )}
      </footer>
    </aside>
  );
}
