import { asClass, asValue, createContainer } from 'awilix';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { createScheduler, type JobContext, type JobFactory, memoryStore } from 'escapement';
import { manualClock } from 'escapement/testing';

test('a JobFactory on awilix gives each run a scope of its own, and disposes of it', async () => {
  const steps: string[] = [];

  class Session {
    readonly name: string;
    constructor({ jobContext }: { jobContext: JobContext }) {
      this.name = jobContext.trigger.name;
    }
  }

  class Invoice {
    constructor(private readonly deps: { session: Session }) {}
    execute({ trigger }: JobContext) {
      steps.push(`use ${this.deps.session.name}`);
      if (trigger.name === 'bad') throw new Error('no');
    }
  }

  const container = createContainer({ strict: true }).register({
    session: asClass(Session, { lifetime: 'SCOPED', dispose: ({ name }) => steps.push(`close ${name}`) }),
  });
  const jobFactory: JobFactory = {
    create(jobClass, context) {
      const scope = container.createScope().register({ jobContext: asValue(context) });
      return { instance: scope.build(asClass(jobClass)), dispose: () => scope.dispose() };
    },
  };

  const clock = manualClock('2030-01-07T09:00');
  await using scheduler = await createScheduler({
    store: memoryStore(),
    clock,
    logger: pino({ level: 'silent' }),
    jobs: { invoice: Invoice },
    jobFactory,
  });
  await scheduler.scheduleJob({ name: 'invoice', type: 'invoice' }, [
    { name: 'bad', at: '2030-01-07T09:01Z' },
    { name: 'good', at: '2030-01-07T09:02Z' },
  ]);
  await scheduler.start();
  await clock.advance('2m');
  expect(steps).toEqual(['use bad', 'close bad', 'use good', 'close good']);
});
