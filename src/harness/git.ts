// What the hooks ask git. Every call is read-only, has a time limit, and gives nothing when it fails.
import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt } from './local-state.ts';

/** For all the calls of one `gitIn` together. */
const TIME_LIMIT_MS = 3000;
const MOST_CLONES_OF_CLONES = 4;
const REMOTE_URL = /^(?!file:)[a-z][a-z\d+.-]*:\/\/|^[^/\\]{2,}:(?!\/\/)/i;
const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am)\b|: Merge made /;

export type Git = (...args: string[]) => string | undefined;

export function gitIn(directory: string): Git {
  const deadline = Date.now() + TIME_LIMIT_MS;
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  return (...args) => {
    const timeout = deadline - Date.now();
    if (timeout <= 0) return undefined;
    const settings = [
      '-c',
      'core.fsmonitor=false',
      '-c',
      'core.quotePath=false',
      '-c',
      'log.showSignature=false',
    ];
    return attempt(() =>
      process
        .getBuiltinModule('node:child_process')
        .execFileSync('git', [...settings, ...args], {
          cwd: directory,
          env,
          timeout,
          killSignal: 'SIGKILL',
          encoding: 'utf8',
          stdio: ['ignore', 'pipe', 'ignore'],
        })
        .trimEnd(),
    );
  };
}

const linesOf = (output: string | undefined) => (output ? output.split('\n') : []);

/** To compare files with the index, git would run the repository's filter programs. This turns them off. */
export function withoutFilters(git: Git): Git {
  const names = linesOf(
    git('config', '--name-only', '--get-regexp', '^filter\\..*\\.(clean|process|required)$'),
  );
  return (...args) => git(...names.flatMap((name) => ['-c', `${name}=`]), ...args);
}

/** A remote's address without its user, password and query, any of which may be a token. */
const withoutCredentials = (url: string) =>
  url.replace(/^([a-z][a-z\d+.-]*:\/\/)?.*@/i, '$1').replace(/[?#].*/, '');

/**
 * A name that worktrees and clones share: the remote's address, or with no remote the main worktree's path.
 * A clone of a local folder takes that folder's name.
 */
function repositoryAt(directory: string, hops = 0): string {
  const git = gitIn(directory);
  const commonDir = git('rev-parse', '--git-common-dir');
  const realPath = (path: string) => attempt(() => realpathSync(path)) ?? path;
  if (commonDir === undefined) return realPath(directory);
  const home = realPath(resolve(directory, commonDir)).replace(/[\\/]\.git$/, '');
  const remotes = linesOf(git('config', '--local', '--get-regexp', '^remote\\..*\\.url$'));
  const remote = remotes.find((line) => line.startsWith('remote.origin.')) ?? remotes[0];
  const url = remote?.slice(remote.indexOf(' ') + 1);
  if (url === undefined || hops === MOST_CLONES_OF_CLONES) return home;
  return REMOTE_URL.test(url)
    ? withoutCredentials(url)
    : repositoryAt(resolve(home, url.replace(/^file:\/\//, '')), hops + 1);
}

export interface Checkout {
  readonly directory: string;
  readonly repository: string;
  /** The top of the worktree, and its git folder. Undefined outside git. */
  readonly root: string | undefined;
  readonly gitDir: string | undefined;
}

export function checkoutAt(directory: string): Checkout {
  if (!existsSync(directory)) return { directory, repository: directory, root: undefined, gitDir: undefined };
  const [root, gitDir] = linesOf(gitIn(directory)('rev-parse', '--show-toplevel', '--absolute-git-dir'));
  return { directory, repository: repositoryAt(directory), root, gitDir };
}

/** Read from the HEAD file, as this runs on every prompt. With reftable storage that file names no real branch. */
export function branchOf({ directory, gitDir }: Checkout): string | undefined {
  const head = gitDir && attempt(() => readFileSync(join(gitDir, 'HEAD'), 'utf8'));
  const branch = /^ref: refs\/heads\/(.+)/.exec(head ?? '')?.[1];
  return branch === '.invalid' ? gitIn(directory)('branch', '--show-current') || undefined : branch;
}

/** The uncommitted files that were written or deleted after `since`, relative to `root`. */
export function filesChangedSince(root: string, since: number): string[] {
  const flags = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules'];
  const paths = (withoutFilters(gitIn(root))('status', ...flags) ?? '')
    .split('\0')
    .map((line) => line.slice(3));
  // A deleted file has no time of its own, but deleting it changed its folder.
  const changedAt = (path: string): number =>
    attempt(() => lstatSync(path).ctimeMs) ?? (path === dirname(path) ? 0 : changedAt(dirname(path)));
  return paths.filter((path) => path !== '' && changedAt(join(root, path)) >= since);
}

/** The commits that were made in this worktree after `since`, oldest first, from its reflog. */
export function commitsMadeSince(directory: string, since: number): { hash: string; subject: string }[] {
  const log = gitIn(directory)(
    'log',
    '--walk-reflogs',
    '-20',
    '--date=unix',
    '--format=%H%x00%ct%x00%gd%x00%gs%x00%s',
  );
  const isNew = (seconds = '') => Number(seconds.replace(/\D/g, '')) >= Math.floor(since / 1000);
  return linesOf(log)
    .map((line) => line.split('\0'))
    .filter(([, committed, moved, how]) => isNew(committed) && isNew(moved) && MAKES_COMMIT.test(how ?? ''))
    .map(([hash = '', , , , subject = '']) => ({ hash, subject }))
    .reverse();
}
