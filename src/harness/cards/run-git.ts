import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt, type Environment, namesIn } from '../local-state.ts';

const MOST_OUTPUT_BYTES = 128 * 1024 * 1024;

/** Ends a rehearsal. The message completes the sentence "Cannot tell: …". */
export class CannotTell extends Error {}

export interface GitOptions {
  readonly cwd?: string;
  readonly input?: string | Buffer;
  readonly env?: Environment;
}

/** Runs git in one place, with one deadline for all its calls. */
export class Git {
  readonly #cwd: string;
  readonly #env: Environment;
  readonly #deadline: number;

  constructor(cwd: string, env: Environment, deadline: number) {
    this.#cwd = cwd;
    this.#env = {
      PATH: process.env.PATH,
      ...env,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_NO_LAZY_FETCH: '1',
      LC_ALL: 'C',
    };
    this.#deadline = deadline;
  }

  /** Throws only if git could not run to its end. */
  run(args: readonly string[], { cwd = this.#cwd, input, env }: GitOptions = {}) {
    const { error, status, stdout, stderr } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
      cwd,
      input,
      env: { ...this.#env, ...env },
      timeout: Math.max(1, this.#deadline - Date.now()),
      killSignal: 'SIGKILL',
      maxBuffer: MOST_OUTPUT_BYTES,
    });
    const code = (error as NodeJS.ErrnoException | undefined)?.code;
    if (error && code !== 'EPIPE')
      throw new CannotTell(code === 'ETIMEDOUT' ? 'git took too long' : `git could not be run (${code})`);
    return { ok: status === 0, stdout, complaint: stderr.toString() };
  }

  /** Its output. A failure throws, with git's own first complaint. */
  bytes(args: readonly string[], options?: GitOptions): Buffer {
    const { ok, stdout, complaint } = this.run(args, options);
    if (ok) return stdout;
    const line = /^(?:fatal|error): (.*)/m.exec(complaint)?.[1] ?? complaint.split('\n', 1)[0];
    throw new CannotTell(`git fails with “${line?.replace(/[.:]$/, '')}”`);
  }

  text(args: readonly string[], options?: GitOptions): string {
    return this.bytes(args, options).toString().replace(/\n$/, '');
  }

  lines(args: readonly string[], options?: GitOptions): string[] {
    return this.text(args, options).split('\n').filter(Boolean);
  }

  /** For output that `-z` separates. */
  fields(args: readonly string[], options?: GitOptions): string[] {
    return this.bytes(args, options).toString().split('\0').slice(0, -1);
  }

  /** Null if git says no, as it does for a name that means nothing. */
  maybe(args: readonly string[], options?: GitOptions): string | null {
    const { ok, stdout } = this.run(args, options);
    return ok ? stdout.toString().trimEnd() : null;
  }
}

/** Where a worktree keeps its parts. All paths are absolute. */
export interface Worktree {
  readonly root: string;
  readonly gitDir: string;
  /** Shared by all the worktrees of a repository. */
  readonly commonDir: string;
  readonly index: string;
  readonly objects: string;
  readonly hooks: string;
}

export function worktreeAt(git: Git): Worktree {
  const places = ['--show-toplevel', '--git-dir', '--git-common-dir'];
  const paths = ['index', 'objects', 'hooks'].flatMap((name) => ['--git-path', name]);
  const [root = '', gitDir = '', commonDir = '', index = '', objects = '', hooks = ''] = git.lines([
    'rev-parse',
    '--path-format=absolute',
    ...places,
    ...paths,
  ]);
  return { root, gitDir, commonDir, index, objects, hooks };
}

/** Git also knows a linked worktree by the end of its path, and tries that first. */
export function worktreeNamed({ commonDir }: Worktree, cwd: string, name: string): string {
  const folder = join(commonDir, 'worktrees');
  const [only, ...others] = namesIn(folder)
    .flatMap(
      (id) =>
        attempt(() =>
          dirname(resolve(folder, id, readFileSync(join(folder, id, 'gitdir'), 'utf8').trim())),
        ) ?? [],
    )
    .filter((root) => root.endsWith(`/${name}`));
  return only && others.length === 0 ? only : resolve(cwd, name);
}

/** The roots of the submodules that are checked out, at any depth. */
export function submodulesOf(git: Git, root: string): string[] {
  if (!existsSync(join(root, '.gitmodules'))) return [];
  return (git.maybe(['config', '-z', '-f', '.gitmodules', '--get-regexp', '\\.path$'], { cwd: root }) ?? '')
    .split('\0')
    .map((entry) => join(root, entry.split('\n')[1] ?? ''))
    .filter((path) => path.startsWith(`${root}/`) && existsSync(join(path, '.git')))
    .flatMap((path) => [path, ...submodulesOf(git, path)]);
}

/** Every ref's hash, by its full name. */
export const refsOf = (git: Git) =>
  new Map(
    git
      .lines(['for-each-ref', '--format=%(refname) %(objectname)'])
      .map((line) => line.split(' ') as [string, string]),
  );

export interface Stash {
  readonly hash: string;
  readonly message: string;
}

/** Newest first. */
export const stashesOf = (git: Git): Stash[] =>
  (git.maybe(['log', '-g', '--no-show-signature', '--format=%H %gs', 'refs/stash', '--']) ?? '')
    .split('\n')
    .filter(Boolean)
    .map((line) => ({ hash: line.slice(0, line.indexOf(' ')), message: line.slice(line.indexOf(' ') + 1) }));

export const shortName = (ref: string) => ref.replace(/^refs\/(?:heads|tags|remotes)\//, '');
