import type { Risk } from '../classification.ts';
import { type Arguments, optionParser } from '../options.ts';
import { wordList, wordTable } from '../words.ts';

/** The word that makes a subcommand destructive, such as `--hard`; '' if it always is; undefined if this form is not. */
type Destroys = (args: readonly string[]) => string | undefined;

const always: Destroys = () => '';

function given(
  options: string,
  valued = '',
  otherwise?: (parsed: Arguments) => string | undefined,
): Destroys {
  const parse = optionParser({ flags: options, valued, abbreviates: true });
  const names = wordList(options);
  return (args) => {
    const parsed = parse(args);
    return parsed.options.find(({ name }) => names.has(name))?.name ?? otherwise?.(parsed);
  };
}

const verbs = (list: string): Destroys => {
  const names = wordList(list);
  return ([verb = '']) => (names.has(verb) ? verb : undefined);
};

const forces = given('-f --force');

/** A lone operand may be a branch or a file. The card's report tells which; here only a sure path counts. */
const checkoutForm = given(
  '-f --force -B -p --patch --ours --theirs --pathspec-from-file',
  '-b --orphan --conflict',
  ({ operands }) =>
    operands.length > 1 || /^\.\.?(?:\/|$)|^:|\*|\/$/.test(operands[0] ?? '') ? '' : undefined,
);

const parseRestore = optionParser({ flags: '--staged --worktree', valued: '-s --source', abbreviates: true });

const DESTRUCTIVE_FORMS = wordTable<Destroys>({
  'clean filter-branch filter-repo prune': always,
  rebase: (args) => (/^--(?:continue|edit-todo|quit)$/.test(args[0] ?? '') ? undefined : ''),
  pull: (args) =>
    args.some((arg) => /^(?:-r|--rebase(?!=(?:false|no)$)(?:=.*)?)$/.test(arg)) ? '--rebase' : undefined,
  reset: given('--hard --merge --keep'),
  checkout: (args) => (args.slice(0, -1).includes('--') ? '--' : checkoutForm(args)),
  restore(args) {
    const parsed = parseRestore(args);
    return parsed.has('-S', '--staged') && !parsed.has('-W', '--worktree') ? undefined : '';
  },
  switch: given('-f --force --discard-changes -C --force-create', '-c --create --orphan'),
  branch: given('-D -M -C -f --force', '-u --set-upstream-to'),
  tag: given('-d --delete -f --force', '-m -F -u --message --file'),
  'mv checkout-index': forces,
  rm: (args) => (args.includes('--cached') ? undefined : forces(args)),
  'merge cherry-pick revert am': given('--abort --skip', '-m -F -s -X --message'),
  stash: verbs('drop clear'),
  reflog: verbs('expire delete drop'),
  worktree: ([verb, ...args]) => (verb === 'remove' ? forces(args) && 'remove --force' : undefined),
  submodule: forces,
  'update-ref': given('-d', '-m'),
  'read-tree': given('--reset'),
  gc: given('--prune'),
  push: given(
    '-f --force --force-with-lease -d --delete --mirror --prune',
    '-o --push-option --repo --receive-pack --exec',
    ({ operands }) => operands.find((refspec) => /^\+|^:./.test(refspec)),
  ),
});

const PUBLISHING_SUBCOMMANDS = wordList('push send-pack http-push');
/** Forges, release tools and git's front ends are too many for forms of their own, so their verbs tell. */
const DESTROYING_WORD = /\b(?:rm|rmdir|remove-item|trash|delete|abandon|discard|force)\b/i;
const PUBLISHING_WORD =
  /\b(?:push|publish|release|submit|land|dcommit|POST|PUT|PATCH)\b|^(?:gh|glab|tea|az) (?!co\b|\w+ (?:checkout|co|clone|set))|merge (?:pull|merge)|github|gitlab/i;

/** What a write risks by its text alone, and its name with the word that makes it so, as in `git reset --hard`. */
export function riskOfWrite(name: string, subcommand: string | null, args: readonly string[]) {
  const of = (risk: Risk, word = '') => ({ risk, name: `${name} ${word}`.trim() });
  if (subcommand === null) {
    const words = name.replaceAll('_', ' ');
    return of(
      DESTROYING_WORD.test(words) ? 'DESTROYS' : PUBLISHING_WORD.test(words) ? 'PUBLISHES' : 'ROUTINE',
    );
  }
  const word = DESTRUCTIVE_FORMS.get(subcommand)?.(args);
  if (word !== undefined) return of('DESTROYS', word);
  return of(PUBLISHING_SUBCOMMANDS.has(subcommand) ? 'PUBLISHES' : 'ROUTINE');
}
