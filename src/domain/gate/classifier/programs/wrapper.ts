import { inspectVariable } from '../git/settings.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { optionParser, splitAtEquals } from '../options.ts';
import { wordList } from '../word-list.ts';
import { inspectShellInput } from './shells.ts';

/** How a program that runs another takes its arguments. Lists are separated by white space. */
export interface Wrapper {
  /** Its own options that take a value. */
  valued?: string;
  /** Options whose value is a shell line. */
  scripts?: string;
  /** Options with which it runs nothing. */
  inert?: string;
  /** How many operands stand before the command, such as a host or a duration. */
  operands?: number;
  /** It joins the command's words and gives them to a shell. */
  joins?: boolean;
  /** With no command it starts a shell. */
  opensShell?: boolean;
}

export function wrapper({
  valued = '',
  scripts = '',
  inert,
  operands = 0,
  joins,
  opensShell,
}: Wrapper): Rule {
  const parse = optionParser({ valued: `${valued} ${scripts}`, stopsAtOperand: true });
  const scriptOptions = [...wordList(scripts)];
  const inertOptions = [...wordList(inert)];
  return (args, line, program) => {
    let command = args;
    let hasScript = false;
    // Options may follow each leading operand too, as in `flock file -c …`.
    for (let skipped = 0; skipped <= operands; skipped++) {
      const parsed = parse(skipped === 0 ? command : command.slice(1));
      if (parsed.has(...inertOptions)) return;
      for (const script of parsed.values(...scriptOptions)) line.runsScript(script);
      hasScript ||= parsed.has(...scriptOptions);
      command = parsed.operands;
    }
    if (!joins) command = afterAssignments(command, line);
    if (command.length === 0) {
      if (opensShell && !hasScript) inspectShellInput(line, program);
    } else if (joins) {
      line.runsScript(command.join(' '));
    } else {
      line.runs(command);
    }
  };
}

const afterAssignments = (command: readonly string[], line: Inspection) => {
  for (const [index, word] of command.entries()) {
    const [name, value] = splitAtEquals(word);
    if (value !== undefined) inspectVariable(name, value, line);
    else if (word !== '-') return command.slice(index);
  }
  return [];
};

/** A program any of whose arguments may be a shell line. */
export const takesScripts: Rule = (args, line) => {
  for (const arg of args) line.guesses(() => line.runsScript(arg.replace(/^--[\w-]+=/, '')));
};
