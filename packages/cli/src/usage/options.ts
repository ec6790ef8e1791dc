import { type Command, InvalidArgumentError, Option } from 'commander';

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Use a whole number.');
}

export function count(text: string): number {
  if (wholeNumber(text) > 0) return Number(text);
  throw new InvalidArgumentError('Use 1 or more.');
}

/** A bare number would be milliseconds, which is seldom what someone at a terminal means. */
export function duration(text: string): string {
  if (!/^[\d.\s]*$/.test(text)) return text;
  throw new InvalidArgumentError('Give it a unit, as in 30s, 15m or 500ms.');
}

function jsonObject(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  } catch {
    // The mend is the same.
  }
  throw new InvalidArgumentError(`Use a JSON object, such as '{"team":"ops"}'.`);
}

function property(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Use NAME=VALUE.');
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

const commaSeparated = (text: string): string[] => text.split(',').map((part) => part.trim());

export const storeOption = (): Option =>
  new Option('-s, --store <url>', 'a SQLite file or a postgres:// URL').env('ESCAPEMENT_STORE');
export const groupOption = (): Option => new Option('-g, --group <group>', 'the group, if the name is given bare');
export const dataOption = (description: string): Option =>
  new Option('--data <json>', description).argParser(jsonObject);
export const zoneOption = (description: string): Option => new Option('-z, --zone <zone>', description);
export const dialectOption = (): Option =>
  new Option('--dialect <dialect>', 'whose reading of the cron is meant').choices(['quartz', 'spring', 'unix']);
export const setOption = (): Option =>
  new Option('--set <name=value>', 'the value of a ${name} in a Spring file; may be repeated').argParser(property);
export const limitOption = (fallback: number): Option =>
  new Option('-n, --limit <count>', 'the most to list').argParser(count).default(fallback);
export const cursorOption = (): Option => new Option('--cursor <cursor>', 'go on from where a list stopped');

/** The fields of a trigger, under their names in the API. */
export function withScheduleOptions(command: Command): Command {
  return command
    .optionsGroup('Schedule:')
    .option('--cron <expression>', 'fire on a cron')
    .option('--every <duration>', 'fire at an interval, such as 15m', duration)
    .option('--at <instant>', 'fire once, such as at 2030-01-31T09:00')
    .option('--fixed-delay <duration>', 'fire this long after each run ends', duration)
    .addOption(dialectOption())
    .option('--between <from,to>', 'with --every: a daily window, such as 09:00,17:00', commaSeparated)
    .option('--on <days>', 'with --between: such as MON,TUE', commaSeparated)
    .option('--times <count>', 'with --every or --fixed-delay: how many times in all', count)
    .addOption(zoneOption('an IANA zone, such as Europe/Berlin'))
    .option('--start-at <instant>', 'no fire is earlier')
    .option('--end-at <instant>', 'no fire is later')
    .option('--calendar <name>', 'a stored calendar of times to leave out')
    .option('--on-excluded <move>', 'previous or next: move an excluded fire to that open day')
    .option('--misfire <policy>', 'fire-once, skip, fire-all, restart-keep-count or restart-drop-missed')
    .option('--overlap <policy>', 'wait, skip or allow')
    .option('--priority <number>', 'from 1 to 10', wholeNumber)
    .option('--jitter <duration>', 'delay each fire by up to this long', duration);
}

export function addCommand(program: Command, usage: string, description: string, examples: string[]): Command {
  const lines = examples.map((example) => `  escapement ${example}`);
  return program
    .command(usage)
    .description(description)
    .option('--json', 'print JSON')
    .addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}

type Action = (...parameters: never[]) => unknown;

/** An action whose code is loaded only when it is the one that was asked for. */
export function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Action>>,
  name: Name,
): (...parameters: unknown[]) => Promise<void> {
  return async (...parameters) => {
    const action = (await load())[name];
    await action(...(parameters as never[]));
  };
}
