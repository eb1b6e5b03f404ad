import { quoted } from '../classification.ts';
import { inspectGit } from '../git/inspect-git.ts';
import { SUBCOMMANDS } from '../git/subcommands.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { recallFile } from '../shell/written-files.ts';
import { isKnown } from '../unknown.ts';
import { wordTable } from '../word-list.ts';
import { BUILTINS } from './builtins.ts';
import { FILE_EDITORS } from './file-editors.ts';
import { FILTERS, TAKES_ONLY_DATA } from './filters.ts';
import { FINDERS } from './find.ts';
import { FORGES } from './forges.ts';
import { INTERPRETERS } from './interpreters.ts';
import { RELEASE_TOOLS } from './release-tools.ts';
import { RUNNERS } from './runners.ts';
import { SHELLS } from './shells.ts';
import { WRAPPERS } from './wrappers.ts';

const RULES = wordTable<Rule>({
  [TAKES_ONLY_DATA]: () => {},
  'git hub yadm': inspectGit,
  ...BUILTINS,
  ...FILE_EDITORS,
  ...FINDERS,
  ...FORGES,
  ...INTERPRETERS,
  ...SHELLS,
  ...WRAPPERS,
});
const FILTER_RULES = wordTable(FILTERS);
/** These know some forms of a program, so the search for a command among its arguments still follows. */
const PARTIAL_RULES = [wordTable(RUNNERS), wordTable(RELEASE_TOOLS)];

const SHELL_NAMES = wordTable(SHELLS);
const CARRIED = wordTable({ 'git gh glab npm': true, ...INTERPRETERS, ...SHELLS });
const MAX_CARRIED_COMMANDS = 4;

/** `/usr/bin/git`, `Git.exe` and `python3.12` are `git`, `git` and `python`. */
function programName(path: string): string {
  return path
    .slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|(?<=^python|^pypy)[\d.]+$|(?<=.)@[\w.^~-]{1,40}$/, '');
}

export function inspectProgram(argv: readonly string[], line: Inspection): void {
  const [path, ...args] = argv;
  if (path === undefined) return;
  const program = programName(path);
  if (!isKnown(program) || /[*?]|\[.*\]/.test(program.slice(0, 256))) {
    line.hides('The program that it runs is known only at run time.');
    return;
  }
  inspectDefinedByLine(path, args, line);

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
    for (const rules of PARTIAL_RULES) rules.get(program)?.(args, line, program);
    inspectCarriedCommands(args, line);
  }
}

function inspectDefinedByLine(path: string, args: readonly string[], line: Inspection): void {
  const alias = line.aliases.get(path);
  if (alias !== undefined) {
    // As in a shell, an alias does not expand inside itself.
    line.aliases.delete(path);
    line.runsScript([alias, ...args.map((arg) => `'${arg.replaceAll("'", `'\\''`)}'`)].join(' '));
    line.aliases.set(path, alias);
  }
  const script = path.includes('/') ? recallFile(path, line) : undefined;
  if (script !== undefined) line.guesses(() => line.runsScript(script));
}

/** Git with a no-break space, an invisible character or full-width letters, or quoted with its arguments. */
function resemblesGit(path: string): boolean {
  return /^\s*git(?:\s|$)/i.test(path.normalize('NFKC').replace(/\p{Cf}/gu, ''));
}

/** No list of wrappers is complete, so `anything … git push` counts as a push. */
function inspectCarriedCommands(args: readonly string[], line: Inspection): void {
  let tried = 0;
  for (const [index, arg] of args.entries()) {
    const program = programName(arg);
    if (!CARRIED.has(program) || index === args.length - 1) continue;
    if (++tried > MAX_CARRIED_COMMANDS) return;
    const inspect = () => line.runs(args.slice(index));
    const isSurelyCommand =
      args[index - 1] === '--' || (SHELL_NAMES.has(program) && /^-\w*c$/.test(args[index + 1] ?? ''));
    if (isSurelyCommand) inspect();
    else line.guesses(inspect);
  }
}
