// Rehearses a line's git commands one after another, each in a scratch copy of its repository.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { optionParser } from '../../domain/gate/classifier/options.ts';
import { isKnown, shellLine, wordList } from '../../domain/gate/classifier/words.ts';
import type { Environment } from '../local-state.ts';
import { branch, checkout, merge, pull, rebase, switchTo, tag } from './commands/branches.ts';
import { add, commit, move, remove } from './commands/commit.ts';
import { push } from './commands/push.ts';
import { type Rehearse, understanding } from './commands/step.ts';
import { clean, reset, restore, stash, worktree } from './commands/work-tree.ts';
import { statsOf } from './files.ts';
import { Findings } from './findings.ts';
import { CannotTell, Git, worktreeAt } from './run-git.ts';
import { COPIED_SETTING, ScratchRepository } from './scratch-repository.ts';

const fetches: Rehearse = ({ findings }) => {
  findings.doubts.add('what is fetched first');
  return true;
};

/** These add commits or change files, and stay on the branch. The steps after them are shown as things are now. */
const applies: Rehearse = ({ args, findings }) => {
  if (args.some((arg) => /^--(?:ab|sk)/.test(arg))) throw new CannotTell('it is not rehearsed');
  findings.doubts.add('what the patches or commits that are applied first bring');
  return true;
};

const SUBCOMMANDS = new Map(
  Object.entries<Rehearse>({
    add,
    stage: add,
    rm: remove,
    mv: move,
    commit,
    push,
    checkout,
    switch: switchTo,
    branch,
    tag,
    merge,
    rebase,
    reset,
    restore,
    clean,
    stash,
    worktree,
    fetch: fetches,
    pull,
    'cherry-pick': applies,
    revert: applies,
    am: applies,
    apply: applies,
  }),
);
const READS = wordList('status diff log show rev-parse ls-files');

const readInit = understanding('', '-b --initial-branch');
const readGlobalOptions = optionParser({ valued: '-C -c', stopsAtOperand: true });

/** Git splits an alias into words as a shell would, if it has none of the shell's other characters. */
const PLAIN_ALIAS = /^[\w @{}^~.,:/=+%'"-]+$/;

export class Rehearsal {
  readonly findings = new Findings();
  /** By worktree root. */
  readonly repositories = new Map<string, ScratchRepository>();
  /** The repository and branch of the last step that found something, or else of the first. */
  place: { root: string; branch: string | null } | undefined;
  readonly #env: Environment;
  readonly #deadline: number;
  readonly #roots = new Map<string, string>();
  /** What the text after the latest step seemed to hold. That step left out the work which anything else needs. */
  #expected: 'anything' | 'pushes' | 'nothing' = 'anything';
  readonly #written = new Set<ScratchRepository>();
  /** By worktree root, the git folders that stand in for those which the line would make. */
  readonly #newFolders = new Map<string, string>();

  constructor(env: Environment, deadline: number) {
    this.#env = env;
    this.#deadline = deadline;
  }

  open(directory: string): ScratchRepository {
    const known = this.repositories.get(this.#roots.get(directory) ?? '');
    if (known) return known;
    if (!statsOf(`${directory}/.`)) throw new CannotTell('its folder does not exist yet');
    if ([...this.#newFolders.keys()].some((root) => realpathSync(directory).startsWith(root)))
      throw new CannotTell('it moves about in a repository that the line makes');
    const real = worktreeAt(new Git(directory, this.#env, this.#deadline));
    const repository =
      this.repositories.get(real.root) ?? new ScratchRepository(real, this.#env, this.#deadline);
    this.#roots.set(directory, real.root);
    this.repositories.set(real.root, repository);
    return repository;
  }

  end(): void {
    for (const repository of this.repositories.values()) repository.remove();
    for (const folder of this.#newFolders.values()) rmSync(folder, { recursive: true, force: true });
  }

  /** A first commit is the likeliest to hold a secret, so it is worth following. */
  #init(args: readonly string[], cwd: string): void {
    const root = realpathSync(cwd);
    const isOpen = this.repositories.has(root) || statsOf(join(root, '.git'));
    if (readInit(args).operands.some((path) => path !== '.') || isOpen)
      throw new CannotTell('this form of it is not rehearsed');
    const folder = mkdtempSync(join(tmpdir(), 'worklog-card-'));
    this.#newFolders.set(root, folder);
    const env = { ...this.#env, GIT_DIR: folder, GIT_WORK_TREE: root };
    const git = new Git(root, env, this.#deadline);
    git.text(['init', ...args]);
    this.repositories.set(root, new ScratchRepository(worktreeAt(git), env, this.#deadline));
    this.#roots.set(cwd, root);
  }

  /** If `words` call one of the person's aliases, the line that it stands for, which names its own folder. */
  aliasIn(words: readonly string[], directory: string): string | undefined {
    const global = readGlobalOptions(words);
    const [name = '', ...args] = global.operands;
    const isPlain = global.options.every(
      ({ name, value = '' }) => /^(?:-C|-P|--no-pager)$/.test(name) && isKnown(value),
    );
    if (name === 'init' || SUBCOMMANDS.has(name) || READS.has(name) || !isPlain) return undefined;
    const cwd = resolve(directory, ...global.values('-C'));
    const { settings, real } = this.open(cwd);
    const text = settings.get(`alias.${name.toLowerCase()}`)?.trim();
    // A command of that name comes before the alias.
    const commands = () =>
      new Git(cwd, this.#env, this.#deadline).lines(['--list-cmds=builtins,main,others']);
    if (!text || commands().includes(name)) return undefined;
    const line = (folder: string, start: string) =>
      `cd ${shellLine([folder])} && ${start} ${shellLine(args)}`.trimEnd();
    if (text.startsWith('!')) return line(real.root, text.slice(1));
    return PLAIN_ALIAS.test(text) ? line(cwd, `git ${text}`) : undefined;
  }

  /** `words` follow `git`, and `after` is the rest of the line. */
  run(
    words: readonly string[],
    directory: string,
    after: string,
  ): 'success' | 'failure' | 'reads' | 'not rehearsed' {
    const global = readGlobalOptions(words);
    const [subcommand = '', ...args] = global.operands;
    if (READS.has(subcommand) && !args.some((arg) => arg.startsWith('--out'))) return 'reads';
    const rehearse = SUBCOMMANDS.get(subcommand);
    const onlyLooks = /^(?:stash|worktree) (?:list|show)$/.test(`${subcommand} ${args[0]}`);
    const isOdd = ({ name, value = '' }: (typeof global.options)[number]) =>
      !isKnown(value) ||
      (name === '-c'
        ? COPIED_SETTING.test(value.replace(/=.*/s, '').toLowerCase()) ||
          /^(?:include|remote|url|submodule|rebase|core\.(?:worktree|bare))/i.test(value)
        : !/^(?:-C|-P|--no-pager)$/.test(name));
    if (global.options.some(isOdd)) throw new CannotTell("git's own options change where or how it works");
    const cwd = resolve(directory, ...global.values('-C'));
    if (subcommand === 'init') {
      this.#init(args, cwd);
      return 'success';
    }
    const repository = this.open(cwd);
    this.place ??= { root: repository.real.root, branch: repository.branch };
    if (!rehearse || onlyLooks) return 'not rehearsed';
    if (this.#expected === 'nothing' || (this.#expected === 'pushes' && subcommand !== 'push'))
      throw new CannotTell('git runs in a way that is not rehearsed');
    this.#refuseEntangled(repository);

    const isLast = !/git(?! (?:status|log|diff|show)\b)/.test(after);
    const onlyPushesFollow = !/git(?! (?:push|status|log|diff|show)\b)/.test(after);
    const { findings } = this;
    const found = findings.count;
    findings.place = repository.real.root;
    const succeeds = rehearse({
      args,
      cwd: realpathSync(cwd),
      repository,
      findings,
      isLast,
      onlyPushesFollow,
      open: (path) => this.open(path),
    });
    this.#expected = isLast ? 'nothing' : onlyPushesFollow ? 'pushes' : 'anything';
    if (findings.count > found || found === 0)
      this.place = { root: repository.real.root, branch: repository.branch };
    return succeeds ? 'success' : 'failure';
  }

  /** Worktrees share refs, and a superproject records its submodule's HEAD. Their scratch repositories share nothing. */
  #refuseEntangled(repository: ScratchRepository): void {
    const { root, commonDir } = repository.real;
    for (const { real } of this.#written) {
      if (real.root !== root && (real.commonDir === commonDir || real.root.startsWith(`${root}/`)))
        throw new CannotTell('an earlier step changes another worktree or a submodule of this repository');
    }
    this.#written.add(repository);
  }

  get hasSeveralPlaces(): boolean {
    return this.#written.size > 1;
  }
}
