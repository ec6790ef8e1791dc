import { type ConversionConfig, type JsonSchema, toJsonSchema, toJsonSchemaDefs } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { calendarSchema, triggerSchema } from '#engine';
import * as answers from './answers.js';
import * as requests from './requests.js';
import type { Route } from './route.js';

const COMPONENTS: Record<string, v.GenericSchema> = {
  NewJob: requests.newJob,
  JobChanges: requests.jobChanges,
  Trigger: triggerSchema,
  NewTrigger: requests.newTrigger,
  TriggerChanges: requests.triggerChanges,
  Calendar: calendarSchema,
  JobInfo: answers.jobWithTriggers,
  ListedJob: answers.listedJob,
  TriggerInfo: answers.trigger,
  Run: answers.run,
  Stored: answers.stored,
  Problem: answers.problem,
};

const conversion: ConversionConfig = {
  target: 'draft-2020-12',
  // A number in a query is described as the number that it becomes.
  typeMode: 'output',
  // Every number in JSON is finite.
  ignoreActions: ['finite'],
  overrideRef: ({ referenceId }) => `#/components/schemas/${referenceId}`,
  overrideSchema: ({ valibotSchema }) =>
    valibotSchema.type === 'date' ? { type: 'string', format: 'date-time' } : undefined,
};

function describe(schema: v.GenericSchema): JsonSchema {
  const {
    $schema: _dialect,
    $defs: _components,
    ...described
  } = toJsonSchema(schema, { ...conversion, definitions: COMPONENTS });
  return described;
}

function content(schema: v.GenericSchema, type = 'application/json'): object {
  return { content: { [type]: { schema: describe(schema) } } };
}

function parametersOf({ path, query = {} }: Route): object[] {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: name === 'id' ? 'integer' : 'string' },
  }));
  const inQuery = Object.entries(query).map(([name, schema]) => ({ name, in: 'query', schema: describe(schema) }));
  return [...inPath, ...inQuery];
}

function responsesOf({ answer, status }: Route): object {
  const success = { description: 'Done.', ...(answer && content(answer)) };
  return {
    [status === 202 ? 202 : answer ? 200 : 204]: success,
    ...(status === 'created' && { 201: { ...success, description: 'All of it is new.' } }),
    default: { description: 'It was refused, or it failed.', ...content(answers.problem, 'application/problem+json') },
  };
}

function operationOf(route: Route): object {
  const { method, path, summary, body } = route;
  const words = path.replaceAll(':', 'by-').match(/\w+/g) ?? [];
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    summary,
    parameters: parametersOf(route),
    ...(body && body !== requests.nothing && { requestBody: { required: !v.is(body, {}), ...content(body) } }),
    responses: responsesOf(route),
  };
}

export function openApiDocument(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf(route);
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Escapement',
      version: '1',
      description: 'Names in paths are percent-encoded. The names `.` and `..` are written `~.` and `~..`.',
    },
    // Relative to this document, so it holds wherever the API is mounted.
    servers: [{ url: '.' }],
    security: [{ token: [] }],
    paths,
    components: {
      schemas: toJsonSchemaDefs(COMPONENTS, conversion),
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  };
}
