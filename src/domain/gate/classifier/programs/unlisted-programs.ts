import { quoted } from '../classification.ts';
import type { Rule } from '../inspection.ts';
import { wordList } from '../word-list.ts';
import { programName } from './program-name.ts';
import { takesScripts } from './wrapper.ts';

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
    if (edits && !EXCLUDING_OPTION.test(args[index - 1] ?? '')) line.writesFile(arg);
  }
};
