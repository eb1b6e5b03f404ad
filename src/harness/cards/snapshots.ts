// What a destructive call would lose, kept in the private state folder. Nothing is written to the repository.
import { randomBytes } from 'node:crypto';
import {
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { xdgFolder } from '../../client/user-settings.ts';
import type { RefUpdate } from '../../domain/gate/report.ts';
import { LIMITS } from '../../domain/limits.ts';
import type { Environment } from '../local-state.ts';
import { filesUnder, statsOf } from './files.ts';
import type { Stakes } from './findings.ts';
import { type Git, refsOf, type Stash, type Worktree } from './run-git.ts';

const DAY_MS = 86_400_000;
const MANIFEST = 'snapshot.json';

export type KeptFile = { readonly path: string } & (
  | { readonly kind: 'file'; readonly copy: string; readonly mode: number }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'absent' }
);

export interface Snapshot {
  readonly id: string;
  /** The snapshots of one call, in several worktrees, share it. */
  readonly at: number;
  /** The call that it was taken for. */
  readonly command: string;
  readonly root: string;
  readonly commonDir: string;
  /** `ref` is null on a detached HEAD, and `hash` on an unborn branch. */
  readonly head: { readonly ref: string | null; readonly hash: string | null };
  /** The hash of each ref that was at stake. */
  readonly refs: Readonly<Record<string, string>>;
  /** The settings that name those branches' upstreams. */
  readonly upstreams: readonly (readonly [key: string, value: string])[];
  /** The files of a merge or the like that was in progress, in base64, by their path in the git folder. Null: leave any alone. */
  readonly operation: Readonly<Record<string, string>> | null;
  readonly stashes: readonly Stash[];
  readonly pushes: readonly RefUpdate[];
  readonly removesWorktree: boolean;
  readonly files: readonly KeptFile[];
  /** The index's entries for those files, as `git ls-files --stage` gives them. */
  readonly entries: readonly string[];
  /** The paths that were at stake and are not kept. */
  readonly leftOut: readonly string[];
  readonly bytes: number;
}

const allSnapshots = (env: Environment) => join(xdgFolder('STATE', env), 'worklog', 'snapshots');
export const folderOf = (env: Environment, id: string) => join(allSnapshots(env), id);
export const PACK = 'objects.pack';

/** Which of the paths fit in a snapshot. Those in crowded folders, such as build output, are the first to be left out. */
export function fitting(root: string, paths: Iterable<string>) {
  const top = (path: string) => path.split('/', 1).join();
  const crowds = new Map<string, number>();
  const files = [...paths].map((path) => {
    crowds.set(top(path), (crowds.get(top(path)) ?? 0) + 1);
    return { path, stats: statsOf(join(root, path)) };
  });
  const crowd = ({ path }: { path: string }) => crowds.get(top(path)) ?? 0;
  files.sort((a, b) => crowd(a) - crowd(b) || (a.stats?.size ?? 0) - (b.stats?.size ?? 0));
  const kept: typeof files = [];
  const leftOut: string[] = [];
  let bytes = 0;
  for (const file of files) {
    const { path, stats } = file;
    // A name that is not UTF-8 was read with replacement characters, and leads to no file.
    const canCopy = stats ? stats.isFile() || stats.isSymbolicLink() : !path.includes('\ufffd');
    const size = stats?.size ?? 0;
    if (canCopy && kept.length < LIMITS.snapshotFiles && bytes + size <= LIMITS.snapshotBytes) {
      kept.push(file);
      bytes += size;
    } else leftOut.push(path);
  }
  return { kept, leftOut, bytes };
}

/** The hashes that are at stake, and as input for `rev-list` the commits that only they lead to. */
function historyAt(git: Git, stakes: Stakes) {
  const all = refsOf(git);
  const head = git.maybe(['rev-parse', '-q', '--verify', 'HEAD']);
  const hashOf = (ref: string) => (ref === 'HEAD' ? head : all.get(ref));
  const refs = [...stakes.refs].flatMap((ref) => (hashOf(ref) ? [[ref, hashOf(ref) ?? ''] as const] : []));
  const pushed = stakes.pushes.map(({ remote, ref }) =>
    ref.replace('refs/heads/', `refs/remotes/${remote}/`),
  );
  const staying = [...all].filter(
    ([ref]) => !stakes.refs.has(ref) && !pushed.includes(ref) && !/^refs\/stash$|\/HEAD$/.test(ref),
  );
  const tips = [
    ...refs.map(([, hash]) => hash),
    ...stakes.stashes.map(({ hash }) => hash),
    ...stakes.pushes.flatMap(({ before }) => before ?? []),
  ];
  const bases = [...staying.map(([, hash]) => hash), ...stakes.surviving].map((hash) => `^${hash}`);
  return { head, refs: Object.fromEntries(refs), revisions: tips.length > 0 ? [...tips, ...bases] : [] };
}

const asInput = (lines: readonly string[]) => ({ input: lines.map((line) => `${line}\n`).join('') });

function fitsInPack(git: Git, revisions: readonly string[]): boolean {
  const usage =
    revisions.length > 0
      ? git.maybe(['rev-list', '--objects', '--disk-usage', '--stdin'], asInput(revisions))
      : '0';
  return usage !== null && Number(usage) <= LIMITS.snapshotBytes;
}

/** Whether a snapshot can hold copies of the commits at stake. If not, it holds their hashes. */
export const historyFits = (git: Git, stakes: Stakes) =>
  stakes.refs.size + stakes.stashes.length + stakes.pushes.length === 0 ||
  fitsInPack(git, historyAt(git, stakes).revisions);

export const OPERATION_PATHS = [
  'MERGE_HEAD',
  'MERGE_MSG',
  'MERGE_MODE',
  'MERGE_AUTOSTASH',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'REBASE_HEAD',
  'rebase-merge',
  'rebase-apply',
  'sequencer',
];

function operationIn(gitDir: string, stakes: Stakes): Snapshot['operation'] {
  const paths = OPERATION_PATHS.flatMap((path) => filesUnder(gitDir, path));
  const { kept, leftOut } = fitting(gitDir, paths);
  const files = leftOut.length > 0 ? [] : kept.filter(({ stats }) => stats);
  if (files.length === 0 && !stakes.resumesOperation) return null;
  return Object.fromEntries(files.map(({ path }) => [path, readFileSync(join(gitDir, path), 'base64')]));
}

function upstreamsOf(git: Git, refs: Snapshot['refs']): Snapshot['upstreams'] {
  if (Object.keys(refs).length === 0) return [];
  return (git.maybe(['config', '-z', '--get-regexp', '^branch\\..*\\.(remote|merge)$']) ?? '')
    .split('\0')
    .flatMap((entry) => {
      const [, key = '', branch, value = ''] = /^(branch\.(.*)\.\w+)\n(.*)/.exec(entry) ?? [];
      return branch && `refs/heads/${branch}` in refs ? [[key, value] as const] : [];
    });
}

/** A snapshot appears whole or not at all: its folder gets its name last. */
export function takeSnapshot(
  git: Git,
  { root, gitDir, commonDir }: Worktree,
  stakes: Stakes,
  cause: Pick<Snapshot, 'at' | 'command'>,
  env: Environment,
): Snapshot {
  const id = randomBytes(4).toString('hex');
  const draft = folderOf(env, `${id}.draft`);
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  try {
    const { kept, leftOut, bytes } = fitting(root, stakes.paths);
    const files = kept.flatMap(({ path, stats }, position): KeptFile[] => {
      const copy = String(position);
      try {
        if (!stats) return [{ path, kind: 'absent' }];
        if (stats.isSymbolicLink()) return [{ path, kind: 'link', target: readlinkSync(join(root, path)) }];
        copyFileSync(join(root, path), join(draft, copy), constants.COPYFILE_FICLONE);
        return [{ path, kind: 'file', copy, mode: stats.mode & 0o777 }];
      } catch {
        leftOut.push(path);
        return [];
      }
    });

    const paths = new Set(files.map(({ path }) => path));
    const listed = paths.size > 0 ? git.fields(['ls-files', '--stage', '-z']) : [];
    const entries = listed.filter((entry) => paths.has(entry.slice(entry.indexOf('\t') + 1)));
    const blobs = entries
      .filter((entry) => !entry.startsWith('160000'))
      .map((entry) => entry.split(' ', 2)[1] ?? '');
    const { head, refs, revisions } = historyAt(git, stakes);
    const packed = [[...blobs, ...revisions], blobs].find((objects) => fitsInPack(git, objects)) ?? [];
    const pack =
      packed.length > 0 ? git.bytes(['pack-objects', '-q', '--revs', '--stdout'], asInput(packed)) : null;
    if (pack) writeFileSync(join(draft, PACK), pack);

    const snapshot: Snapshot = {
      id,
      ...cause,
      root,
      commonDir,
      head: { ref: git.maybe(['symbolic-ref', '-q', 'HEAD']), hash: head },
      refs,
      upstreams: upstreamsOf(git, refs),
      operation: operationIn(gitDir, stakes),
      stashes: stakes.stashes,
      pushes: stakes.pushes,
      removesWorktree: stakes.removesWorktree,
      files,
      entries,
      leftOut,
      bytes: bytes + (pack?.length ?? 0),
    };
    writeFileSync(join(draft, MANIFEST), JSON.stringify(snapshot));
    renameSync(draft, folderOf(env, id));
    return snapshot;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

const namesIn = (folder: string) => (statsOf(folder) ? readdirSync(folder) : []);

/** Every repository's, newest first. */
export function listSnapshots(env: Environment): Snapshot[] {
  const read = (name: string): Snapshot[] => {
    try {
      return name.endsWith('.draft')
        ? []
        : [JSON.parse(readFileSync(join(folderOf(env, name), MANIFEST), 'utf8'))];
    } catch {
      return [];
    }
  };
  return namesIn(allSnapshots(env))
    .flatMap(read)
    .sort((a, b) => b.at - a.at);
}

/** Deletes the snapshots that are too old, and then the oldest while there are too many or they take too much room. */
export function pruneSnapshots(env: Environment, now = Date.now()): void {
  const staying = new Set<string>();
  let bytes = 0;
  for (const { id, at, ...snapshot } of listSnapshots(env)) {
    bytes += snapshot.bytes;
    const fits = bytes <= LIMITS.allSnapshotBytes && staying.size < LIMITS.snapshots;
    if (fits && now - at < LIMITS.snapshotDays * DAY_MS) staying.add(id);
    else rmSync(folderOf(env, id), { recursive: true, force: true });
  }
  // What a killed hook left. A young draft may still be written.
  for (const name of namesIn(allSnapshots(env)).filter((name) => !staying.has(name))) {
    if (now - (statsOf(folderOf(env, name))?.mtimeMs ?? now) > DAY_MS)
      rmSync(folderOf(env, name), { recursive: true, force: true });
  }
}
