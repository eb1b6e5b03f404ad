import { inspectVariable } from '../git/settings.ts';
import type { Rule } from '../inspection.ts';
import { parseFlags, splitAtEquals } from '../options.ts';
import { isKnown } from '../unknown.ts';

function assignmentsAmong(args: readonly string[]): (readonly [name: string, value: string])[] {
  return args
    .map(splitAtEquals)
    .flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
}

/** Shell built-ins that run text, now or later. */
export const BUILTINS: Record<string, Rule> = {
  'eval iex invoke-expression': (args, line) => {
    const source = (args[0] === '--' ? args.slice(1) : args).join(' ');
    if (!isKnown(source) || (source === '' && line.input)) {
      line.hides('It evaluates text that is known only at run time.');
    }
    line.runsScript(source);
  },
  trap: (args, line) => {
    const [action, signal] = parseFlags(args).operands;
    if (action !== undefined && signal !== undefined) line.runsScript(action);
  },
  alias: (args, line) => {
    for (const [name, value] of assignmentsAmong(args)) line.aliases.set(name, value);
  },
  'export declare typeset local readonly': (args, line) => {
    for (const [name, value] of assignmentsAmong(args)) inspectVariable(name, value, line);
  },
  fc: (args, line) => {
    if (!parseFlags(args).has('-l')) line.hides("It runs a command from the shell's history.");
  },
};
