import { Compass, Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from './components/button.js';
import { dialog } from './components/dialog.js';
import { Empty, Notice } from './components/layout.js';
import { Sidebar } from './components/sidebar.js';
import { perform, Toasts } from './components/toasts.js';
import { get, send } from './lib/api.js';
import { formatInstant } from './lib/format.js';
import { useLive } from './lib/live.js';
import { linkTo, place } from './lib/place.js';
import { canChange, noteStatus, status, token } from './lib/session.js';
import type { Status } from './lib/types.js';
import { Calendars } from './pages/calendars.js';
import { JobPage } from './pages/job.js';
import { Jobs } from './pages/jobs.js';
import { Overview } from './pages/overview.js';
import { RunPage } from './pages/run.js';
import { Runs } from './pages/runs.js';
import { SignIn } from './pages/sign-in.js';

function CurrentPage(): VNode {
  const [section, first, second] = place.value.segments;
  if (section === '') return <Overview />;
  if (section === 'jobs') return first && second ? <JobPage job={{ group: first, name: second }} /> : <Jobs />;
  if (section === 'runs') return first ? <RunPage id={first} /> : <Runs />;
  if (section === 'calendars') return <Calendars />;
  return (
    <Empty icon={Compass} title="There is no such page">
      <a href={linkTo('')}>Go to the overview</a>
    </Empty>
  );
}

function GlobalPause(): VNode | null {
  const since = status.value?.pausedSince;
  if (!since) return null;
  const resume = (): Promise<void> => perform(send('POST', 'resume'), 'Everything was resumed.');
  return (
    <Notice tone="warn">
      <span>Everything has been paused since {formatInstant(since)}.</span>
      {canChange.value && <Button label="Resume all" icon={Play} onClick={resume} />}
    </Notice>
  );
}

addEventListener('keydown', (event) => {
  const search = document.querySelector<HTMLElement>('input[type=search]');
  if (event.key !== '/' || !search || (event.target as Element).closest('input, textarea, select, dialog')) return;
  event.preventDefault();
  search.focus();
});

export function App(): VNode | null {
  const { fault } = useLive(() => get<Status>('status').then(noteStatus), [token.value]);
  const { path } = place.value;
  const main = useRef<HTMLElement>(null);
  // As after loading a page, the keyboard starts from the top of what is new.
  useEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  if (fault?.status === 401 || fault?.status === 403) return <SignIn fault={fault} />;
  if (!fault && !status.value) return null;
  return (
    <div class="frame">
      <Sidebar connected={!fault} />
      <main ref={main} tabIndex={-1}>
        {fault && <Notice tone="bad">{fault.message} What you see may be out of date. Trying again…</Notice>}
        <GlobalPause />
        <CurrentPage key={path} />
      </main>
      {dialog.value}
      <Toasts />
    </div>
  );
}
