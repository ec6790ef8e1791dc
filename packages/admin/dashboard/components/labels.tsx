import type { ComponentChildren, VNode } from 'preact';
import { formatInstant, formatRelative } from '../lib/format.js';
import { OUTCOMES, type Tone } from '../lib/outcomes.js';
import { jobLink } from '../lib/place.js';
import { now } from '../lib/session.js';
import type { Job, Key, RunStatus } from '../lib/types.js';

export function Badge({ tone, title, children }: { tone: Tone; title?: string; children: ComponentChildren }): VNode {
  return (
    <span class={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function StatusBadge({ status }: { status: RunStatus }): VNode {
  return <Badge tone={OUTCOMES[status].tone}>{OUTCOMES[status].label}</Badge>;
}

const PAUSES = { job: 'Paused', group: 'Group paused', all: 'All paused' };

export function PauseBadge({
  job: {
    pausedBy: [pause],
  },
}: {
  job: Job;
}): VNode | null {
  return pause ? <Badge tone="warn">{PAUSES[pause]}</Badge> : null;
}

export function EditedBadge({ entries }: { entries: readonly Pick<Job, 'owner' | 'edited'>[] }): VNode | null {
  const owner = entries.find((entry) => entry.edited)?.owner;
  if (owner === undefined) return null;
  return (
    <Badge tone="busy" title={`It differs from what “${owner}” declares, and stays so until that declaration changes.`}>
      Edited
    </Badge>
  );
}

export function KeyText({ of: { group, name } }: { of: Key }): VNode {
  return (
    <>
      {group !== 'DEFAULT' && (
        <span class="group">
          <bdi>{group}</bdi>/
        </span>
      )}
      <bdi>{name}</bdi>
    </>
  );
}

export function JobName({ job }: { job: Key }): VNode {
  return (
    <a class="name" href={jobLink(job)}>
      <KeyText of={job} />
    </a>
  );
}

export function Time({ at }: { at: string | null | undefined }): VNode {
  if (!at) return <span class="muted">–</span>;
  return (
    <time dateTime={at} title={formatInstant(at)}>
      {formatRelative(Date.parse(at), now.value)}
    </time>
  );
}
