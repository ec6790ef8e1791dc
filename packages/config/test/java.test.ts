import { describe, expect, test } from 'vitest';
import { fixture, read, setUp } from './support.js';

const tags = (fields: Record<string, string | number>) =>
  Object.entries(fields)
    .map(([name, text]) => `<${name}>${text}</${name}>`)
    .join('');

function quartz(kind: string, fields: Record<string, string | number>, head = '') {
  const job = tags({ name: 'a', 'job-class': 'report', durability: 'true' });
  const trigger = `<${kind}>${tags({ name: 't', 'job-name': 'a', ...fields })}</${kind}>`;
  return `<job-scheduling-data>${head}<schedule>\n<job>${job}</job>\n<trigger>${trigger}</trigger></schedule></job-scheduling-data>`;
}

const spring = (...tasks: string[]) =>
  `<beans><t:scheduled-tasks>${tasks.map((task) => `\n<t:scheduled ${task}/>`).join('')}</t:scheduled-tasks></beans>`;

async function triggerOf(xml: string) {
  const { jobs, problems } = await read('a.xml', xml);
  expect(problems).toEqual([]);
  return (jobs[0]?.triggers as Record<string, unknown>[] | undefined)?.[0];
}

describe('Quartz', () => {
  test('jobs, data maps and the three kinds of trigger', async () => {
    expect(await read('a.xml', fixture('quartz.xml'))).toEqual({
      problems: [],
      jobs: [
        {
          name: '日报',
          group: 'billing',
          type: 'report',
          description: 'Sums & sends',
          data: { team: 'café', account: '00420' },
          triggers: [
            {
              name: 'fridays',
              group: 'DEFAULT',
              cron: '0 0 9 ? * 6',
              dialect: 'quartz',
              zone: 'Asia/Shanghai',
              misfire: 'skip',
            },
            {
              name: 'quarterly',
              every: '3 months',
              startAt: '2090-01-31T09:00:00+08:00',
              endAt: '2091-01-31T08:59:59.999+08:00',
              priority: 8,
            },
          ],
        },
        {
          name: 'cleanup',
          type: 'cleanup',
          durable: false,
          recover: false,
          triggers: [
            {
              name: 'four-days',
              every: '24h',
              times: 4,
              startAt: '2090-01-01T00:00:00Z',
              misfire: 'restart-keep-count',
            },
          ],
        },
      ],
    });
  });

  test.each([
    ['SMART_POLICY', 0, undefined],
    ['SMART_POLICY', 3, 'restart-keep-count'],
    ['SMART_POLICY', -1, 'skip'],
    ['FIRE_NOW', 0, undefined],
    ['FIRE_NOW', 3, 'restart-drop-missed'],
    ['RESCHEDULE_NOW_WITH_EXISTING_REPEAT_COUNT', 3, 'restart-keep-count'],
    ['RESCHEDULE_NOW_WITH_REMAINING_REPEAT_COUNT', -1, 'restart-drop-missed'],
    ['RESCHEDULE_NEXT_WITH_EXISTING_COUNT', 3, 'skip'],
    ['RESCHEDULE_NEXT_WITH_REMAINING_COUNT', 3, 'skip'],
    ['IGNORE_MISFIRE_POLICY', 3, 'fire-all'],
  ])('%s with a repeat count of %i is %s', async (instruction, repeats, misfire) => {
    const fields = {
      'misfire-instruction': `MISFIRE_INSTRUCTION_${instruction}`,
      'repeat-count': repeats,
      'repeat-interval': 1000,
    };
    expect(await triggerOf(quartz('simple', fields))).toEqual({
      name: 't',
      every: '1s',
      times: repeats + 1 || undefined,
      misfire,
    });
  });

  test("Java's GMT+8 is eight hours ahead", async () => {
    const { apply, scheduler } = await setUp();
    await apply('a.xml', quartz('cron', { 'cron-expression': '0 0 9 * * ?', 'time-zone': 'GMT+08:00' }));
    expect((await scheduler.getTrigger('t'))?.nextFireAt).toEqual(new Date('2030-01-01T01:00:00Z'));
  });

  test('a one-off that starts in the future fires once, however often the file is applied', async () => {
    const { apply, scheduler, clock, fired } = await setUp();
    await scheduler.start();
    for (let round = 0; round < 3; round++) {
      await apply('a.xml', quartz('simple', { 'start-time-seconds-in-future': 90 }));
      await clock.advance('1m');
    }
    await clock.advance('1h');
    expect(fired).toEqual(['a 2030-01-01T00:01:30']);
  });

  test("1.8's date-interval", async () => {
    const fields = { volatility: 'false', 'repeat-interval': 1, 'repeat-interval-unit': 'WEEK' };
    expect(await triggerOf(quartz('date-interval', fields))).toEqual({ name: 't', every: '1 week' });
  });

  const cron = { 'cron-expression': '0 0 9 * * ?' };
  test.each([
    ['warning', quartz('cron', { ...cron, priority: 100 }), 'The priority 100 is read as 10.'],
    ['warning', quartz('cron', { ...cron, volatility: 'true' }), 'Nothing is volatile'],
    ['warning', quartz('cron', { ...cron, 'trigger-listener-ref': 'x' }), 'has no equivalent'],
    [
      'warning',
      quartz('cron', { ...cron, 'time-zone': 'UTC', 'start-time': '2090-01-01T00:00:00' }),
      "in the trigger's time-zone",
    ],
    [
      'warning',
      quartz('cron', cron, '<pre-processing-commands><delete-job/></pre-processing-commands>'),
      'is not carried out',
    ],
    [
      'warning',
      quartz('cron', cron, tags({ 'processing-directives': tags({ 'overwrite-existing-data': 'false' }) })),
      'always replaces',
    ],
    ['error', quartz('cron', { ...cron, timezone: 'UTC' }), "has no 'timezone'"],
    ['error', quartz('cron', { ...cron, 'job-name': 'b' }), "the job 'b', which could not be found"],
    [
      'error',
      quartz('cron', { ...cron, 'misfire-instruction': 'MISFIRE_INSTRUCTION_FIRE_NOW' }),
      'misfire-instruction cannot be',
    ],
    ['error', quartz('cron', { 'cron-expression': '0 9 * * *' }), 'has five fields'],
    ['error', quartz('simple', { 'repeat-count': 2 }), 'has no repeat-interval'],
    ['error', quartz('simple', { 'repeat-count': 2, 'repeat-interval': '1,000' }), "cannot be '1,000'"],
    [
      'error',
      quartz('cron', cron)
        .replace('true', 'false')
        .replace(/<trigger>.*<\/trigger>/, ''),
      'is not durable',
    ],
  ])('reports a(n) %s (%#)', async (severity, xml, problem) => {
    expect((await read('a.xml', xml)).problems).toMatchObject([
      { severity, problem: expect.stringContaining(problem) },
    ]);
  });
});

describe('Spring', () => {
  test('cron, rates and delays', async () => {
    expect(await read('a.xml', fixture('spring.xml'))).toEqual({
      problems: [],
      jobs: [
        { name: '日报.send', type: 'report', triggers: [{ cron: '0 0 9 * * 6', dialect: 'spring' }] },
        {
          name: 'cleanup.sweep',
          type: 'cleanup',
          triggers: [{ every: '90s', startAfter: '5s' }, { fixedDelay: '1500ms' }],
        },
      ],
    });
  });

  test('the initial delay comes before the first run, and applying again does not reset it', async () => {
    const { apply, scheduler, clock, fired } = await setUp();
    const xml = spring('ref="report" method="m" fixed-rate="60000" initial-delay="5000"');
    await apply('a.xml', xml);
    await scheduler.start();
    await clock.advance('30s');
    expect(await apply('a.xml', xml)).toMatchObject({ added: [], changed: [] });
    await clock.advance('1m');
    expect(fired).toEqual(['report.m 2030-01-01T00:00:05', 'report.m 2030-01-01T00:01:05']);
  });

  test('a type for the method comes before one for the bean', async () => {
    const { jobs } = await read('a.xml', spring('ref="r" method="m" fixed-rate="1"'), { types: ['r', 'r.m'] });
    expect(jobs[0]?.type).toBe('r.m');
  });

  test('placeholders take their values from the properties', async () => {
    const xml = spring('ref="report" method="m" cron="0 0 ${hour:3} * * *"');
    expect(await read('a.xml', xml, { properties: { hour: '9' } })).toMatchObject({
      jobs: [{ triggers: [{ cron: '0 0 9 * * *' }] }],
      problems: [],
    });
  });

  test.each([
    ['warning', spring('ref="report" method="m" cron="${c:0 0 9 * * *}"'), 'so its default is used'],
    [
      'warning',
      spring('ref="report" method="m" fixed-rate="1"', 'ref="report" method="n" fixed-rate="1"'),
      'run as the job type',
    ],
    ['warning', spring().replace('<beans>', '<beans><task:annotation-driven/><mvc:annotation-driven/>'), '@Scheduled'],
    ['warning', spring().replace('<beans>', '<beans><import resource="more.xml"/>'), 'is not followed'],
    ['error', spring('ref="report" method="m" cron="${c}"'), "The placeholder 'c' has no value."],
    ['error', spring('ref="report" method="m" cron="#{config.cron}"'), 'is not evaluated'],
    ['error', spring('ref="report" method="m" trigger="bean"'), 'A trigger bean'],
    ['error', spring('ref="report" method="m" cron="@daily" initial-delay="1"'), 'does not go with cron'],
    ['error', spring('ref="report" method="m" fixedRate="1"'), "has no 'fixedRate'"],
    [
      'error',
      spring('ref="report" method="m" fixed-rate="1"').replace('<beans>', '<beans profile="test">'),
      "profile 'test'",
    ],
  ])('reports a(n) %s (%#)', async (severity, xml, problem) => {
    expect((await read('a.xml', xml)).problems).toMatchObject([
      { severity, problem: expect.stringContaining(problem) },
    ]);
  });
});

test.each(['startAt', 'at'])('a startAfter is refused together with %s', async (field) => {
  const trigger = { every: field === 'at' ? undefined : '1h', startAfter: '5s', [field]: '2090-01-01' };
  const { problems } = await read(
    'a.json',
    JSON.stringify({ jobs: [{ name: 'a', type: 'report', triggers: [trigger] }] }),
  );
  expect(problems).toMatchObject([{ problem: 'The trigger has both a startAfter and a fixed start.' }]);
});

describe('a task list', () => {
  const tasks = fixture('tasks.xml');

  test('an inactive task is stored but paused, and no task overlaps itself', async () => {
    const { apply, scheduler } = await setUp();
    await apply('a.xml', tasks);
    expect((await scheduler.listJobs()).items).toMatchObject([
      { name: 'cleanup', paused: true, concurrency: 1 },
      { name: '日报', paused: false, concurrency: 1 },
    ]);
  });

  test('CDATA, comments and prefixes make no difference', async () => {
    const dressed = tasks
      .replace('日报', '<![CDATA[日]]><!-- daily -->&#x62a5;')
      .replace(/<(\/?)(?=[a-z])/g, '<$1t:')
      .replace('<t:taskconfig', '<!DOCTYPE taskconfig SYSTEM "none.dtd"><t:taskconfig xmlns:t="urn:tasks"');
    expect(await read('a.xml', dressed)).toEqual(await read('a.xml', tasks));
  });

  test('a class is looked up in full before its last part', async () => {
    const { jobs } = await read('a.xml', tasks, { types: ['report', 'com.shop.jobs.report', 'cleanup'] });
    expect(jobs.map(({ type }) => type)).toEqual(['com.shop.jobs.report', 'cleanup']);
  });

  test.each([
    ['>false<', '>flase<', 11, 'Use true or false.'],
    ['>false<', '><', 11, 'Use true or false.'],
    ['<activity>false</activity>', '<activty>false</activty>', 11, "Did you mean 'activity'?"],
    ['jobs.cleanup', 'jobs.Cleanup', 13, "Did you mean 'cleanup'?"],
    ['0 0/5 *', '0 0/5 25', 12, expect.any(String)],
  ])('with %s as %s, that task is left out', async (good, bad, line, mend) => {
    const { apply, names } = await setUp();
    expect((await apply('a.xml', tasks.replace(good, bad))).problems).toMatchObject([
      { severity: 'error', line, mend },
    ]);
    expect(await names()).toEqual(['日报']);
  });
});

test('the weekday 6 is Friday to Quartz and Saturday to Spring', async () => {
  const { apply, scheduler } = await setUp();
  await apply('tasks.xml', fixture('tasks.xml'));
  await apply('spring.xml', fixture('spring.xml'));
  expect((await scheduler.getTrigger('日报'))?.nextFireAt).toEqual(new Date('2030-01-04T09:00Z'));
  expect((await scheduler.getTrigger('日报.send'))?.nextFireAt).toEqual(new Date('2030-01-05T09:00Z'));
});
