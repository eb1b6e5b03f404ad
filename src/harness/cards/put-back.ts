// Puts a snapshot back, for `worklog undo`. A person has asked for it, so git runs here as it does for them.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '../local-state.ts';
import { filesUnder, statsOf } from './files.ts';
import { Stakes } from './findings.ts';
import { Git, refsOf, shortName, stashesOf, worktreeAt } from './run-git.ts';
import { fitting, folderOf, OPERATION_PATHS, PACK, type Snapshot, takeSnapshot } from './snapshots.ts';

const TIME_LIMIT_MS = 600_000;

export const gitFor = (directory: string, env: Environment) =>
  new Git(directory, env, Date.now() + TIME_LIMIT_MS);

/** What of a snapshot differs from the repository's refs and stashes now. */
export function planFor(snapshot: Snapshot, env: Environment) {
  const { root, commonDir, head, files } = snapshot;
  const addsWorktree = !existsSync(join(root, '.git'));
  const git = gitFor(addsWorktree ? commonDir : root, env);
  const now = refsOf(git);
  const branch = addsWorktree ? null : git.maybe(['symbolic-ref', '-q', 'HEAD']);
  const hash = addsWorktree ? null : git.maybe(['rev-parse', '-q', '--verify', 'HEAD']);
  const moves = Object.entries(snapshot.refs)
    .filter(([ref, to]) => ref !== 'HEAD' && now.get(ref) !== to)
    .map(([ref, to]) => ({ ref, to, from: now.get(ref) ?? null }));
  // A branch that files were kept on may have been deleted since.
  if (
    head.ref &&
    head.hash &&
    !now.has(head.ref) &&
    !(head.ref in snapshot.refs) &&
    (files.length > 0 || addsWorktree)
  )
    moves.push({ ref: head.ref, to: head.hash, from: null });

  const gitDir = addsWorktree ? null : worktreeAt(git).gitDir;
  const isRebasing = ['rebase-merge', 'rebase-apply'].some(
    (name) => gitDir && existsSync(join(gitDir, name)),
  );
  const abortsRebase = isRebasing && head.ref !== null && head.ref in snapshot.refs;
  // The files belong on the branch that they were changed on.
  const returns = abortsRebase || addsWorktree || files.length > 0 || 'HEAD' in snapshot.refs;
  const ref = returns ? head.ref : branch;
  const commit =
    ref === null
      ? returns
        ? head.hash
        : hash
      : (moves.find((move) => move.ref === ref)?.to ?? now.get(ref));
  const checksOut = commit && (abortsRebase || ref !== branch || commit !== hash) ? { ref, commit } : null;
  const present = new Set(stashesOf(git).map((stash) => stash.hash));
  const stashes = snapshot.stashes.filter((stash) => !present.has(stash.hash));
  // A merge or rebase belongs to the commit that it stood on.
  const resumes = snapshot.operation && returns && commit === head.hash && !abortsRebase;
  const hasOperation = gitDir !== null && OPERATION_PATHS.some((path) => existsSync(join(gitDir, path)));
  const wasInOperation = Object.keys(snapshot.operation ?? {}).length > 0;
  return {
    /** What becomes of a merge, rebase or the like. */
    operation: resumes && wasInOperation !== hasOperation ? (wasInOperation ? 'resume' : 'end') : null,
    addsWorktree,
    abortsRebase,
    moves,
    checksOut,
    switches: checksOut !== null && (ref !== branch || ref === null),
    stashes,
  };
}

function putFiles(git: Git, snapshot: Snapshot, env: Environment, isWanted = (_path: string) => true): void {
  const { root, id } = snapshot;
  const files = snapshot.files.filter(({ path }) => isWanted(path));
  if (files.length === 0) return;
  for (const { path } of files) {
    const obstacle = nonFolderAbove(root, path);
    rmSync(join(root, obstacle ?? path), { recursive: true, force: true });
  }
  for (const file of files) {
    if (file.kind === 'absent') continue;
    const path = join(root, file.path);
    mkdirSync(dirname(path), { recursive: true });
    if (file.kind === 'link') symlinkSync(file.target, path);
    else {
      copyFileSync(join(folderOf(env, id), file.copy), path);
      chmodSync(path, file.mode);
    }
  }
  git.text(['update-index', '-z', '--force-remove', '--stdin'], {
    input: files.map(({ path }) => `${path}\0`).join(''),
  });
  const entries = snapshot.entries.filter((entry) => isWanted(entry.slice(entry.indexOf('\t') + 1)));
  git.text(['update-index', '-z', '--index-info'], { input: entries.map((entry) => `${entry}\0`).join('') });
}

function putOperation(gitDir: string, { operation }: Snapshot): void {
  for (const path of OPERATION_PATHS) rmSync(join(gitDir, path), { recursive: true, force: true });
  for (const [path, content] of Object.entries(operation ?? {})) {
    mkdirSync(dirname(join(gitDir, path)), { recursive: true });
    writeFileSync(join(gitDir, path), content, 'base64');
  }
}

/** A file or link that stands where one of the path's folders belongs. Writing through a link could leave the worktree. */
function nonFolderAbove(root: string, path: string): string | undefined {
  const parts = path.split('/').slice(0, -1);
  return parts
    .map((_, end) => parts.slice(0, end + 1).join('/'))
    .find((parent) => statsOf(join(root, parent))?.isDirectory() === false);
}

/** Returns the snapshot of the state that it replaced. If that cannot be kept whole, nothing is changed. */
export function putBack(snapshot: Snapshot, env: Environment, at = Date.now()): Snapshot {
  const { root, commonDir, id } = snapshot;
  const { addsWorktree, abortsRebase, operation, moves, checksOut, stashes } = planFor(snapshot, env);
  const pack = join(folderOf(env, id), PACK);
  const common = gitFor(commonDir, env);
  if (existsSync(pack)) common.text(['unpack-objects', '-q'], { input: readFileSync(pack) });
  // `git submodule deinit` leaves the submodule's own repository, and an empty folder.
  if (addsWorktree && !snapshot.removesWorktree && existsSync(root) && /\/\.git\/.*modules\//.test(commonDir))
    gitFor(dirname(root), env).text(['submodule', 'update', '--init', '--no-fetch', '--', root]);
  else if (addsWorktree) common.text(['worktree', 'add', '--detach', root, checksOut?.commit ?? 'HEAD']);

  const git = gitFor(root, env);
  const worktree = worktreeAt(git);
  const branch = git.maybe(['symbolic-ref', '-q', 'HEAD']);
  for (const block of git.text(['worktree', 'list', '--porcelain']).split('\n\n')) {
    const [, path, held] = /^worktree (.*)\n.*\nbranch (.*)/.exec(block) ?? [];
    if (held && path !== root && (moves.some(({ ref }) => ref === held) || checksOut?.ref === held))
      throw new Error(
        `${shortName(held)} is checked out in ${path}. Switch that worktree to another branch first.`,
      );
  }
  const differing = (...args: string[]) =>
    git.fields(['diff', '-z', '--name-only', '--no-renames', '--ignore-submodules', ...args, '--']);
  const changed = new Set(checksOut ? differing('HEAD', checksOut.commit) : []);
  const uncommitted = checksOut ? [...differing(), ...differing('--cached')] : [];
  const tracked = new Set(checksOut ? git.fields(['ls-files', '-z']) : []);
  const restored = new Set(snapshot.files.map(({ path }) => path));
  const overwritten = [
    ...restored,
    ...[...changed].filter((path) => !tracked.has(path) && statsOf(join(root, path))),
  ];

  const stakes = new Stakes();
  stakes.resumesOperation = operation === 'resume';
  for (const path of uncommitted) stakes.paths.add(path);
  for (const path of overwritten)
    for (const file of filesUnder(root, nonFolderAbove(root, path) ?? path)) stakes.paths.add(file);
  for (const { ref, to } of moves) {
    stakes.refs.add(ref);
    stakes.surviving.add(to);
  }
  if (checksOut && (!branch || checksOut.ref !== branch)) stakes.refs.add('HEAD');
  const refuse = ([path]: readonly string[]) => {
    if (path)
      throw new Error(
        `Nothing was put back, as ${path} could not be kept first. Move it away and try again.`,
      );
  };
  refuse(fitting(root, stakes.paths).leftOut);
  const present = takeSnapshot(git, worktree, stakes, { at, command: `worklog undo ${id}` }, env);
  refuse(present.leftOut);

  const reason = ['-m', `worklog undo ${id}`];
  if (abortsRebase) git.text(['rebase', '--abort']);
  if (checksOut) git.text(['read-tree', '--reset', '-u', checksOut.commit]);
  for (const { ref, to } of moves) git.text(['update-ref', ...reason, ref, to]);
  if (checksOut) {
    const { ref, commit } = checksOut;
    git.text(
      ref
        ? ['symbolic-ref', ...reason, 'HEAD', ref]
        : ['update-ref', ...reason, '--no-deref', 'HEAD', commit],
    );
    // Later work on other files carries over, as it would with `git switch`.
    if (!abortsRebase)
      putFiles(
        git,
        present,
        env,
        (path) => uncommitted.includes(path) && !changed.has(path) && !restored.has(path),
      );
  }
  putFiles(git, snapshot, env);
  if (operation) putOperation(worktree.gitDir, snapshot);
  for (const [key, value] of snapshot.upstreams)
    if (git.maybe(['config', key]) === null) git.text(['config', key, value]);
  for (const { hash, message } of stashes.toReversed()) git.text(['stash', 'store', '-m', message, hash]);
  git.run(['update-index', '-q', '--refresh']);
  return present;
}
