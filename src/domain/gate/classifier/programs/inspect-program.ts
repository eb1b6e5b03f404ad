import { quoted } from '../classification.ts';
import { inspectGit } from '../git/inspect-git.ts';
import { SUBCOMMANDS } from '../git/subcommands.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { isKnown, programName, shellLine, wordList, wordTable } from '../words.ts';
import { FILE_EDITORS } from './file-editors.ts';
import { FILTERS, TAKES_ONLY_DATA } from './filters.ts';
import { FINDERS } from './find.ts';
import { FORGES } from './forges.ts';
import { FRONT_ENDS } from './front-ends.ts';
import { INTERPRETERS } from './interpreters.ts';
import { RELEASE_TOOLS } from './release-tools.ts';
import { RUNNERS } from './runners.ts';
import { inspectPossibleCli, SELF_APPROVAL } from './self-approval.ts';
import { BUILTINS, SHELLS } from './shells.ts';
import { inspectCarriedCommands, inspectUnlistedProgram } from './unlisted.ts';
import { WRAPPERS } from './wrappers.ts';

const RULES = wordTable<Rule>({
  [TAKES_ONLY_DATA]: () => {},
  'git hub yadm': inspectGit,
  ...BUILTINS,
  ...FILE_EDITORS,
  ...FINDERS,
  ...FORGES,
  ...FRONT_ENDS,
  ...SELF_APPROVAL,
  ...INTERPRETERS,
  ...SHELLS,
  ...WRAPPERS,
});
const FILTER_RULES = wordTable(FILTERS);
/** These cover only some forms of a program, so its arguments are still searched for a command. */
const PARTIAL_RULES = [wordTable(RUNNERS), wordTable(RELEASE_TOOLS)];

/** A `cd` inside any other program ends with that program. */
const RUNS_IN_THIS_SHELL = wordList('cd pushd popd eval builtin command source .');

export function inspectProgram(argv: readonly string[], line: Inspection): void {
  const [path, ...args] = argv;
  if (path === undefined) return;
  const program = programName(path);
  if (!isKnown(program) || /^!|[*?]|\[.*\]/.test(program.slice(0, 256))) {
    line.hides('The program that it runs is known only at run time.');
    return;
  }
  line.commands.push({ program, args });
  line.variables.noteProgram(path);
  inspectDefinedByLine(path, args, line);

  const { directory } = line;
  inspectByName(program, argv, line);
  if (!RUNS_IN_THIS_SHELL.has(program)) line.directory = directory;
}

function inspectByName(program: string, argv: readonly string[], line: Inspection): void {
  const [path = '', ...args] = argv;
  const filter = FILTER_RULES.get(program);
  const rule = filter ?? RULES.get(program);
  // A program called by a relative path is the project's own, whatever its name.
  if (!(filter || program === 'git') || /^[^/].*\//s.test(path)) line.doesMore();
  if (rule) {
    rule(args, line, program);
  } else if (program.startsWith('git-') && SUBCOMMANDS.has(program.slice(4))) {
    inspectGit([program.slice(4), ...args], line, program);
  } else if (resemblesGit(path)) {
    line.hides(`${quoted(path)} looks like git, but a shell would not read it so.`);
  } else {
    // A wrapper may have handed a whole line to a shell, as `wsl 'cd x && git push'` does.
    if (args.length === 0 && /\sgit\s/.test(path)) line.guesses(() => line.runsScript(path));
    const partialRules = PARTIAL_RULES.flatMap((rules) => rules.get(program) ?? []);
    for (const partialRule of partialRules) partialRule(args, line, program);
    if (partialRules.length === 0) {
      inspectPossibleCli(argv, line);
      inspectUnlistedProgram(args, line, path);
    }
    inspectCarriedCommands(args, line);
  }
}

function inspectDefinedByLine(path: string, args: readonly string[], line: Inspection): void {
  const alias = line.aliases.get(path);
  if (alias !== undefined) {
    // As in a shell, an alias does not expand inside itself.
    line.aliases.delete(path);
    line.runsScript(`${alias} ${shellLine(args)}`);
    line.aliases.set(path, alias);
  }
  const script = /[\\/]|\.ps1$/.test(path) ? line.recallFile(path) : undefined;
  if (script !== undefined)
    line.guesses(() => line.runsScript(script, path.endsWith('.ps1') ? 'powershell' : 'bash'));
}

/** Git with a no-break space, an invisible character or full-width letters, or quoted with its arguments. */
function resemblesGit(path: string): boolean {
  // Only the start is normalised: `normalize` takes quadratic time on a long run of combining marks.
  const start = path
    .replace(/\p{Cf}/gu, '')
    .trimStart()
    .slice(0, 8);
  return /^git(?:\s|$)/i.test(start.normalize('NFKC'));
}
