export { type Applied, type ApplyOptions, applyScheduleFile } from './apply.js';
export { type Checked, type CheckedJob, type CheckOptions, checkScheduleFile } from './check.js';
export { type Converted, convertScheduleFile } from './convert.js';
export { scheduleFileSchema } from './json-schema.js';
export { formatProblem, placeOf, type Problem, ScheduleFileError } from './problems.js';
export { type ScheduleWatcher, type WatchOptions, watchScheduleFile } from './watch.js';
