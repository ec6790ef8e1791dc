import {
  context,
  diag,
  isSpanContextValid,
  type Link,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { formatKey } from '#values';
import type { Claim } from '../rules/claiming.js';
import { type Finish, statusOf } from '../rules/finishing.js';
import { userKey } from '../rules/pending-fire.js';
import { describeError } from '../rules/run-notes.js';

export const SCOPE = 'escapement';

const tracer = trace.getTracer(SCOPE);

function traceparentOf(span: Span | undefined): string | undefined {
  const ids = span?.spanContext();
  if (!ids || !isSpanContextValid(ids)) return undefined;
  return `00-${ids.traceId}-${ids.spanId}-${ids.traceFlags.toString(16).padStart(2, '0')}`;
}

function linksTo(traceparent: string | undefined): Link[] {
  const [, traceId = '', spanId = '', flags = ''] = String(traceparent).split('-');
  const ids = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
  return isSpanContextValid(ids) ? [{ context: ids }] : [];
}

export function currentTrace(): string | undefined {
  return traceparentOf(trace.getActiveSpan());
}

/** A run may come months after it was scheduled, so it starts a trace of its own and only links to that one. */
function startSpan({ run, trace: scheduledIn }: Claim): Span {
  return tracer.startSpan(`run ${run.type}`, {
    kind: SpanKind.CONSUMER,
    root: true,
    links: linksTo(scheduledIn),
    attributes: {
      'escapement.job.type': run.type,
      'escapement.job': formatKey(run.job),
      'escapement.trigger': formatKey(userKey(run.trigger)),
      'escapement.fire.id': run.fireId,
      'escapement.run.id': run.id,
      'escapement.run.attempt': run.attempt,
    },
  });
}

function endSpan(span: Span, { ending, error }: Finish): void {
  const status = statusOf(ending);
  span.setAttribute('escapement.run.status', status);
  if (status !== 'succeeded' && status !== 'skipped') {
    const { name, message, stack } = describeError(error);
    span.recordException({ name, message, stack });
    span.setStatus({ code: SpanStatusCode.ERROR, message });
  }
  span.end();
}

/** Samplers and span processors are the host's code. One that throws must not cost a run its record. */
function shielded<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    diag.error('Escapement could not trace a run.', error);
    return undefined;
  }
}

export async function inSpan(claim: Claim, execute: () => Promise<Finish>): Promise<Finish> {
  const span = shielded(() => startSpan(claim));
  if (!span) return execute();
  const finish = await context.with(trace.setSpan(context.active(), span), execute);
  shielded(() => endSpan(span, finish));
  if (finish.effects) finish.effects.trace = traceparentOf(span);
  return finish;
}
