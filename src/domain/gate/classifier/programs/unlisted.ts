import { quoted } from '../classification.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { programName, wordList } from '../words.ts';
import { takesScripts } from './wrappers.ts';

const CARRIED = wordList(
  'git gh glab jj worklog npm npx sh bash zsh dash pwsh powershell cmd python node perl ruby',
);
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

/** `git-NAME` is what `git NAME` runs. These only report. */
const REPORTING_EXTENSIONS = wordList(`git-cliff git-chglog git-sizer git-fame git-quick-stats git-standup
  git-summary git-graph git-who git-changelog git-of-theseus-analyze git-split-diffs`);

const RUNS_A_LINE = /^(?:exec(?:-\w+)?|ssh|shell|cmd\.run)$/;
const REMOTE_SHELL = /ssh$|^(?:pdsh|plink|clush|rsh)$/;
/** How database clients and debuggers leave for a shell. */
const SHELL_ESCAPE = /^(?:\\?!|\.?(?:shell|system) )/;

const EDITING_WORD = /^(?:-i|--(?:in-?place|write|set|del|delete|remove)|rm|mv|del|delete|remove|trash)$/;
const EXCLUDING_OPTION = /^(?:-x|--(?:exclude|ignore|skip)[\w-]*)$/;

/** No list of programs is complete, so one that is on none is judged by its name and its arguments. */
export const inspectUnlistedProgram: Rule = (args, line, path) => {
  line.commands.push({ program: programName(path), args, unlisted: true });
  if (/^git-[a-z-]+$/.test(path) && !REPORTING_EXTENSIONS.has(path)) {
    line.hides(`${quoted(path)} is a git extension that is not known to be read-only.`);
  }
  if (REMOTE_SHELL.test(programName(path)) || args.some((arg) => RUNS_A_LINE.test(arg))) {
    takesScripts(args, line, path);
  }
  const edits = args.some((arg) => EDITING_WORD.test(arg));
  for (const [index, arg] of args.entries()) {
    const prefix = SHELL_ESCAPE.exec(arg)?.[0];
    if (prefix) line.guesses(() => line.runsScript(arg.slice(prefix.length)));
    if (EXCLUDING_OPTION.test(args[index - 1] ?? '')) continue;
    line.opensFile(arg);
    if (edits) line.writesFile(arg);
  }
};
