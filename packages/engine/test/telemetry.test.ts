import { context, metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { type JobContext, memoryStore } from 'escapement';
import { at, makeWorld, statuses } from './support/harness.js';

class OnDemandReader extends MetricReader {
  protected override async onForceFlush() {}
  protected override async onShutdown() {}
}

const exporter = new InMemorySpanExporter();
const processor = new SimpleSpanProcessor(exporter);
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [processor] }));
beforeEach(() => exporter.reset());

const tracer = trace.getTracer('shop');
const spansNamed = (name: string) => exporter.getFinishedSpans().filter((span) => span.name === name);
const idOf = (name: string) => spansNamed(name)[0]?.spanContext().spanId;
const linksOf = (name: string) => spansNamed(name).map((span) => span.links.map((link) => link.context.spanId));

function inRequest(call: () => Promise<unknown>) {
  return tracer.startActiveSpan('request', (span) => call().finally(() => span.end()));
}

function setUp() {
  const store = memoryStore();
  return makeWorld(() => store);
}

test('each attempt has a span of its own, linked to the request that scheduled it in another scheduler', async () => {
  const { open, started, clock } = setUp();
  const charge = ({ attempt }: JobContext) => {
    tracer.startSpan('query').end();
    if (attempt === 1) throw new Error('card declined');
  };
  await started({ jobs: { charge } });
  const client = await open({ jobs: {} });
  await inRequest(() => client.scheduleJob({ name: 'c', type: 'charge', retry: { attempts: 2 } }, { at: at('09:01') }));
  await clock.advance('2m');

  expect(spansNamed('run charge')).toMatchObject([
    {
      parentSpanContext: undefined,
      status: { code: SpanStatusCode.ERROR, message: 'card declined' },
      attributes: { 'escapement.job': 'c', 'escapement.run.attempt': 1, 'escapement.run.status': 'failed' },
    },
    { status: { code: SpanStatusCode.UNSET }, attributes: { 'escapement.run.attempt': 2 } },
  ]);
  expect(linksOf('run charge')).toEqual([[idOf('request')], [idOf('request')]]);
  expect(spansNamed('query')[0]?.parentSpanContext?.spanId).toBe(idOf('run charge'));
});

test('a fire from triggerJob links to its caller, a follow-up to its run, and an untraced one to nothing', async () => {
  const { started, clock } = setUp();
  const scheduler = await started({ jobs: { first: ({ followUp }: JobContext) => followUp('second'), plain() {} } });
  await scheduler.addJob({ name: 'first', type: 'first' });
  await scheduler.addJob({ name: 'second', type: 'note' });
  await scheduler.scheduleJob({ name: 'plain', type: 'plain' }, { at: at('09:00') });
  await inRequest(() => scheduler.triggerJob('first'));
  await clock.advance();
  expect(['run first', 'run note', 'run plain'].map(linksOf)).toEqual([
    [[idOf('request')]],
    [[idOf('run first')]],
    [[]],
  ]);
});

test.each(['onStart', 'onEnd'] as const)('a span processor that throws in %s does not harm the run', async (hook) => {
  const { started, clock } = setUp();
  const broken = vi.spyOn(processor, hook).mockImplementation(() => {
    throw new Error('exporter down');
  });
  onTestFinished(() => broken.mockRestore());
  const scheduler = await started();
  await scheduler.scheduleJob({ name: 'n', type: 'note' }, { at: at('09:00') });
  await clock.advance();
  expect(broken).toHaveBeenCalled();
  expect(await statuses(scheduler)).toEqual(['succeeded']);
});

test('metrics tell of runs, duration, lateness, misses and backlog', async () => {
  const reader = new OnDemandReader();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const { started, clock } = setUp();
  const scheduler = await started({ concurrency: 1, jobs: { slow: () => clock.sleep('2s') } });
  await scheduler.scheduleJob({ name: 's', type: 'slow' }, { cron: '0 * * * *', priority: 9 });
  await scheduler.scheduleJob({ name: 'waits', type: 'slow' }, [
    { at: at('11:00') },
    { at: at('11:00') },
    { at: at('11:00') },
  ]);
  clock.jump(at('11:00:05'));
  await clock.advance('2s');

  const { scopeMetrics } = (await reader.collect()).resourceMetrics;
  const values = scopeMetrics
    .flatMap((scope) => scope.metrics)
    .map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints[0]?.value]);
  expect(Object.fromEntries(values)).toMatchObject({
    'escapement.runs': 1,
    'escapement.misses': 2,
    'escapement.run.duration': { count: 1, sum: 2 },
    'escapement.run.lateness': { min: 5, max: 7 },
    'escapement.backlog': 2,
    'escapement.backlog.age': 7,
  });
  await clock.advance('6s');
});
