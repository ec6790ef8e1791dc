import { CalendarClock, Pause } from 'lucide-preact';
import type { VNode } from 'preact';
import { countOf, OutcomeChart } from '../charts/outcome-chart.js';
import { Timeline } from '../charts/timeline.js';
import { Button } from '../components/button.js';
import { confirm } from '../components/dialog.js';
import { Card, Empty, Loaded, PageHeader } from '../components/layout.js';
import { list, send } from '../lib/api.js';
import { formatCount, plural } from '../lib/format.js';
import { SELDOM, useLive } from '../lib/live.js';
import { FAILURES, type Tone } from '../lib/outcomes.js';
import { linkTo, linkWith, place } from '../lib/place.js';
import { canChange, now, status } from '../lib/session.js';
import type { Node, Run, RunCount, Trigger, UpcomingFire } from '../lib/types.js';
import { FailureList, NodeList, RunningList, StuckList } from './overview-lists.js';

const MOST_COUNTED = 100;
const MOST_UPCOMING = 40;
/** A fire that is due for less than this is simply about to start. */
const LATE_AFTER = 5000;

const RANGES = [
  { name: '1h', words: 'hour', every: '2m', periods: 30 },
  { name: '24h', words: '24 hours', every: '1h', periods: 24 },
  { name: '7d', words: '7 days', every: '6h', periods: 28 },
] as const;

async function loadFailures(): Promise<Run[]> {
  const runs = await Promise.all(FAILURES.map((status) => list<Run>('runs', { status, limit: 20 })));
  return runs.flat().sort((a, b) => b.id - a.id);
}

async function loadLate(): Promise<UpcomingFire[]> {
  const due = await list<UpcomingFire>('late', { limit: MOST_COUNTED });
  return due.filter(({ dueAt }) => Date.parse(dueAt) < now.peek() - LATE_AFTER);
}

function askToPauseAll(): void {
  confirm({
    title: 'Pause everything?',
    consequence: 'No trigger fires, on any node, until you resume. Runs that have started go on.',
    action: 'Pause everything',
    danger: true,
    submit: () => send('POST', 'pause').then(() => 'Everything was paused.'),
  });
}

interface StatProps {
  label: string;
  count: number | undefined;
  /** The count stops here. */
  most?: number;
  /** Colours a count that is not 0. */
  tone: Tone;
  note: string;
  href?: string;
}

function Stat({ label, count, most = Infinity, tone, note, href }: StatProps): VNode {
  return (
    <a class={`card stat ${count ? tone : 'quiet'}`} href={href}>
      <span>{label}</span>
      <b>{count === undefined ? '–' : `${formatCount(count)}${count >= most ? '+' : ''}`}</b>
      <span class="muted">{note}</span>
    </a>
  );
}

export function Overview(): VNode {
  const range = RANGES.find(({ name }) => name === place.value.query.range) ?? RANGES[1];
  const { every, periods, words } = range;
  const counts = useLive(() => list<RunCount>('run-counts', { every, periods }), [range], 5000);
  const running = useLive(() => list<Run>('runs', { status: 'running', limit: MOST_COUNTED }));
  const upcoming = useLive(() => list<UpcomingFire>('upcoming', { limit: MOST_UPCOMING }));
  const nodes = useLive(() => list<Node>('nodes'));
  const failures = useLive(loadFailures);
  const late = useLive(loadLate).data;
  const broken = useLive(() => list<Trigger>('triggers', { state: 'error', limit: 5 }), [], SELDOM).data ?? [];
  const started = nodes.data?.filter((node) => node.state === 'started').length;
  const isPaused = Boolean(status.value?.pausedSince);

  const ranges = RANGES.map(({ name }) => (
    <a key={name} href={linkWith({ range: name })} aria-current={name === range.name}>
      {name}
    </a>
  ));
  return (
    <>
      <PageHeader title="Overview">
        {canChange.value && !isPaused && <Button label="Pause all" icon={Pause} onClick={askToPauseAll} />}
      </PageHeader>
      <div class="stats">
        <Stat
          label="Running"
          count={running.data?.length}
          most={MOST_COUNTED}
          tone="busy"
          note={started === undefined ? '' : `${plural(started, 'node')} started`}
          href={linkTo('runs', { status: 'running' })}
        />
        <Stat label="Late" count={late?.length} most={MOST_COUNTED} tone="warn" note="due and not started" />
        <Stat
          label="Failed"
          count={counts.data && countOf('bad', counts.data)}
          tone="bad"
          note={`in the last ${words}`}
          href={linkTo('runs', { status: 'failed' })}
        />
        <Stat
          label="Succeeded"
          count={counts.data && countOf('good', counts.data)}
          tone="good"
          note={`in the last ${words}`}
          href={linkTo('runs', { status: 'succeeded' })}
        />
      </div>
      <div class="columns">
        <div class="stack">
          <Card
            title="Runs by outcome"
            aside={
              <nav class="segments" aria-label="Range">
                {ranges}
              </nav>
            }
          >
            <Loaded live={counts}>{(data) => <OutcomeChart periods={data} byDay={range.name === '7d'} />}</Loaded>
          </Card>
          <Card
            title="Next 24 hours"
            aside={
              upcoming.data?.length === MOST_UPCOMING && <span class="muted">The first {MOST_UPCOMING} triggers</span>
            }
          >
            <Loaded live={upcoming}>
              {(fires) =>
                fires.length > 0 ? (
                  <Timeline fires={fires} />
                ) : (
                  <Empty
                    icon={CalendarClock}
                    title={isPaused ? 'Everything is paused' : 'Nothing fires in the next 24 hours'}
                  >
                    <a href={linkTo('jobs')}>Go to the jobs</a>
                  </Empty>
                )
              }
            </Loaded>
          </Card>
        </div>
        <div class="stack">
          {(Boolean(late?.length) || broken.length > 0) && (
            <Card title="Held up">
              <StuckList late={late ?? []} broken={broken} />
            </Card>
          )}
          <Card title="Running now">
            <Loaded live={running}>{(runs) => <RunningList runs={runs} />}</Loaded>
          </Card>
          <Card title="Latest failures">
            <Loaded live={failures}>{(runs) => <FailureList runs={runs} />}</Loaded>
          </Card>
          <Card title="Nodes">
            <Loaded live={nodes}>{(data) => <NodeList nodes={data} />}</Loaded>
          </Card>
        </div>
      </div>
    </>
  );
}
