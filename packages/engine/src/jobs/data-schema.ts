import type { StandardSchemaV1 } from '@standard-schema/spec';
import { quote, SchedulerError } from '#values';
import { formatPath } from '../definitions/shape.js';

export type DataVerdict = StandardSchemaV1.Result<unknown>;

export function pathOf({ path = [] }: StandardSchemaV1.Issue): PropertyKey[] {
  return path.map((step) => (typeof step === 'object' ? step.key : step));
}

export function invalidData(type: string, issue: StandardSchemaV1.Issue): SchedulerError {
  const field = formatPath(['data', ...pathOf(issue)]);
  const reason = issue.message.replace(/\.$/, '');
  return new SchedulerError(`The schema of the job type ${quote(type)} refuses ${field}: ${reason}.`, {
    code: 'INVALID_DATA',
    mend: 'Give the job or its trigger data that the schema accepts.',
    field,
  });
}
