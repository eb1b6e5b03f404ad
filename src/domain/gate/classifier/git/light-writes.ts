import { type Arguments, optionParser } from '../options.ts';
import { isHookSettings, isInGitDirectory } from '../paths.ts';
import { isKnown, wordList, wordTable } from '../words.ts';

/**
 * A light write loses nothing and publishes nothing. Each form lists the options that keep it so;
 * any other, such as `--force`, `-B` or `--prune`, makes it an ordinary write.
 */
type LightForm = (args: readonly string[]) => boolean;

function lightWith(
  flags: string,
  valued: string,
  fits: (parsed: Arguments) => boolean = () => true,
): LightForm {
  // Abbreviations are not expanded: `--f` could be cut from an option that is not listed here.
  const parse = optionParser({ valued });
  const allowed = wordList(`-q --quiet -v --verbose ${flags} ${valued}`);
  return (args) => {
    const parsed = parse(args);
    return parsed.options.every(({ name }) => allowed.has(name)) && fits(parsed);
  };
}

const TRACKING = '-t --track --no-track';
const TRANSFER = '--progress --no-progress --tags --no-tags --recurse-submodules --no-recurse-submodules';

const startsBranch = lightWith(TRACKING, '-b', (parsed) => parsed.has('-b') && parsed.operands.length <= 1);

const addsWorktree = lightWith(
  '-d --detach --track --no-track --checkout --no-checkout --lock --guess-remote --orphan',
  '-b --reason',
);

const LIGHT_FORMS = wordTable<LightForm>({
  'add stage': lightWith(
    '-A --all --no-all -u --update -N --intent-to-add --ignore-errors --ignore-removal',
    '',
  ),
  // A refspec with a destination moves a local ref, and one with a plus forces it.
  fetch: lightWith(
    `${TRANSFER} -t -n --all --multiple --unshallow --no-prune`,
    '-j --jobs --deepen',
    (parsed) => parsed.operands.every((operand, index) => !(index === 0 ? /^\+|::/ : /[+:]/).test(operand)),
  ),
  branch: lightWith(TRACKING, '', ({ operands }) => operands.length === 1 || operands.length === 2),
  checkout: (args) => !args.includes('--') && startsBranch(args),
  // Unlike `checkout`, `switch` takes no paths, and refuses to overwrite changes.
  switch: lightWith(`${TRACKING} --guess --no-guess`, '-c --create', ({ operands }) => operands.length <= 1),
  mv: lightWith('-k', ''),
  worktree: ([verb, ...args]) => verb === 'add' && addsWorktree(args),
  init: lightWith('--bare', '-b --initial-branch --object-format --ref-format'),
  clone: lightWith(
    `${TRANSFER} -n --no-checkout --bare --mirror --sparse --single-branch --no-single-branch --recursive
      --shallow-submodules -l --local --no-hardlinks`,
    '-b --branch -o --origin -j --jobs --depth --filter --shallow-since --revision',
    ({ operands }) => !operands.some((operand) => operand.includes('::')),
  ),
});

export function isLightWrite(subcommand: string, args: readonly string[]): boolean {
  if (!LIGHT_FORMS.get(subcommand)?.(args)) return false;
  // No option makes `add` lose work. Elsewhere, text known only at run time may hide a forceful one.
  if (subcommand === 'add' || subcommand === 'stage') return true;
  return args.every((arg) => isKnown(arg) && !isInGitDirectory(arg) && !isHookSettings(arg));
}
