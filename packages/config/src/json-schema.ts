import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { calendarSchema, jobDetailSchema, triggerSchema } from '#engine';
import { WEEKDAYS } from '#schedule';

type Notes<Schema extends { entries: object }> = Record<keyof Schema['entries'], string | JsonSchema>;

const DURATION = "Milliseconds, or text such as '30s', '2 weeks' or 'PT30S'.";
const INSTANT = "ISO 8601 such as '2030-01-31T09:00'. Without an offset it is in the trigger's zone.";
const zone = { description: 'An IANA time zone.', examples: ['UTC', 'Europe/Berlin', 'Asia/Shanghai'] };

// The types make a new option of the API a compile error here, until it is described.
const JOB: Notes<typeof jobDetailSchema> = {
  name: 'Unique within its group.',
  group: 'DEFAULT if left out.',
  type: "The name of one of the scheduler's job types.",
  description: 'For people.',
  data: { type: 'object', description: 'What each run is given.' },
  durable: 'Whether the job stays when it has no trigger left. True by default.',
  paused: 'Stored, but not run.',
  concurrency: 'The most runs at once, across all triggers and nodes.',
  timeout: `Aborts a run that takes longer. ${DURATION}`,
  retry: 'How many attempts a fire gets, the first included, and the wait before each retry.',
  recover: 'Whether a run is repeated when its node dies. True by default.',
};

const TRIGGER: Notes<typeof triggerSchema> = {
  name: "By default the job's name, then name#2 and so on.",
  group: "By default the job's.",
  description: 'For people.',
  at: `Fires once. ${INSTANT}`,
  cron: { description: 'Five fields as in crontab, or six or seven as in Quartz.', examples: ['0 9 * * MON-FRI'] },
  dialect: 'Whose reading of the cron is meant.',
  every: `Fires at this interval. ${DURATION}`,
  between: { description: 'With every: a daily window.', examples: [['09:00', '17:00']], minItems: 2, maxItems: 2 },
  on: { description: 'With between: the days on which it opens.', items: { type: 'string', examples: [...WEEKDAYS] } },
  fixedDelay: `Fires this long after each run ends. ${DURATION}`,
  times: 'With every or fixedDelay: how many times in all.',
  zone,
  startAt: `No fire is earlier. ${INSTANT}`,
  startAfter: `Starts this long after the trigger is first stored. ${DURATION}`,
  endAt: `No fire is later. ${INSTANT}`,
  calendar: 'The name of a calendar of times at which it must not fire.',
  onExcluded: 'Moves an excluded fire to the nearest open day, instead of dropping it.',
  jitter: `Delays each fire by up to this long. ${DURATION}`,
  priority: 'Among fires that are due, the higher goes first. 5 by default.',
  misfire: 'What becomes of times that were missed. fire-once by default.',
  misfireThreshold: `How late a fire may be before it counts as missed. ${DURATION}`,
  overlap: 'What becomes of a time that comes while the last fire is unfinished. wait by default.',
  paused: 'Stored, but not fired.',
  data: { type: 'object', description: "Laid over the job's data." },
};

const CALENDAR: Notes<typeof calendarSchema> = {
  zone,
  exclude: 'Rules, each with one of dates, daysOfWeek, daysOfMonth, daysOfYear, between, outside and cron.',
};

function described(schema: v.GenericSchema, notes: Record<string, string | JsonSchema>): JsonSchema {
  const { $schema: _, ...converted } = toJsonSchema(schema, {
    // A file cannot hold a Date, so text stands in for it.
    overrideSchema: ({ valibotSchema }) => (valibotSchema.type === 'date' ? { type: 'string' } : undefined),
    ignoreActions: ['finite'],
  });
  const properties = Object.entries(converted.properties ?? {}).map(([name, property]): [string, JsonSchema] => {
    const note = notes[name];
    return [name, { ...(property as JsonSchema), ...(typeof note === 'string' ? { description: note } : note) }];
  });
  return { ...converted, properties: Object.fromEntries(properties) };
}

/** The JSON Schema of YAML and JSON schedule files, made from the definitions that the API checks its input with. */
export function scheduleFileSchema(): object {
  const job = described(jobDetailSchema, JOB);
  const triggers = { description: 'When the job runs.', type: 'array', items: { $ref: '#/definitions/trigger' } };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Escapement schedule file',
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      owner: {
        description: 'A file removes only what its owner declared. Made from its path by default.',
        type: 'string',
      },
      jobs: { type: 'array', items: { $ref: '#/definitions/job' } },
      calendars: { type: 'object', additionalProperties: { $ref: '#/definitions/calendar' } },
    },
    patternProperties: { '^x-': { description: 'Not read. A place for YAML anchors.' } },
    additionalProperties: false,
    definitions: {
      job: { ...job, properties: { ...job.properties, triggers } },
      trigger: {
        ...described(triggerSchema, TRIGGER),
        oneOf: ['at', 'cron', 'every', 'fixedDelay'].map((schedule) => ({ required: [schedule] })),
      },
      calendar: described(calendarSchema, CALENDAR),
    },
  };
}
