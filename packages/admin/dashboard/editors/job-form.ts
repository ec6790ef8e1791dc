import type { Job } from '../lib/types.js';
import { type Fields, readJson, readNumber, readText, showDuration, showJson, showText } from './form-values.js';

export const BLANK_JOB = {
  type: '',
  description: '',
  data: '',
  timeout: '',
  concurrency: '',
  'retry.attempts': '',
  'retry.backoff.initial': '',
  'retry.backoff.factor': '',
  'retry.backoff.max': '',
  durable: '',
  recover: '',
};

export type JobForm = typeof BLANK_JOB;

export function toJobForm(job: Job): JobForm {
  const given = job.retry?.backoff ?? {};
  const backoff = typeof given === 'object' ? given : { initial: given, factor: 1, max: undefined };
  return {
    type: job.type,
    description: showText(job.description),
    data: showJson(job.data),
    timeout: showDuration(job.timeout),
    concurrency: showText(job.concurrency),
    'retry.attempts': showText(job.retry?.attempts),
    'retry.backoff.initial': showDuration(backoff.initial),
    'retry.backoff.factor': showText(backoff.factor),
    'retry.backoff.max': showDuration(backoff.max),
    durable: job.durable ? 'yes' : 'no',
    recover: job.recover === false ? 'no' : '',
  };
}

function unlessEmpty(fields: Fields): Fields | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? fields : undefined;
}

export function readJob(form: JobForm): Fields {
  const backoff = unlessEmpty({
    initial: readText(form['retry.backoff.initial']),
    factor: readNumber(form['retry.backoff.factor']),
    max: readText(form['retry.backoff.max']),
  });
  return {
    type: form.type,
    description: readText(form.description),
    data: readJson(form.data, 'data'),
    timeout: readText(form.timeout),
    concurrency: readNumber(form.concurrency),
    retry: unlessEmpty({ attempts: readNumber(form['retry.attempts']), backoff }),
    durable: form.durable ? form.durable === 'yes' : undefined,
    recover: form.recover ? false : undefined,
  };
}
