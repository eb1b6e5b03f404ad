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
const SHORTEST_ABBREVIATION = '--ab'.length;

/** How one command spells its words. Every method gives a word's usual form, which is the long one for an option. */
export class Vocabulary {
  readonly #same = new Map<string, string[]>();
  readonly #implied = new Map<string, string[]>();
  readonly #program: string;
  readonly #isPush: boolean;

  constructor(program: string, args: readonly string[]) {
    this.#program = program;
    this.#isPush = program === 'git' && args.includes('push');
    for (const [command, entries] of Object.entries(SPELLINGS)) {
      const [name, verb] = command.split(' ');
      if (name !== program || (verb && !args.includes(verb))) continue;
      for (const entry of entries.split(/\s+/)) {
        const [word = '', ...meanings] = entry.split(/[=>+]/);
        (entry.includes('=') ? this.#same : this.#implied).set(word, meanings);
      }
    }
  }

  /** What a word consists of: `-rf` is `--recursive` and `--force`, and `--tag=next` is `--tag` and `next`. */
  partsOf(word: string): string[] {
    if (SHORT_OPTIONS.test(word) && !CMDLET.test(this.#program))
      return [...word.slice(1)].flatMap((letter) => this.#same.get(`-${letter}`) ?? `-${letter}`);
    const [name, value] = word.startsWith('-') ? splitAtEquals(word) : [word];
    return value === undefined ? [this.usual(name)] : [this.usual(name), this.usual(value)];
  }

  /** All that an argument says: itself, its parts, and what those imply. */
  meaningsOf(arg: string): string[] {
    const words = [this.usual(arg), ...this.partsOf(arg), ...(this.#isPush ? refspecMeanings(arg) : [])];
    const implied = [...this.#implied].flatMap(([option, meanings]) =>
      [arg, ...words].some((word) => word === option || this.abbreviates(word, option)) ? meanings : [],
    );
    return [...words, ...implied];
  }

  usual(word: string): string {
    // PowerShell's cmdlets take their parameters in any case.
    if (CMDLET.test(this.#program)) return word.toLowerCase();
    if (/^-[a-z][a-z-]{2}/.test(word)) return `-${word}`;
    const [same, another] = this.#same.get(word) ?? [];
    if (same && !another) return same;
    return word.includes('/') ? joinPath('', word) || '.' : word;
  }

  /** Git, GNU programs and cmdlets take a long option cut short. */
  abbreviates(written: string, option: string): boolean {
    const takesPrefixes = /^(?:git|rm|cp|chmod|chown)$/.test(this.#program) && written.startsWith('--');
    if (!takesPrefixes && !(CMDLET.test(this.#program) && /^-\w/.test(written))) return false;
    // `--force` is an option of its own, and no abbreviation of `--force-with-lease`.
    const isWhole = [...this.#same.values()].flat().includes(written);
    return (
      option.startsWith(written) && !isWhole && (!takesPrefixes || written.length >= SHORTEST_ABBREVIATION)
    );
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
