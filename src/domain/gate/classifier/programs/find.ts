import type { Rule } from '../inspection.ts';
import { isUsualDataPath, UNKNOWN_DATA_FILE } from '../own-data.ts';
import { isGitPath, isHookSettings } from '../paths.ts';
import { UNKNOWN_GIT_PATH, UNKNOWN_HOOK_SETTINGS, UNKNOWN_OPERAND, wordList } from '../words.ts';

const NAME_TESTS = wordList('-name -iname -path -ipath -wholename');
const FIND_ACTIONS = wordList('-exec -execdir -ok -okdir');
const FD_ACTIONS = wordList('-x -X --exec --exec-batch');

function startsOf(args: readonly string[]): readonly string[] {
  const firstTest = args.findIndex((arg) => /^(?:-[a-z]|[(!])/.test(arg));
  return args.slice(0, firstTest < 0 ? undefined : firstTest);
}

const nameSoughtBy = (args: readonly string[]) =>
  args.find((_, index) => /^-i?name$/.test(args[index - 1] ?? '')) ?? '*';

/** A placeholder for the paths that `find` prints: a guarded file if it starts among or looks for such files. */
export function pathFoundBy(args: readonly string[]): string {
  const starts = startsOf(args);
  const skipsMatches = args.some((arg, index) => arg === '-prune' && /^-or?$/.test(args[index + 1] ?? ''));
  const looksForGit = args.some(
    (arg, index) =>
      NAME_TESTS.has(args[index - 1] ?? '') &&
      !/^(?:!|-not)$/.test(args[index - 2] ?? '') &&
      isGitPath(arg.replace(/^\*/, '')),
  );
  if (starts.some(isGitPath) || (looksForGit && !skipsMatches)) return UNKNOWN_GIT_PATH;
  const sought = starts.map((start) => `${start}/${nameSoughtBy(args)}`);
  if (sought.some(isHookSettings)) return UNKNOWN_HOOK_SETTINGS;
  return sought.some(isUsualDataPath) ? UNKNOWN_DATA_FILE : UNKNOWN_OPERAND;
}

/** The commands after each action, up to the `;` or `{} +` that ends them. */
function commandsAfter(actions: ReadonlySet<string>, args: readonly string[]): string[][] {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (!open) {
      if (actions.has(arg)) open = [];
      if (open) commands.push(open);
    } else if (arg === ';' || (arg === '+' && open.at(-1) === '{}')) {
      open = undefined;
    } else {
      open.push(arg);
    }
  }
  return commands;
}

export const FINDERS: Record<string, Rule> = {
  'find gfind': (args, line) => {
    const path = pathFoundBy(args);
    if (args.includes('-delete')) line.writesFile(path);
    if (args.includes('-delete') || args.includes('rm'))
      for (const start of startsOf(args)) line.removesFrom(start, nameSoughtBy(args));
    for (const command of commandsAfter(FIND_ACTIONS, args)) {
      line.runs(command.map((word) => word.replaceAll('{}', path)));
    }
  },
  'fd fdfind': (args, line) => {
    for (const command of commandsAfter(FD_ACTIONS, args)) {
      const filled = command.map((word) => word.replace(/\{[/.]{0,2}\}/g, UNKNOWN_OPERAND));
      line.runs(
        filled.some((word) => word.includes(UNKNOWN_OPERAND)) ? filled : [...filled, UNKNOWN_OPERAND],
      );
    }
  },
};
