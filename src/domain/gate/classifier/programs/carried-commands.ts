import type { Inspection } from '../inspection.ts';
import { wordList } from '../word-list.ts';
import { programName } from './program-name.ts';

const CARRIED = wordList('git gh glab npm sh bash zsh dash pwsh powershell cmd python node perl ruby');
const SCRIPT_OPTION = /^(?:-c|--(?:command|cmd|run|exec|scripts?))(?:=|$)/;
const SHELL_COMMAND = /^(?:ba|z|da)?sh -\w*c$/;

/** No list of wrappers is complete, so `anything … git push` counts as a push. */
export function inspectCarriedCommands(args: readonly string[], line: Inspection): void {
  const separator = args.indexOf('--');
  for (const [index, arg] of args.entries()) {
    const option = SCRIPT_OPTION.exec(arg)?.[0];
    if (option) line.guesses(() => line.runsScript(arg.slice(option.length) || (args[index + 1] ?? '')));
    const program = programName(arg);
    const isCarried = CARRIED.has(program) && index < args.length - 1;
    const followsSeparator = separator >= 0 && index === separator + 1;
    if (!isCarried && !followsSeparator) continue;
    const inspect = () => line.runs(args.slice(index));
    const isSurelyCommand =
      (isCarried && followsSeparator) || SHELL_COMMAND.test(`${program} ${args[index + 1]}`);
    if (isSurelyCommand) {
      inspect();
      return;
    }
    line.guesses(inspect);
  }
}
