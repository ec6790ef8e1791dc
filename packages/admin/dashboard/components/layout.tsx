import { ChevronRight, CircleAlert, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Live } from '../lib/live.js';
import { linkWith, place } from '../lib/place.js';
import type { Tone } from '../lib/outcomes.js';

interface HeaderProps {
  /** Also the title of the tab. */
  title: string;
  heading?: ComponentChildren;
  about?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHeader({ title, heading, about, children }: HeaderProps): VNode {
  useEffect(() => void (document.title = `${title} · Escapement`), [title]);
  return (
    <header class="page-header">
      <div>
        <h1>{heading ?? title}</h1>
        {about && <p class="muted">{about}</p>}
      </div>
      <div class="actions">{children}</div>
    </header>
  );
}

export function Card({
  title,
  aside,
  children,
}: {
  title?: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card" aria-label={title}>
      {title && (
        <header>
          <h2>{title}</h2>
          {aside}
        </header>
      )}
      {children}
    </section>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <Icon size={22} aria-hidden="true" />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <CircleAlert size={16} aria-hidden="true" />
      {children}
    </div>
  );
}

/** Shows what has loaded. A server that is away is reported once, by the frame, and the last answer stays. */
export function Loaded<T>({
  live: { data, fault },
  children,
}: {
  live: Live<T>;
  children: (data: T) => ComponentChildren;
}): VNode {
  if (fault && (data === undefined || fault.status !== 0)) {
    return (
      <Empty icon={CircleAlert} title={fault.status === 404 ? 'Not found' : 'This could not be loaded'}>
        <p role="alert">{fault.message}</p>
      </Empty>
    );
  }
  return data === undefined ? <div class="loading" role="status" aria-label="Loading" /> : <>{children(data)}</>;
}

export function Table({ columns, children }: { columns: readonly string[]; children: ComponentChildren }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              <span class={column === 'Actions' ? 'unseen' : undefined}>{column}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** `name` is the cursor's name in the address. */
export function Pager({
  cursor,
  name = 'cursor',
  next = 'Next page',
}: {
  cursor: string | undefined;
  name?: string;
  next?: string;
}): VNode | null {
  const isFirst = place.value.query[name] === undefined;
  if (isFirst && cursor === undefined) return null;
  return (
    <nav class="pager" aria-label="Pages">
      {!isFirst && (
        <a class="button plain" href={linkWith({ [name]: undefined })}>
          First page
        </a>
      )}
      {cursor !== undefined && (
        <a class="button plain" href={linkWith({ [name]: cursor })}>
          {next} <ChevronRight size={15} aria-hidden="true" />
        </a>
      )}
    </nav>
  );
}

/** Facts without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined && value !== null && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Code({ children }: { children: string }): VNode {
  return <pre tabIndex={0}>{children}</pre>;
}
