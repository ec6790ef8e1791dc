import { type Command, Option } from 'commander';
import type * as filesCommands from '../commands/files.js';
import {
  addCommand,
  count,
  dialectOption,
  duration,
  lazy,
  setOption,
  storeOption,
  wholeNumber,
  zoneOption,
} from './options.js';

const DEFAULT_ZONE = "for triggers that name no zone (default: the host's)";

export function addRunningCommands(program: Command): void {
  addCommand(program, 'run [file]', 'run a scheduler, applying the file whenever it is saved', [
    'run schedule.yaml --jobs ./jobs.js --store jobs.db',
    'run --jobs ./jobs.js --store postgres://localhost/shop --dashboard 8080',
  ])
    .requiredOption('-j, --jobs <module>', 'a module whose default export gives jobs and jobFactory')
    .addOption(storeOption())
    .option('--no-watch', 'apply the file only at the start')
    .option('--owner <name>', "whose declarations the file replaces (default: the file's own)")
    .addOption(setOption())
    .option('--concurrency <count>', 'the most runs at once (default: 100)', count)
    .addOption(zoneOption(DEFAULT_ZONE))
    .option('--drain <duration>', 'how long runs get to end after Ctrl-C or SIGTERM', duration, '30s')
    .addOption(
      new Option('--log-level <level>', 'the least that is logged')
        .choices(['debug', 'info', 'warn', 'error', 'silent'])
        .default('info'),
    )
    .option('--dashboard [port]', 'also serve the dashboard, on this machine only', wholeNumber)
    .action(lazy(() => import('../commands/run.js'), 'run'));

  addCommand(program, 'dashboard', 'serve the dashboard and REST API of a store', [
    'dashboard --store jobs.db',
    'dashboard --store jobs.db --port 8080 --read-only',
  ])
    .addOption(storeOption())
    .option('-p, --port <port>', 'the port (default: any that is free)', wholeNumber)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--read-only', 'refuse every change')
    .action(lazy(() => import('../commands/dashboard.js'), 'dashboard'));
}

export function addFileCommands(program: Command): void {
  const files = (): Promise<typeof filesCommands> => import('../commands/files.js');

  addCommand(program, 'check <file>', "list a file's jobs, next fires and problems", [
    'check schedule.yaml',
    'check quartz_data.xml --jobs ./jobs.js',
  ])
    .option('-j, --jobs <module>', 'also check types and data against this module')
    .addOption(zoneOption(DEFAULT_ZONE))
    .addOption(setOption())
    .option('--allow-warnings', 'exit with 0 if there are only warnings')
    .action(lazy(files, 'check'));

  addCommand(program, 'convert <file>', 'print a Quartz, Spring or task list file as YAML', [
    'convert quartz_data.xml > schedule.yaml',
    "convert context.xml --jobs ./jobs.js --set 'report.cron=0 0 9 * * *'",
  ])
    .option('-j, --jobs <module>', 'look class and bean names up among the types of this module')
    .addOption(setOption())
    .action(lazy(files, 'convert'));

  addCommand(program, 'next <expression>', 'describe a cron, and list its coming times', [
    "next '0 9 * * MON-FRI'",
    "next '0 30 2 * * ?' --zone Europe/Berlin --after 2030-03-29",
    "next 'every 90m' --count 3",
  ])
    .addOption(zoneOption("an IANA zone (default: the host's)"))
    .addOption(dialectOption())
    .option('-n, --count <count>', 'how many times', count, 5)
    .option('--after <instant>', 'list the times after this (default: now)')
    .showHelpAfterError("Put the expression in quotes, as in '0 9 * * *'. Add --help for the options.")
    .action(lazy(() => import('../commands/next.js'), 'next'));

  addCommand(program, 'schema', 'print the JSON Schema of schedule files', ['schema > schedule.schema.json']).action(
    lazy(files, 'schema'),
  );
}
