// What the hooks ask git. Every call is read-only, has a time limit, and gives nothing when it fails.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { homeOf } from '../client/user-settings.ts';
import { attempt, type Environment } from './local-state.ts';

/** For all the calls of one `gitIn` together. */
const TIME_LIMIT_MS = 3000;
const MOST_CLONES_OF_CLONES = 4;
const REMOTE_URL = /^(?!file:)[a-z][a-z\d+.-]*:\/\/|^[^/\\]{2,}:(?!\/\/)/i;
const SSH_HOST = /^(ssh:\/\/|(?![a-z\d+.-]+:\/\/))(\w[\w.-]*)/i;
const OUTPUT_BYTES = 256 * 1024 * 1024;

export type Git = (...args: string[]) => string | undefined;

export function gitIn(directory: string, variables: Environment = {}): Git {
  const deadline = Date.now() + TIME_LIMIT_MS;
  const env = { ...process.env, ...variables, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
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
          maxBuffer: OUTPUT_BYTES,
          killSignal: 'SIGKILL',
          encoding: 'utf8',
          stdio: ['ignore', 'pipe', 'ignore'],
        })
        .trimEnd(),
    );
  };
}

export const linesOf = (output: string | undefined) => (output ? output.split('\n') : []);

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

/** `work:acme/app` may stand for `github.com:acme/app` in the person's SSH settings. `ssh -G` connects to nothing. */
function withoutSshAlias(url: string, env: Environment): string {
  const [start, scheme, alias] = SSH_HOST.exec(url) ?? [];
  const settings = join(homeOf(env), '.ssh/config');
  if (!start || !alias || !existsSync(settings)) return url;
  const resolved = attempt(() =>
    process.getBuiltinModule('node:child_process').execFileSync('ssh', ['-G', '-F', settings, alias], {
      timeout: TIME_LIMIT_MS,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    }),
  );
  // `ssh.github.com` and `altssh.gitlab.com` are the same forges on another port.
  const host = /^hostname (?:(?:alt)?ssh\.(?=.+\.))?(.+)$/m.exec(resolved ?? '')?.[1] ?? alias;
  return `${scheme}${host}${url.slice(start.length)}`;
}

/** Undefined for a remote that is a local folder. */
export const remoteName = (url: string, env: Environment) =>
  REMOTE_URL.test(url) ? withoutSshAlias(withoutCredentials(url), env) : undefined;

/**
 * A name that worktrees and clones share: the remote's address, or with no remote the main worktree's path.
 * A clone of a local folder takes that folder's name.
 */
function repositoryAt(directory: string, env: Environment, hops = 0): string {
  const git = gitIn(directory, env);
  const commonDir = git('rev-parse', '--git-common-dir');
  const realPath = (path: string) => attempt(() => realpathSync(path)) ?? path;
  if (commonDir === undefined) return realPath(directory);
  const home = realPath(resolve(directory, commonDir)).replace(/[\\/]\.git$/, '');
  // Unlike the settings themselves, this list has `insteadOf` applied.
  const remotes = linesOf(git('remote', '--verbose')).filter((line) => / \(fetch\)/.test(line));
  const remote = remotes.find((line) => line.startsWith('origin\t')) ?? remotes[0];
  const url = remote?.slice(remote.indexOf('\t') + 1, remote.lastIndexOf(' (fetch)'));
  if (url === undefined || hops === MOST_CLONES_OF_CLONES) return home;
  return remoteName(url, env) ?? repositoryAt(resolve(home, url.replace(/^file:\/\//, '')), env, hops + 1);
}

export interface Checkout {
  readonly directory: string;
  readonly repository: string;
  /** The top of the worktree, and its git folder. Undefined outside git. */
  readonly root: string | undefined;
  readonly gitDir: string | undefined;
}

export function checkoutAt(directory: string, env: Environment = process.env): Checkout {
  if (!existsSync(directory)) return { directory, repository: directory, root: undefined, gitDir: undefined };
  const [root, gitDir] = linesOf(gitIn(directory)('rev-parse', '--show-toplevel', '--absolute-git-dir'));
  return { directory, repository: repositoryAt(directory, env), root, gitDir };
}

/** Read from the HEAD file, as this runs on every prompt. With reftable storage that file names no real branch. */
export function branchOf({ directory, gitDir }: Checkout): string | undefined {
  const head = gitDir && attempt(() => readFileSync(join(gitDir, 'HEAD'), 'utf8'));
  const branch = /^ref: refs\/heads\/(.+)/.exec(head ?? '')?.[1];
  return branch === '.invalid' ? gitIn(directory)('branch', '--show-current') || undefined : branch;
}
