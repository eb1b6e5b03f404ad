import { splitAtEquals } from './options.ts';
import { joinPath } from './paths.ts';

/** The other ways to write a command's words, so that a policy's rule holds however the command is typed. */

/**
 * By program, or by program and verb. In `-D=--delete+--force` the two sides mean the same.
 * In `--mirror>--force` the first also does what the second does.
 */
const SPELLINGS: Record<string, string> = {
  'git push': `-f=--force -d=--delete -u=--set-upstream -n=--dry-run --branches=--all -o=--push-option
    --force-with-lease>--force --mirror>--force+--delete+--all+--tags --prune>--delete --follow-tags>--tags`,
  'git commit': '-n=--no-verify -a=--all -m=--message -F=--file -s=--signoff -S=--gpg-sign',
  'git branch': `-f=--force -d=--delete -m=--move -c=--copy -r=--remotes -a=--all
    -D=--delete+--force -M=--move+--force -C=--copy+--force`,
  'git checkout': '-f=--force -p=--patch -B>-b',
  'git switch': '-f=--force --discard-changes=--force -c=--create -C=--force-create --force-create>--create',
  'git tag': '-f=--force -d=--delete -a=--annotate -m=--message',
  'git clean': '-f=--force -n=--dry-run -X>-x',
  'git add': '-f=--force -A=--all -u=--update -p=--patch',
  'git rebase': '-i=--interactive -f=--force-rebase',
  'git restore': '-S=--staged -W=--worktree -s=--source',
  'git stash': 'save=push -u=--include-untracked -a=--all',
  'git remote': 'rm=remove',
  git: '-f=--force stage=add',
  rm: '-r=--recursive -R=--recursive -f=--force -d=--dir',
  cp: '-r=--recursive -R=--recursive -f=--force',
  chmod: '-R=--recursive',
  chown: '-R=--recursive',
  curl: '-X=--request -d=--data -k=--insecure -f=--fail -T=--upload-file',
  npm: 'i=install add=install rm=uninstall remove=uninstall un=uninstall run-script=run pub=publish -g=--global -f=--force',
  pnpm: 'i=install rm=remove uninstall=remove -g=--global -r=--recursive -F=--filter',
  kubectl: `-n=--namespace -f=--filename -A=--all-namespaces ns=namespace namespaces=namespace po=pod pods=pod
    deploy=deployment deployments=deployment svc=service services=service`,
  helm: '-n=--namespace -f=--values delete=uninstall del=uninstall un=uninstall',
  docker: '-f=--force -a=--all -v=--volumes remove=rm',
  'terraform apply': '-destroy>destroy',
  'tofu apply': '-destroy>destroy',
};

const SHORT_OPTIONS = /^-[a-zA-Z\d]{1,32}$/;
const CMDLET = /^[a-z]+-[a-z]+$/;
const LONGEST_OPTION = 40;

const ROWS = Object.entries(SPELLINGS).map(([command, entries]) => {
  const [program, verb] = command.split(' ');
  return { program, verb, entries: entries.split(/\s+/) };
});

/** The first arguments that are verbs with spellings of their own. There are two in `git stash push`. */
export function verbsIn(program: string, args: readonly string[]): string[] {
  const verbs = ROWS.filter((row) => row.program === program).map((row) => row.verb);
  return args.filter((arg) => verbs.includes(arg)).slice(0, 2);
}

/** How one command spells its words. It gives each word's usual form, which for an option is the long one. */
export class Vocabulary {
  readonly #same = new Map<string, string[]>();
  readonly #implied = new Map<string, string[]>();
  readonly #whole: ReadonlySet<string>;
  readonly #isCmdlet: boolean;
  readonly #takesPrefixes: boolean;
  readonly #isPush: boolean;

  constructor(program: string, verbs: readonly string[]) {
    this.#isCmdlet = CMDLET.test(program);
    this.#takesPrefixes = /^(?:git|rm|cp|chmod|chown)$/.test(program);
    this.#isPush = program === 'git' && verbs.includes('push');
    const rows = ROWS.filter((row) => row.program === program && (!row.verb || verbs.includes(row.verb)));
    for (const entry of rows.flatMap((row) => row.entries)) {
      const [word = '', ...meanings] = entry.split(/[=>+]/);
      (entry.includes('=') ? this.#same : this.#implied).set(word, meanings);
    }
    this.#whole = new Set([...this.#same.values()].flat());
    for (const [option, meanings] of [...this.#implied])
      for (const form of this.formsOf(option)) this.#implied.set(form, meanings);
  }

  /** What a word consists of: `-rf` is `--recursive` and `--force`, and `--tag=next` is `--tag` and `next`. */
  partsOf(word: string): string[] {
    if (SHORT_OPTIONS.test(word) && !this.#isCmdlet)
      return [...word.slice(1)].flatMap((letter) => this.#same.get(`-${letter}`) ?? `-${letter}`);
    const [name, value] = word.startsWith('-') ? splitAtEquals(word) : [word];
    return value === undefined ? [this.usual(name)] : [this.usual(name), this.usual(value)];
  }

  /** All that an argument says: itself, its parts, and what those imply. */
  meaningsOf(arg: string): string[] {
    const words = [this.usual(arg), ...this.partsOf(arg), ...(this.#isPush ? refspecMeanings(arg) : [])];
    return [...words, ...[arg, ...words].flatMap((word) => this.#implied.get(word) ?? [])];
  }

  usual(word: string): string {
    // PowerShell's cmdlets take their parameters in any case, and Go programs their options with one dash or two.
    if (this.#isCmdlet) return word.toLowerCase();
    if (!this.#takesPrefixes && /^-[a-z][a-z-]{2}/.test(word)) return `-${word}`;
    const [same, another] = this.#same.get(word) ?? [];
    if (same && !another) return same;
    return word.includes('/') ? joinPath('', word) || '.' : word;
  }

  /** A word and its abbreviations, which git, GNU programs and cmdlets take. `--force` is none of `--force-with-lease`. */
  formsOf(word: string): string[] {
    const isOption = this.#isCmdlet ? word.startsWith('-') : this.#takesPrefixes && word.startsWith('--');
    const shortest = this.#isCmdlet ? '-r'.length : '--ab'.length;
    const length = isOption ? Math.min(word.length, LONGEST_OPTION) - shortest : 0;
    const starts = Array.from({ length }, (_, index) => word.slice(0, shortest + index));
    return [word, ...starts.filter((start) => !this.#whole.has(start))];
  }
}

/** `+a:b` forces a push to the branch `b`, and `:b` deletes it. */
function refspecMeanings(arg: string): string[] {
  if (arg.startsWith('-')) return [];
  const destination = arg.slice(arg.lastIndexOf(':') + 1).replace(/^\+?(?:(?:refs\/)?(?:heads|tags)\/)?/, '');
  return [
    destination,
    ...(arg.startsWith('+') ? ['--force'] : []),
    ...(/^\+?:./.test(arg) ? ['--delete'] : []),
  ];
}
