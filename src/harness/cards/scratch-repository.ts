// A stand-in for a repository, in which git can rehearse. It has its own refs, index, object folder and settings,
// and reads the real objects and work tree. No command that writes to a work tree may be run in it.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt, type Environment } from '../local-state.ts';
import { CannotTell, Git, type Worktree } from './run-git.ts';

/** The settings that are copied. None names a program, so no filter, hook, driver or fsmonitor can run. */
export const COPIED_SETTING =
  /^(?:core\.(?:filemode|symlinks|ignorecase|precomposeunicode|autocrlf|eol|excludesfile|attributesfile|sparsecheckout(?:cone)?|trustctime|checkstat|longpaths)|extensions\.objectformat|index\.sparse|add\.ignoreerrors|clean\.requireforce|merge\.(?:ff|renames|directoryrenames)|checkout\.(?:defaultremote|guess)|push\.(?:default|followtags|autosetupremote)|remote\.pushdefault|remote\..+\.(?:fetch|push|mirror)|branch\.autosetupmerge|branch\..+\.(?:remote|pushremote|merge))$/;
const NAMES_REMOTE = /^remote\.pushdefault$|^branch\..+\.(?:push)?remote$/;
const OWN_SETTINGS = [
  'core.repositoryformatversion=1',
  'core.compression=0',
  'gc.auto=0',
  'maintenance.auto=false',
  'index.skiphash=true',
  'user.name=rehearsal',
  'user.email=rehearsal@invalid',
];

const WORKTREE_FILES = [
  'ORIG_HEAD',
  'FETCH_HEAD',
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'logs/HEAD',
  'info/sparse-checkout',
];
const COMMON_FILES = ['shallow', 'info/exclude', 'info/attributes', 'logs/refs/stash'];

type Setting = readonly [key: string, value: string];

function configText(settings: readonly Setting[]): string {
  const quote = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const entry = ([key, value]: Setting) => {
    const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/s.exec(key) ?? [];
    return `[${section}${subsection === undefined ? '' : ` ${quote(subsection)}`}]\n${name} = ${quote(value)}\n`;
  };
  return settings.map(entry).join('');
}

function writeFile(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/** The least that git takes for a repository. It borrows its objects from `objects`. */
export function writeGitFolder(folder: string, head: string, refs: Iterable<Setting>, objects: string): void {
  mkdirSync(join(folder, 'refs'), { recursive: true });
  writeFile(join(folder, 'HEAD'), `${head}\n`);
  writeFile(join(folder, 'packed-refs'), [...refs].map(([ref, hash]) => `${hash} ${ref}\n`).join(''));
  writeFile(join(folder, 'objects/info/alternates'), `${objects}\n`);
}

function copyIfThere(from: string, to: string): void {
  if (!existsSync(from)) return;
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to);
}

/** Reads the entries' flags in the usual index formats, which takes a fifth of the time that git takes to list them. */
function mayAssumeUnchanged(path: string): boolean {
  if (!existsSync(path)) return false;
  const index = readFileSync(path);
  if (index.readUInt32BE(4) > 3) return true;
  const [FLAGS_AT, ASSUMED, EXTENDED, NAME_LENGTH] = [60, 0x8000, 0x4000, 0xfff];
  for (let left = index.readUInt32BE(8), at = 12; left > 0; left--) {
    const flags = index.readUInt16BE(at + FLAGS_AT);
    if (flags & ASSUMED || (flags & NAME_LENGTH) === NAME_LENGTH) return true;
    // An entry is padded with at least one NUL, to a multiple of eight bytes.
    at += (FLAGS_AT + (flags & EXTENDED ? 4 : 2) + (flags & NAME_LENGTH) + 8) & ~7;
  }
  return false;
}

const MEMORY = '/dev/shm';
const LARGE_INDEX_BYTES = 1024 * 1024;

/** Git rewrites the whole index at each step, and a disk flushes each copy. So a large one is kept in memory, if there is room. */
function folderInMemory(index: string): string | undefined {
  return attempt(() => {
    const { size } = statSync(index);
    const room = size > LARGE_INDEX_BYTES && statfsSync(MEMORY);
    return room && room.bavail * room.bsize > 5 * size
      ? mkdtempSync(join(MEMORY, 'worklog-card-'))
      : undefined;
  });
}

export interface UncommittedFile {
  readonly path: string;
  /** The two letters of `git status --short`: the index against HEAD, and the work tree against the index. */
  readonly status: string;
}

export class ScratchRepository {
  readonly real: Worktree;
  readonly folder = mkdtempSync(join(tmpdir(), 'worklog-card-'));
  /** For refs and objects. Whatever reads or writes the index goes through `indexed`. */
  readonly git: Git;
  /** The real repository's settings, with the last value of each. */
  readonly settings: ReadonlyMap<string, string>;
  readonly remotes: readonly string[];
  /** The real refs, before the line. */
  readonly originalRefs = new Map<string, string>();
  /** The branches that other worktrees have checked out. */
  readonly heldElsewhere = new Set<string>();
  /** Each remote's default branch, where the clone knows it. */
  readonly remoteHeads = new Map<string, string>();
  /**
   * The files that earlier steps would have written or removed. The real work tree is out of date for them,
   * and each counts as equal to its entry in the index.
   */
  readonly rewritten = new Set<string>();
  /** The commits that the rehearsal made, whose hashes the real ones will not have. */
  readonly madeCommits = new Set<string>();
  hasStaged = false;
  hasStashed = false;
  /** Copying and changing the index of a large repository is slow, so that waits until a step needs it. */
  readonly #indexWork: (() => void)[] = [];
  #hasOwnIndex = false;
  readonly #indexFolder: string;

  constructor(real: Worktree, env: Environment, deadline: number) {
    this.real = real;
    this.#indexFolder = folderInMemory(real.index) ?? this.folder;
    const realGit = new Git(real.root, env, deadline);
    const outside = Object.entries(env).filter(([name]) => !name.startsWith('GIT_'));
    this.git = new Git(
      real.root,
      {
        ...Object.fromEntries(outside),
        GIT_DIR: this.folder,
        GIT_INDEX_FILE: join(this.#indexFolder, 'index'),
        GIT_WORK_TREE: real.root,
        GIT_CONFIG_GLOBAL: devNull,
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_ALLOW_PROTOCOL: 'file',
        // `git add` starts `git status` in each submodule, whose own filters would run. It finds this `git` first.
        GIT_EXEC_PATH: join(this.folder, 'bin'),
      },
      deadline,
    );
    try {
      const settings = realGit.fields(['config', '--list', '-z']).map((field): Setting => {
        const [key = '', ...value] = field.split('\n');
        return [key, value.length > 0 ? value.join('\n') : 'true'];
      });
      this.settings = new Map(settings);
      this.remotes = [...this.settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
      writeGitFolder(this.folder, this.#readRefs(realGit), this.originalRefs, real.objects);
      writeFile(join(this.folder, 'config'), configText(this.#safe(settings)));
      writeFile(join(this.folder, 'bin/git'), '#!/bin/sh\n', 0o700);
      for (const name of WORKTREE_FILES) copyIfThere(join(real.gitDir, name), join(this.folder, name));
      for (const name of COMMON_FILES) copyIfThere(join(real.commonDir, name), join(this.folder, name));
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Returns the text of HEAD. */
  #readRefs(git: Git): string {
    const format = '--format=%(refname)%00%(objectname)%00%(symref)%00%(HEAD)%00%(worktreepath)';
    let head: string | undefined;
    for (const line of git.lines(['for-each-ref', format])) {
      const [ref = '', hash = '', target, mark, worktree] = line.split('\0');
      this.originalRefs.set(ref, hash);
      if (target) this.remoteHeads.set(ref, target);
      if (mark === '*') head = ref;
      else if (worktree) this.heldElsewhere.add(ref);
    }
    head ??= git.maybe(['symbolic-ref', '-q', 'HEAD']) ?? undefined;
    return head ? `ref: ${head}` : git.text(['rev-parse', 'HEAD']);
  }

  /** Each remote's address becomes a folder here, and any other address leads nowhere. */
  #safe(settings: readonly Setting[]): Setting[] {
    const isAddress = ([key, value]: Setting) =>
      NAMES_REMOTE.test(key) && ![...this.remotes, '.'].includes(value);
    return [
      ...OWN_SETTINGS.map((setting) => setting.split('=') as [string, string]),
      ...settings
        .filter(([key]) => COPIED_SETTING.test(key))
        .map(
          (setting): Setting => (isAddress(setting) ? [setting[0], join(this.folder, 'nowhere')] : setting),
        ),
      ...this.remotes.map((remote): Setting => [`remote.${remote}.url`, this.folderOfRemote(remote)]),
    ];
  }

  folderOfRemote(remote: string): string {
    return join(this.folder, `remote-${this.remotes.indexOf(remote)}`);
  }

  #copyIndex(): void {
    const { index } = this.real;
    if (!existsSync(index)) return;
    const copy = join(this.#indexFolder, 'index');
    copyFileSync(index, copy);
    // Git compares by content the files that are no older than the index, so the copy must not look newer.
    const { atime, mtime } = statSync(index);
    utimesSync(copy, atime, Math.floor(mtime.getTime() / 1000));
    for (const name of this.#sharedIndexes)
      copyFileSync(join(this.real.gitDir, name), join(this.folder, name));
  }

  get #sharedIndexes(): string[] {
    return readdirSync(this.real.gitDir).filter((name) => name.startsWith('sharedindex.'));
  }

  /** For a command that only reads the index. Until a step changes it, the real one will do. */
  #readIndex(args: readonly string[], cwd: string): string[] {
    const needsCopy = this.#hasOwnIndex || this.#indexWork.length + this.#sharedIndexes.length > 0;
    return needsCopy
      ? this.indexed.fields(args, { cwd })
      : this.git.fields(args, { cwd, env: { GIT_INDEX_FILE: this.real.index } });
  }

  get indexed(): Git {
    if (!this.#hasOwnIndex) this.#copyIndex();
    this.#hasOwnIndex = true;
    for (const work of this.#indexWork.splice(0)) work();
    return this.git;
  }

  changeIndexLater(args: readonly string[]): void {
    this.#indexWork.push(() => this.git.text(args));
  }

  /** The full name of the branch that is checked out; null on a detached HEAD. */
  get branch(): string | null {
    return /^ref: (.+)/.exec(readFileSync(join(this.folder, 'HEAD'), 'utf8'))?.[1] ?? null;
  }

  /** Null if the name means no commit, as HEAD does on an unborn branch. */
  commitAt(name: string): string | null {
    // Most steps ask for HEAD, and a branch that no step has moved is still only among the packed refs.
    const branch = name === 'HEAD' ? this.branch : null;
    const isUntouched = branch && !existsSync(join(this.folder, branch));
    if (isUntouched) return this.originalRefs.get(branch) ?? null;
    return this.git.maybe(['rev-parse', '-q', '--verify', '--end-of-options', `${name}^{commit}`]);
  }

  commitNamed(name: string): string {
    const commit = this.commitAt(name);
    if (commit === null) throw new CannotTell(`${name} is no commit that is known here`);
    return commit;
  }

  makeCommit(tree: string, parents: readonly string[], subject: string): string {
    const commit = this.git.text(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], {
      input: subject,
    });
    this.madeCommits.add(commit);
    return commit;
  }

  /** Paths are from the root. `pathspec` is read from `cwd`. */
  uncommitted({ untracked = false, pathspec = [] as readonly string[], cwd = this.real.root } = {}) {
    const flags = [
      '--porcelain',
      '-z',
      '--no-renames',
      '--ignore-submodules=all',
      untracked ? '-uall' : '-uno',
    ];
    return this.#readIndex(['status', ...flags, '--', ...pathspec], cwd)
      .map((line): UncommittedFile => ({ status: line.slice(0, 2), path: line.slice(3) }))
      .flatMap(({ status, path }) => {
        if (!this.rewritten.has(path)) return [{ status, path }];
        return /^[ ?]/.test(status) ? [] : [{ status: `${status[0]} `, path }];
      });
  }

  /** The changed files that `--assume-unchanged` hides from `git status`. Git overwrites them all the same. */
  hiddenChanges({ pathspec = [] as readonly string[], cwd = this.real.root } = {}): UncommittedFile[] {
    const isPlainIndex = !this.settings.has('extensions.objectformat') && this.#sharedIndexes.length === 0;
    if (isPlainIndex && !mayAssumeUnchanged(this.real.index)) return [];
    return this.#readIndex(['ls-files', '-v', '-s', '-z', '--full-name', '--', ...pathspec], cwd).flatMap(
      (entry) => {
        const [, hash, path] = /^h 100\d+ (\w+) 0\t(.*)$/s.exec(entry) ?? [];
        if (!path || this.rewritten.has(path) || !existsSync(join(this.real.root, path))) return [];
        return this.git.maybe(['hash-object', '--', path]) === hash ? [] : [{ path, status: ' M' }];
      },
    );
  }

  remove(): void {
    for (const folder of new Set([this.folder, this.#indexFolder]))
      rmSync(folder, { recursive: true, force: true });
  }
}
