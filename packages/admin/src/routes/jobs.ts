import * as v from 'valibot';
import {
  fields,
  type JobChanges,
  jobDetailSchema,
  oneOf,
  type Scheduler,
  type Stored,
  type Trigger,
  triggerSchema,
} from '#engine';
import { formatKey, type Key, placedUnder, quote, SchedulerError, suggest } from '#values';
import * as answers from '../answers.js';
import { missing } from '../problem.js';
import { adding, jobChanges, newJob, nothing, optionalText, paging, resuming } from '../requests.js';
import { route } from '../route.js';
import { type JobView, type ListedJob, toTriggerView } from '../views.js';

const MOST_TRIGGERS_SHOWN = 100;

const noJob = (key: Key): never => missing(`job ${quote(formatKey(key))}`);

/** A client of the store has no types to check against, so the nodes are asked. With no node either, anything goes. */
async function checkType(scheduler: Scheduler, type: string): Promise<void> {
  const known = (await scheduler.getStatus()).jobTypes.map(({ name }) => name);
  if (known.length === 0 || known.includes(type)) return;
  throw new SchedulerError(`No node has the job type ${quote(type)}.`, {
    code: 'UNKNOWN_JOB_TYPE',
    mend: suggest(type, known),
    field: 'type',
  });
}

/** The scheduler does not number a trigger that is the only one. */
function isAboutLoneTrigger(error: unknown): boolean {
  if (!(error instanceof SchedulerError)) return false;
  const [field = ''] = error.field?.split(/[.[]/) ?? [];
  return error.code === 'NEVER_FIRES' || (field in triggerSchema.entries && !(field in jobDetailSchema.entries));
}

async function viewOf(scheduler: Scheduler, key: Key): Promise<JobView> {
  const job = (await scheduler.getJob(key)) ?? noJob(key);
  const { items, cursor } = await scheduler.listTriggers({ job: key, limit: MOST_TRIGGERS_SHOWN });
  return { ...job, triggers: items.map(toTriggerView), moreTriggers: cursor !== undefined };
}

export const jobRoutes = [
  route({
    method: 'GET',
    path: '/jobs',
    summary: 'List jobs by key. `include=activity` adds the first triggers and the latest runs of each.',
    query: {
      group: optionalText,
      type: optionalText,
      state: v.optional(oneOf(['active', 'paused'])),
      search: optionalText,
      include: v.optional(oneOf(['activity'])),
      ...paging,
    },
    answer: answers.page(answers.listedJob),
    async handle({ scheduler, query: { include, ...filter } }) {
      const page = await scheduler.listJobs(filter);
      if (include === undefined) return page;
      const activity = await scheduler.getActivity(page.items);
      const items = page.items.map((job, index): ListedJob => {
        const { triggers = [], moreTriggers = false, runs = [] } = activity[index] ?? {};
        return {
          ...job,
          triggers: triggers.map(toTriggerView),
          moreTriggers,
          runs: runs.map(({ id, status, startedAt }) => ({ id, status, startedAt })),
        };
      });
      return { ...page, items };
    },
  }),
  route({
    method: 'POST',
    path: '/jobs',
    summary: 'Add a job with its triggers. Without any, it is durable.',
    query: adding,
    body: newJob,
    answer: answers.stored,
    status: 'created',
    async handle({ scheduler, query, body: { triggers, data, ...job } }): Promise<Stored> {
      await checkType(scheduler, job.type);
      try {
        return await scheduler.scheduleJob(
          { ...job, data: data as Record<string, unknown> },
          triggers as Trigger<Record<string, unknown>>[],
          query,
        );
      } catch (error) {
        throw triggers.length === 1 && isAboutLoneTrigger(error) ? placedUnder('triggers[0]', error) : error;
      }
    },
  }),
  route({
    method: 'GET',
    path: '/jobs/:group/:name',
    summary: 'Get a job with its first 100 triggers.',
    answer: answers.jobWithTriggers,
    handle: ({ scheduler, key }) => viewOf(scheduler, key),
  }),
  route({
    method: 'PATCH',
    path: '/jobs/:group/:name',
    summary: 'Change a job. What is left out stays, and null puts a default back.',
    body: jobChanges,
    answer: answers.jobWithTriggers,
    async handle({ scheduler, key, body }) {
      const changes: JobChanges = body;
      if (typeof changes.type === 'string') await checkType(scheduler, changes.type);
      await scheduler.updateJob(key, changes);
      return viewOf(scheduler, key);
    },
  }),
  route({
    method: 'DELETE',
    path: '/jobs/:group/:name',
    summary: 'Delete a job with its triggers. Its history stays.',
    handle: async ({ scheduler, key }) => (await scheduler.deleteJob(key)) || noJob(key),
  }),
  route({
    method: 'GET',
    path: '/jobs/:group/:name/explain',
    summary: 'Say why a job is or is not running.',
    answer: answers.explanation,
    handle: ({ scheduler, key }) => scheduler.explain(key),
  }),
  route({
    method: 'POST',
    path: '/jobs/:group/:name/pause',
    summary: 'Pause a job.',
    body: nothing,
    handle: ({ scheduler, key }) => scheduler.pauseJob(key),
  }),
  route({
    method: 'POST',
    path: '/jobs/:group/:name/resume',
    summary: 'Resume a job.',
    body: resuming,
    handle: ({ scheduler, key, body }) => scheduler.resumeJob(key, body),
  }),
  route({
    method: 'POST',
    path: '/jobs/:group/:name/trigger',
    summary: "Run a job now, with `data` laid over the job's own.",
    body: fields({ data: jobDetailSchema.entries.data }),
    answer: answers.fire,
    status: 202,
    handle: ({ scheduler, key, body }) => scheduler.triggerJob(key, body.data as object | undefined),
  }),
  route({
    method: 'POST',
    path: '/jobs/:group/:name/interrupt',
    summary: "Abort a job's runs, on whichever node.",
    body: nothing,
    answer: answers.interruption,
    async handle({ scheduler, key }) {
      const interrupted = await scheduler.interrupt(key);
      if (!interrupted && !(await scheduler.getJob(key))) noJob(key);
      return { interrupted };
    },
  }),
];
