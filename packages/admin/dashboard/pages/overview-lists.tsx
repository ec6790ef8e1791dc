import { CircleCheck, Coffee, Server } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { Badge, JobName, Time } from '../components/labels.js';
import { Empty } from '../components/layout.js';
import { Duration, RunAction } from '../components/runs.js';
import { idOf, plural } from '../lib/format.js';
import { OUTCOMES, remarkOn, type Tone } from '../lib/outcomes.js';
import { runLink } from '../lib/place.js';
import type { Node, Run, Trigger, UpcomingFire } from '../lib/types.js';

const MOST_ROWS = 5;

function Row({
  title,
  detail,
  children,
}: {
  title: ComponentChildren;
  detail: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <li>
      <div>
        {title}
        <div class="clipped muted">{detail}</div>
      </div>
      {children}
    </li>
  );
}

export function RunningList({ runs }: { runs: readonly Run[] }): VNode {
  if (runs.length === 0) return <Empty icon={Coffee} title="Nothing is running" />;
  return (
    <ul class="rows">
      {runs.slice(0, MOST_ROWS).map((run) => (
        <Row
          key={run.id}
          title={<JobName job={run.job} />}
          detail={
            <a href={runLink(run.id)}>
              #{run.id} on {run.node}
            </a>
          }
        >
          <Duration run={run} />
          <RunAction run={run} kind="bare" />
        </Row>
      ))}
    </ul>
  );
}

/** The latest failure of each job, so that one noisy job does not hide the others. */
export function FailureList({ runs }: { runs: readonly Run[] }): VNode {
  const latest = runs.filter((run, index) => runs.findIndex(({ job }) => idOf(job) === idOf(run.job)) === index);
  if (latest.length === 0) return <Empty icon={CircleCheck} title="No failures" />;
  return (
    <ul class="rows">
      {latest.slice(0, MOST_ROWS).map((run) => (
        <Row
          key={run.id}
          title={<JobName job={run.job} />}
          detail={
            <a class="fault" href={runLink(run.id)}>
              {remarkOn(run) || OUTCOMES[run.status].label}
            </a>
          }
        >
          <Time at={run.startedAt} />
        </Row>
      ))}
    </ul>
  );
}

export function StuckList({ late, broken }: { late: readonly UpcomingFire[]; broken: readonly Trigger[] }): VNode {
  return (
    <ul class="rows">
      {broken.slice(0, MOST_ROWS).map((trigger) => (
        <Row key={idOf(trigger)} title={<JobName job={trigger.job} />} detail={trigger.error}>
          <Badge tone="bad">Set aside</Badge>
        </Row>
      ))}
      {late.slice(0, MOST_ROWS).map(({ job, trigger, dueAt, attempt }) => (
        <Row
          key={`${idOf(trigger)}\t${dueAt}`}
          title={<JobName job={job} />}
          detail={
            <>
              {attempt > 1 ? `Attempt ${attempt} was` : 'It was'} due <Time at={dueAt} />. Its page says what it waits
              for.
            </>
          }
        >
          <Badge tone="warn">Late</Badge>
        </Row>
      ))}
    </ul>
  );
}

const NODE_STATES: Record<Node['state'], readonly [Tone, string]> = {
  started: ['good', 'Started'],
  standby: ['warn', 'Standby'],
  silent: ['bad', 'Silent'],
};

export function NodeList({ nodes }: { nodes: readonly Node[] }): VNode {
  if (nodes.length === 0) {
    return (
      <Empty icon={Server} title="No node is up">
        <p>Jobs wait until a scheduler is started on this store.</p>
      </Empty>
    );
  }
  return (
    <ul class="rows">
      {nodes.map(({ id, state, types, concurrency, startedAt, seenAt }) => (
        <Row
          key={`${id}\t${startedAt}`}
          title={<span class="name">{id}</span>}
          detail={
            <span title={types.join(', ')}>
              {plural(concurrency, 'slot')} · {plural(types.length, 'job type')} · seen <Time at={seenAt} />
            </span>
          }
        >
          <Badge tone={NODE_STATES[state][0]}>{NODE_STATES[state][1]}</Badge>
        </Row>
      ))}
    </ul>
  );
}
