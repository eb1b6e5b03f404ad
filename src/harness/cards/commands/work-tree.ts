// The subcommands that overwrite or remove files: `restore`, `reset`, `clean`, `stash` and `worktree`.
import { existsSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { counted } from '../../../domain/text.ts';
import { filesUnder, statsOf } from '../files.ts';
import { CannotTell, stashesOf, worktreeNamed } from '../run-git.ts';
import type { ScratchRepository, UncommittedFile } from '../scratch-repository.ts';
import { loseCommits, loseFiles, type Rehearse, type Step, understanding } from './step.ts';

const MOST_NAMED_PATHS = 200;

/** Untracked paths, with each folder given as its files unless they are too many. */
function untracked(
  repository: ScratchRepository,
  paths: readonly string[],
  status = '??',
): UncommittedFile[] {
  return paths
    .flatMap((path) => filesUnder(repository.real.root, path))
    .filter((path) => !repository.rewritten.has(path))
    .map((path) => ({ path, status }));
}

/** Of paths that the index lacks, those where something is in the way. */
const inTheWay = (repository: ScratchRepository, paths: readonly string[]) =>
  untracked(
    repository,
    paths.filter((path) => statsOf(join(repository.real.root, path))),
  );

/** Pairs of a status letter and a path, from `--name-status -z`. */
const namedChanges = (fields: readonly string[]) =>
  fields.flatMap((status, at) => (at % 2 === 0 ? [{ status, path: fields[at + 1] ?? '' }] : []));

function doubtSubmodules({ repository, findings }: Step, discards: boolean): void {
  const { settings, real } = repository;
  const recurses = /^(?:true|yes|on|1)$/i.test(settings.get('submodule.recurse') ?? '');
  if (!recurses || !existsSync(join(real.root, '.gitmodules'))) return;
  findings.doubts.add('what happens in the submodules');
  if (discards) findings.reachSubmodules.add(real.root);
}

/** Takes the index and the work tree from HEAD to another commit, as `checkout` does; with `force`, as `reset --hard`. */
export function checkOut(step: Step, target: string, { force = false } = {}): void {
  const { repository } = step;
  const head = repository.commitNamed('HEAD');
  doubtSubmodules(step, force);
  const changes =
    head === target
      ? []
      : namedChanges(repository.git.fields(['diff-tree', '-r', '-z', '--name-status', head, target]));
  const changed = new Set(changes.map(({ path }) => path));
  const having = (letter: string) =>
    changes.filter(({ status }) => status === letter).map(({ path }) => path);
  const removed = new Set(having('D'));
  const blocking = inTheWay(repository, having('A')).filter(({ path }) => !removed.has(path));

  if (force) {
    loseFiles(step, [...blocking, ...repository.uncommitted(), ...repository.hiddenChanges()]);
    repository.changeIndexLater(['read-tree', '--reset', '-i', target]);
    rmSync(join(repository.folder, 'MERGE_HEAD'), { force: true });
  } else if (changes.length > 0) {
    const pathspec = changed.size > MOST_NAMED_PATHS ? [] : [...changed].map((path) => `:(literal)${path}`);
    const [obstacle] = [
      ...blocking,
      ...repository.uncommitted({ pathspec }).filter(({ path }) => changed.has(path)),
    ];
    if (obstacle) throw new CannotTell(`git may refuse, as ${obstacle.path} has uncommitted changes`);
    repository.changeIndexLater(['read-tree', '-m', '-i', head, target]);
  }
  for (const path of changed) repository.rewritten.add(path);
}

/** A change to the index alone would part a rewritten file from the entry that stands in for it. */
function changeIndexAlone({ repository, cwd, isLast }: Step, args: readonly string[]): void {
  if (isLast) return;
  if (repository.rewritten.size > 0)
    throw new CannotTell('it unstages after an earlier step has changed files');
  repository.indexed.text(args, { cwd });
}

interface Restoring {
  readonly pathspec: readonly string[];
  /** A commit. Null: the index. */
  readonly source: string | null;
  readonly writesIndex: boolean;
  /** Files that the source lacks stay, as with `checkout`. */
  readonly overlay: boolean;
}

export function restoreFiles(step: Step, { pathspec, source, writesIndex, overlay }: Restoring): void {
  const { repository, cwd } = step;
  const git = repository.indexed;
  git.text(['ls-files', '--error-unmatch', ...(source ? [`--with-tree=${source}`] : []), '--', ...pathspec], {
    cwd,
  });
  doubtSubmodules(step, true);
  const files = [
    ...repository.uncommitted({ pathspec, cwd }),
    ...repository.hiddenChanges({ pathspec, cwd }),
  ];
  if (files.some(({ status }) => /U|AA|DD|^.A/.test(status)))
    throw new CannotTell('a file is in conflict, or only intended');
  if (source === null) {
    loseFiles(
      step,
      files.filter(({ status }) => status[1] !== ' '),
    );
    return;
  }

  const differing = namedChanges(
    git.fields(
      ['diff-index', '--cached', '-z', '--name-status', '--ignore-submodules', source, '--', ...pathspec],
      { cwd },
    ),
  );
  const having = (letter: string) =>
    differing.filter(({ status }) => status === letter).map(({ path }) => path);
  const spared = new Set(overlay ? having('A') : []);
  const changed = new Set(differing.map(({ path }) => path).filter((path) => !spared.has(path)));
  const isLost = ({ path, status }: UncommittedFile) =>
    !spared.has(path) && (status[1] !== ' ' || (writesIndex && changed.has(path)));
  loseFiles(step, [...inTheWay(repository, having('D')), ...files.filter(isLost)]);
  if (step.isLast || changed.size === 0) return;
  if (!writesIndex) throw new CannotTell('it leaves files that differ from the index');
  const input = [...changed].map((path) => `:(literal)${path}\0`).join('');
  git.text(['reset', '-q', source, '--pathspec-from-file=-', '--pathspec-file-nul'], { input });
  for (const path of changed) repository.rewritten.add(path);
}

const readRestore = understanding('-S --staged -W --worktree', '-s --source');

export const restore: Rehearse = (step) => {
  const parsed = readRestore(step.args);
  const writesIndex = parsed.has('-S', '--staged');
  if (parsed.operands.length === 0) return false;
  if (writesIndex && !parsed.has('-W', '--worktree')) {
    changeIndexAlone(step, ['restore', ...step.args]);
    return true;
  }
  const name = parsed.values('-s', '--source').at(-1) ?? (writesIndex ? 'HEAD' : null);
  const source = name && step.repository.commitNamed(name);
  restoreFiles(step, { pathspec: parsed.operands, source, writesIndex, overlay: false });
  return true;
};

const readReset = understanding('--soft --mixed --hard');

export const reset: Rehearse = (step) => {
  const { repository, args } = step;
  const { options, operands } = readReset(args);
  const mode = options.findLast(({ name }) => /^--(?:soft|mixed|hard)$/.test(name))?.name;
  const hasPaths = operands.length > 1 || args.slice(0, -1).includes('--');
  const head = repository.commitAt('HEAD');
  const target = hasPaths ? null : operands[0] ? repository.commitAt(operands[0]) : head;
  const ref = repository.branch ?? 'HEAD';
  if (mode !== '--hard') {
    // No change is lost: it stays in the work tree. A later step may discard it, and an undo then needs the commit.
    if (target && target !== head) step.findings.stakesIn(repository.real.root).refs.add(ref);
    if (mode !== '--soft') changeIndexAlone(step, ['reset', '-q', ...args]);
    else repository.indexed.text(['reset', '-q', ...args]);
    return true;
  }
  if (!target || !head) throw new CannotTell(`${operands[0] ?? 'HEAD'} is no commit that is known here`);
  checkOut(step, target, { force: true });
  if (target !== head || step.findings.doubts.size > 0) loseCommits(step, ref, head, [target], 'would leave');
  if (step.isLast) return true;
  repository.git.text(['update-ref', 'ORIG_HEAD', head]);
  repository.git.text(['update-ref', 'HEAD', target]);
  return true;
};

/** Undoes the C-style quoting that git gives an unusual name. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const byteOf = (_: string, code: string) =>
    code.length === 3
      ? String.fromCharCode(Number.parseInt(code, 8))
      : ('\x07\b\t\n\v\f\r'['abtnvfr'.indexOf(code)] ?? code);
  return Buffer.from(name.slice(1, -1).replace(/\\(\d{3}|.)/g, byteOf), 'latin1').toString();
}

const readClean = understanding('-f --force -d -x -X', '-e --exclude');

export const clean: Rehearse = (step) => {
  const { repository, cwd } = step;
  const parsed = readClean(step.args);
  if (!parsed.has('-f', '--force') && repository.settings.get('clean.requireforce') !== 'false') return false;
  if ([...repository.rewritten].some((path) => /(?:^|\/)\.gitignore$/.test(path)))
    step.findings.doubts.add('what is ignored once .gitignore has changed');
  const flags = parsed.options.flatMap(({ name, value }) =>
    value !== undefined ? [name, value] : /^-(?:q|-quiet)$/.test(name) ? [] : [name],
  );
  const paths = repository.indexed
    .lines(['clean', '--dry-run', ...flags, '--', ...parsed.operands], { cwd })
    .flatMap((line) => /^Would remove (.+)/s.exec(line)?.[1] ?? [])
    .map((name) => relative(repository.real.root, resolve(cwd, unquoted(name))).replaceAll('\\', '/'));
  loseFiles(step, untracked(repository, paths, parsed.has('-X') ? '!!' : '??'));
  return true;
};

const readStash = understanding('-u --include-untracked', '-m --message');

export const stash: Rehearse = (step) => {
  const { repository, findings, args } = step;
  const parsed = readStash(args);
  const [verb = 'push', name = '0', ...more] = parsed.operands;
  const { git } = repository;
  if (verb === 'push' && parsed.operands.length <= 1 && !args.includes('--')) {
    if (step.isLast) return true;
    const files = repository.uncommitted({ untracked: parsed.has('-u', '--include-untracked') });
    for (const { path } of files) repository.rewritten.add(path);
    repository.changeIndexLater(['read-tree', '--reset', '-i', repository.commitNamed('HEAD')]);
    if (files.length > 0) repository.hasStashed = true;
    return true;
  }
  if (verb !== 'drop' && verb !== 'clear') throw new CannotTell(`\`git stash ${verb}\` is not rehearsed`);
  if (repository.hasStashed) throw new CannotTell('it drops a stash after the line has made one');
  const { stashes: dropped } = findings.stakesIn(repository.real.root);
  const left = stashesOf(git).filter(({ hash }) => !dropped.some((stash) => stash.hash === hash));
  const position = Number(/^(?:stash@\{(?=\d+\}$))?(\d+)\}?$/.exec(name)?.[1] ?? Number.NaN);
  if (Number.isNaN(position) || more.length > 0) throw new CannotTell(`${name} is no stash's number`);
  const going = verb === 'clear' ? left : left.slice(position, position + 1);
  for (const { hash, message } of going) {
    const tracked = git.fields(['diff-tree', '-r', '-z', '--name-only', `${hash}^`, hash]);
    const others = repository.commitAt(`${hash}^3`)
      ? git.fields(['ls-tree', '-r', '-z', '--name-only', `${hash}^3`])
      : [];
    const items = [...tracked, ...others];
    findings.cover(hash);
    findings.list('loses', {
      heading: `The stash “${message}”, with ${counted(items.length, 'file')}:`,
      items,
    });
  }
  dropped.push(...going);
  return verb === 'clear' || going.length > 0;
};

const readWorktree = understanding('-f --force');

export const worktree: Rehearse = (step) => {
  const { findings, args, cwd } = step;
  if (args[0] !== 'remove') throw new CannotTell(`\`git worktree ${args[0]}\` is not rehearsed`);
  const parsed = readWorktree(args.slice(1));
  const repository = step.open(worktreeNamed(step.repository.real, cwd, parsed.operands[0] ?? ''));
  const { root, gitDir, commonDir } = repository.real;
  if (gitDir === commonDir || commonDir !== step.repository.real.commonDir)
    throw new CannotTell(`${parsed.operands[0]} is no linked worktree of this repository`);
  const files = repository.uncommitted({ untracked: true });
  if (files.length > 0 && !parsed.has('-f', '--force')) return false;
  const ignored = repository.indexed.fields([
    'ls-files',
    '-z',
    '-o',
    '-i',
    '--exclude-standard',
    '--directory',
  ]);
  const stakes = findings.stakesIn(root);
  stakes.removesWorktree = true;
  loseFiles({ repository, findings }, [
    ...files,
    ...repository.hiddenChanges(),
    ...untracked(repository, ignored, '!!'),
  ]);
  if (repository.branch) step.repository.heldElsewhere.delete(repository.branch);
  else {
    const others = [...repository.originalRefs.values()];
    loseCommits(
      { ...step, repository },
      'HEAD',
      repository.commitNamed('HEAD'),
      others,
      'only on its detached',
    );
  }
  return true;
};
