import { createRequire } from 'node:module';
import { Command } from 'commander';
import { safeLines } from '../terminal/text.js';
import { addChangingCommands, addInspectingCommands } from './store-commands.js';
import { addFileCommands, addRunningCommands } from './standalone-commands.js';

const EPILOGUE = `
Examples:
  escapement check schedule.yaml
  escapement run schedule.yaml --jobs ./jobs.js --store jobs.db
  escapement why billing/invoice --store jobs.db

Environment:
  ESCAPEMENT_STORE  the store, in place of --store
  ESCAPEMENT_TOKEN  the dashboard's token, in place of a random one
  NO_COLOR          no colour

Exit codes:
  0 done, 1 refused or problems found, 2 wrong usage, 3 not found, 4 store missing or failing`;

export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('escapement/package.json') as { version: string };
  const program = new Command('escapement')
    .description('Runs, checks and manages scheduled jobs.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(safeLines(message)) })
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .showHelpAfterError('Add --help for the options and examples.')
    .helpCommand(false)
    .addHelpText('after', EPILOGUE);
  addRunningCommands(program.commandsGroup('Run:'));
  addFileCommands(program.commandsGroup('Without a store:'));
  addInspectingCommands(program.commandsGroup('Inspect a store:'));
  addChangingCommands(program.commandsGroup('Change a store:'));
  return program;
}
