import type { Input } from '../inspection.ts';
import { isGitPath } from '../paths.ts';
import { ENVIRONMENT_SETUP, presumedOf, printsSetup } from '../presumed.ts';
import { standInFor } from '../variables.ts';
import { UNKNOWN, UNKNOWN_GIT_PATH, UNKNOWN_OPERAND, wordList, wordTable } from '../words.ts';
import { pathFoundBy } from './find.ts';

const PRINTS_REVISIONS = wordList('rev-parse rev-list merge-base describe symbolic-ref branch tag');
const PRINTS_GIT_DIRECTORY = wordList('--git-dir --git-common-dir --absolute-git-dir --git-path');

type Output = (args: readonly string[], input: Input | undefined) => string;

const OUTPUTS = wordTable<Output>({
  'echo printf': (args) =>
    args
      .filter((arg) => !/^(?:-[neE]+|%s(?:\\n)?)$/.test(arg))
      .join(' ')
      .replaceAll('\\n', '\n'),
  cat: (args, input) => (args.length === 0 && input ? input.text : UNKNOWN),
  'head tail sort': (_args, input) => standInFor([input?.text ?? UNKNOWN]),
  ls: (args) => (args.some((arg) => isGitPath(arg)) ? UNKNOWN_GIT_PATH : UNKNOWN),
  'true :': () => '',
  which: (args) => presumedOf(args) ?? UNKNOWN,
  command: ([option, ...names]) => (option === '-v' && presumedOf(names)) || UNKNOWN,
  find: pathFoundBy,
  jq: (args) => (args.includes('-n') ? `${UNKNOWN}${args.join(' ')}` : UNKNOWN),
  git: (args) => {
    if (args.some((arg) => PRINTS_GIT_DIRECTORY.has(arg))) return UNKNOWN_GIT_PATH;
    return PRINTS_REVISIONS.has(args[0] ?? '') ? UNKNOWN_OPERAND : UNKNOWN;
  },
});

/** What a command prints, as far as its text shows. */
export function outputOf(argv: readonly string[], input: Input | undefined): string {
  if (printsSetup(argv)) return ENVIRONMENT_SETUP;
  return OUTPUTS.get(argv[0] ?? '')?.(argv.slice(1), input) ?? UNKNOWN;
}
