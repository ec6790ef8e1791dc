import { Argument, type Command, Option } from 'commander';
import type * as controlCommands from '../commands/control.js';
import type * as scheduleCommands from '../commands/schedule.js';
import { addCommand, count, cursorOption, dataOption, groupOption, lazy, limitOption } from './options.js';
import { duration, storeOption, withScheduleOptions } from './options.js';

function storeCommand(program: Command, usage: string, description: string, examples: string[]): Command {
  return addCommand(program, usage, description, examples).addOption(storeOption());
}

export function addInspectingCommands(program: Command): void {
  storeCommand(program, 'list', 'list jobs, triggers, calendars or nodes', [
    'list --store jobs.db',
    'list --group billing --state paused',
    'list triggers --state error --json',
  ])
    .addArgument(
      new Argument('[kind]', 'what to list').choices(['jobs', 'triggers', 'calendars', 'nodes']).default('jobs'),
    )
    .option('-g, --group <group>', 'only this group')
    .option('--type <type>', 'only this job type')
    .option('--state <state>', 'jobs: active or paused; triggers: scheduled, running, paused or error')
    .option('--job <job>', 'only the triggers of this job')
    .addOption(limitOption(50))
    .addOption(cursorOption())
    .action(lazy(() => import('../commands/list.js'), 'list'));

  storeCommand(program, 'show [job]', 'show a job, a trigger or a run in full', [
    'show billing/invoice',
    'show --run 1042',
  ])
    .addOption(groupOption())
    .option('--trigger <trigger>', 'show this trigger')
    .option('--run <id>', 'show this run, with its error', count)
    .action(lazy(() => import('../commands/show.js'), 'show'));

  storeCommand(program, 'runs [job]', 'list runs, newest first, or follow them', [
    'runs billing/invoice',
    'runs --status failed --follow',
  ])
    .option('-g, --group <group>', 'only this group')
    .option('--type <type>', 'only this job type')
    .option('--status <status>', 'running, succeeded, failed, timed-out, interrupted, crashed, missed or skipped')
    .addOption(limitOption(20))
    .addOption(cursorOption().conflicts('follow'))
    .option('-f, --follow', 'keep printing runs as they start and end')
    .action(lazy(() => import('../commands/runs.js'), 'runs'));

  storeCommand(program, 'why <job>', 'say why a job is or is not running', ['why billing/invoice'])
    .addOption(groupOption())
    .action(lazy(() => import('../commands/show.js'), 'why'));
}

function withTargets(command: Command): Command {
  return command
    .option('--trigger <trigger>', 'one trigger')
    .option('-g, --group <group>', 'a whole group of jobs or, with a name, where that name is');
}

export function addChangingCommands(program: Command): void {
  const schedule = (): Promise<typeof scheduleCommands> => import('../commands/schedule.js');
  const control = (): Promise<typeof controlCommands> => import('../commands/control.js');

  const add = storeCommand(program, 'add <job>', 'add a job or, without --type, a trigger to a stored job', [
    `add daily-report --type report --cron '0 9 * * MON-FRI' --data '{"team":"ops"}'`,
    'add daily-report --trigger year-end --at 2030-12-31T18:00',
  ])
    .addOption(groupOption())
    .option('--type <type>', "one of the scheduler's job types")
    .option('--trigger <name>', 'a name for the trigger')
    .addOption(dataOption('what each run is given'))
    .option('--description <text>', 'for people')
    .option('--paused', 'store it paused')
    .option('--timeout <duration>', 'abort a run that takes longer', duration)
    .option('--attempts <count>', 'how many attempts a fire gets', count)
    .option('--concurrency <count>', 'the most runs at once', count)
    .addOption(
      new Option('--if-exists <action>', 'if the key is taken').choices(['error', 'keep', 'replace']).default('error'),
    );
  withScheduleOptions(add).action(lazy(schedule, 'add'));

  const reschedule = storeCommand(program, 'reschedule <trigger>', 'change a trigger; what is not given stays', [
    "reschedule daily-report --cron '30 8 * * MON-FRI'",
    'reschedule billing/invoice --zone Asia/Shanghai',
  ])
    .addOption(groupOption())
    .addOption(dataOption("replaces the trigger's data"));
  withScheduleOptions(reschedule).action(lazy(schedule, 'reschedule'));

  const pauses = ['pause billing/invoice', 'pause --group billing', 'pause --all'];
  withTargets(storeCommand(program, 'pause [job]', 'pause a job, a trigger, a group or everything', pauses))
    .option('--all', 'everything')
    .action(lazy(control, 'pause'));

  const resumes = ['resume billing/invoice', 'resume --group billing --catch-up'];
  withTargets(storeCommand(program, 'resume [job]', 'lift a pause', resumes))
    .option('--all', 'the pause of everything')
    .option('--catch-up', 'treat the times that passed as misfires, instead of skipping them')
    .action(lazy(control, 'resume'));

  storeCommand(program, 'trigger <job>', 'run a job now, even if it is paused', [
    `trigger billing/invoice --data '{"month":"2030-01"}'`,
  ])
    .addOption(groupOption())
    .addOption(dataOption("laid over the job's data"))
    .action(lazy(control, 'trigger'));

  storeCommand(program, 'interrupt [job]', "abort a job's runs, on whichever node", [
    'interrupt billing/invoice',
    'interrupt --run 1042',
  ])
    .addOption(groupOption())
    .option('--run <id>', 'only this run', count)
    .action(lazy(control, 'interrupt'));

  const deletes = ['delete billing/invoice', 'delete --trigger year-end', 'delete --group trials --yes'];
  withTargets(storeCommand(program, 'delete [job]', 'delete a job, a trigger, a group or a calendar', deletes))
    .option('--calendar <name>', 'a calendar that no trigger uses')
    .option('--yes', 'needed to delete a whole group')
    .action(lazy(control, 'remove'));

  addCommand(program, 'copy <from> <to>', 'copy a store that is not in use into an empty one', [
    'copy jobs.db postgres://localhost/shop',
  ]).action(lazy(() => import('../commands/copy.js'), 'copy'));
}
