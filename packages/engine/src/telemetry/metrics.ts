import { type BatchObservableCallback, metrics } from '@opentelemetry/api';
import { SECOND } from '#values';
import type { Cancel } from '../clock.js';
import type { Events } from '../events/events.js';
import type { Run } from '../reads/run-view.js';
import { findLate } from '../reads/upcoming.js';
import type { Snapshot } from '../rules/snapshot.js';
import type { Procedure } from '../store/procedure.js';
import { SCOPE } from './spans.js';

/** Counting takes a read of each, so a longer backlog shows in its age instead. */
const LONGEST_COUNTED_BACKLOG = 5000;
const IN_SECONDS = {
  unit: 's',
  advice: { explicitBucketBoundaries: [0.001, 0.005, 0.025, 0.1, 0.5, 1, 5, 30, 120, 600, 3600] },
};

const secondsBetween = (from: Date, until: Date): number => Math.max(0, until.getTime() - from.getTime()) / SECOND;

/** Metrics go by job type, never by key, since there can be millions of keys. */
export function recordMetrics(
  events: Events,
  read: <T>(steps: (snapshot: Snapshot) => Procedure<T>) => Promise<T>,
): Cancel {
  const meter = metrics.getMeter(SCOPE);
  const runs = meter.createCounter('escapement.runs', { description: 'Runs that have ended.', unit: '{run}' });
  const misses = meter.createCounter('escapement.misses', {
    description: 'Times dropped by misfires.',
    unit: '{fire}',
  });
  const duration = meter.createHistogram('escapement.run.duration', {
    description: 'How long runs took.',
    ...IN_SECONDS,
  });
  const lateness = meter.createHistogram('escapement.run.lateness', {
    description: 'How late fires started.',
    ...IN_SECONDS,
  });
  const backlog = meter.createObservableGauge('escapement.backlog', {
    description: 'Fires that are due and have not started.',
    unit: '{fire}',
  });
  const backlogAge = meter.createObservableGauge('escapement.backlog.age', {
    description: 'How long the oldest of them has waited.',
    unit: 's',
  });

  const typeOf = (run: Run): Record<string, string> => ({ 'escapement.job.type': run.type });
  const ended = ({ run }: { run: Run }): void => {
    const attributes = { ...typeOf(run), 'escapement.run.status': run.status };
    runs.add(1, attributes);
    // The others record when something was found out, not how long a job worked.
    if (run.finishedAt && run.status !== 'crashed' && run.status !== 'skipped') {
      duration.record(secondsBetween(run.startedAt, run.finishedAt), attributes);
    }
  };
  const observe: BatchObservableCallback = async (observer) => {
    const { late, now } = await read(function* (snapshot) {
      return { late: yield* findLate(snapshot, LONGEST_COUNTED_BACKLOG), now: snapshot.now };
    });
    observer.observe(backlog, late.length);
    observer.observe(backlogAge, (now - (late[0]?.dueAt ?? now)) / SECOND);
  };

  meter.addBatchObservableCallback(observe, [backlog, backlogAge]);
  const subscriptions = [
    ...(['run:succeeded', 'run:failed', 'run:skipped'] as const).map((event) => events.on(event, ended)),
    events.on('run:missed', ({ run }) => misses.add(run.missed, typeOf(run))),
    events.on('run:started', ({ run }) => {
      if (run.attempt === 1) lateness.record(secondsBetween(run.scheduledAt, run.startedAt), typeOf(run));
    }),
  ];
  return () => {
    meter.removeBatchObservableCallback(observe, [backlog, backlogAge]);
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
