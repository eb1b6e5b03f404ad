// `git add`, `rm`, `mv` and `commit`.
import { existsSync, rmSync } from 'node:fs';
import { basename, join, posix, relative, resolve } from 'node:path';
import { UNKNOWN } from '../../../domain/gate/classifier/words.ts';
import { TokenMasker } from '../../../domain/secrets.ts';
import { counted } from '../../../domain/text.ts';
import { statsOf } from '../files.ts';
import { secretsFirst } from '../findings.ts';
import { CannotTell } from '../run-git.ts';
import { commitsIn, loseFiles, noteUpdate, type Rehearse, type Step, understanding } from './step.ts';

const MOST_EXCLUDED = 500;
const MOST_SCANNED_FILES = 200;
const MOST_SCANNED_LINES = 500;
const MOST_SCANNED_BYTES = 32_768;
export const DIFF = ['--raw', '--numstat', '-z', '--no-abbrev', '-M', '--ignore-submodules=dirty'];

const fromRoot = ({ repository, cwd }: Step, path: string) =>
  relative(repository.real.root, resolve(cwd, path)).replaceAll('\\', '/');

/** `git add`, leaving out the files whose real contents are out of date. */
function stage(step: Step, flags: readonly string[], pathspec: readonly string[]): void {
  const { repository, cwd } = step;
  const rewritten = [...repository.rewritten];
  if (
    rewritten.length > MOST_EXCLUDED ||
    rewritten.some((path) => /(?:^|\/)\.git(?:ignore|attributes)$/.test(path))
  )
    throw new CannotTell('it stages files after an earlier step has changed the work tree');
  const named = pathspec.filter((path) =>
    rewritten.some((file) => `${file}/`.startsWith(`${fromRoot(step, path)}/`)),
  );
  if (named.length > 0)
    repository.indexed.text(['ls-files', '--error-unmatch', '-co', '--', ...named], { cwd });
  repository.hasStaged = true;
  const excluded = rewritten.map((path) => `:(exclude,literal,top)${path}`);
  const whole = pathspec.length === 0 && excluded.length > 0 ? [':/'] : [];
  repository.indexed.text(['add', ...flags, '--', ...pathspec, ...whole, ...excluded], { cwd });
}

const readAdd = understanding(
  '-A --all --no-all -u --update -f --force -v --verbose -N --intent-to-add --ignore-errors --ignore-removal --sparse',
);

export const add: Rehearse = (step) => {
  const parsed = readAdd(step.args);
  const addsSomething = parsed.operands.length > 0 || parsed.has('-A', '--all', '-u', '--update');
  if (addsSomething && !step.isLast)
    stage(
      step,
      parsed.options.map(({ name }) => name),
      parsed.operands,
    );
  return true;
};

const readRemove = understanding('-r -f --force --cached --ignore-unmatch');

export const remove: Rehearse = (step) => {
  const { repository, args, cwd } = step;
  const parsed = readRemove(args);
  const pathspec = parsed.operands;
  const git = repository.indexed;
  git.text(['rm', '--dry-run', ...args], { cwd });
  const paths = git.fields(['ls-files', '-z', '--full-name', '--', ...pathspec], { cwd });
  if (
    paths.some(
      (path) => repository.rewritten.has(path) || statsOf(join(repository.real.root, path))?.isDirectory(),
    )
  )
    throw new CannotTell('it removes a submodule, or a file that an earlier step changes');
  if (!parsed.has('--cached')) {
    if (parsed.has('-f', '--force')) loseFiles(step, repository.uncommitted({ pathspec, cwd }));
    for (const path of paths) repository.rewritten.add(path);
  }
  git.text(['rm', '--cached', '--force', ...args], { cwd });
  return true;
};

const readMove = understanding('-v --verbose');

export const move: Rehearse = (step) => {
  const { repository, args, cwd } = step;
  const { root } = repository.real;
  const operands = readMove(args).operands.map((path) => fromRoot(step, path));
  const git = repository.indexed;
  git.text(['mv', '--dry-run', ...args], { cwd });
  if (step.isLast) return true;
  const target = operands.pop() ?? '';
  const pathspec = operands.map((path) => `:(literal)${path}`);
  const isStale = (path: string) =>
    [...repository.rewritten].some((file) => `${file}/`.startsWith(`${path}/`));
  const unstaged = repository
    .uncommitted({ untracked: true, pathspec })
    .some(({ status }) => status[1] !== ' ');
  if (unstaged || operands.some(isStale) || repository.rewritten.has(target))
    throw new CannotTell('it moves files that have changes which are not staged');
  const isIntoFolder = statsOf(join(root, target))?.isDirectory();
  const entries = git.fields(['ls-files', '-s', '-z', '--', ...pathspec]).flatMap((entry) => {
    const [, mode, hash = '', path = ''] = /^(\d+) (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    if (mode === '160000') throw new CannotTell('it moves a submodule');
    const source = operands.find((operand) => `${path}/`.startsWith(`${operand}/`)) ?? path;
    const moved = posix.join(target, isIntoFolder ? basename(source) : '') + path.slice(source.length);
    repository.rewritten.add(path).add(moved);
    return [`0 ${hash}\t${path}\0`, `${mode} ${hash}\t${moved}\0`];
  });
  git.text(['update-index', '-z', '--index-info'], { input: entries.join('') });
  return true;
};

/** Reads the output of a diff with the flags `DIFF`: a raw record for each file, then its counts in the same order. */
export function changesIn(fields: readonly string[]) {
  const rest = fields.toReversed();
  const records: { record: string; status: string; from: string | undefined; path: string }[] = [];
  while (rest.at(-1)?.startsWith(':')) {
    const record = rest.pop() ?? '';
    const status = record.split(' ')[4]?.[0] ?? '';
    records.push({ record, status, from: status === 'R' ? rest.pop() : undefined, path: rest.pop() ?? '' });
  }
  return records.map((record) => {
    const [added = '', removed = ''] = rest.pop()?.split('\t') ?? [];
    if (record.from !== undefined) rest.length -= 2;
    return { ...record, isBinary: added === '-', added: Number(added) || 0, removed: Number(removed) || 0 };
  });
}

type Change = ReturnType<typeof changesIn>[number];

const STATUS_WORDS: Record<string, string> = { A: ' (new)', D: ' (deleted)' };

export function listChanges({ findings }: Step, changes: readonly Change[], lead = ''): void {
  const sum = (field: 'added' | 'removed') => changes.reduce((total, change) => total + change[field], 0);
  findings.cover(changes);
  findings.list('diffstat', {
    heading: `${lead}${counted(changes.length, 'file')} changed, +${sum('added')} -${sum('removed')}${changes.length > 0 ? ':' : ''}`,
    items: secretsFirst(changes).map(({ from, path, status, isBinary, added, removed }) => {
      const name = `${from === undefined ? '' : `${from} => `}${path}${STATUS_WORDS[status] ?? ''}`;
      return `${name} | ${isBinary ? 'binary' : `+${added} -${removed}`}`;
    }),
  });
}

/** The rehearsal runs no filter, so a file that has one may be stored otherwise, or not count as changed at all. */
function doubtFilters({ repository, findings }: Step, changes: readonly Change[]): void {
  const { settings, indexed } = repository;
  if (![...settings.keys()].some((key) => key.startsWith('filter.'))) return;
  const input = changes.map(({ path }) => `${path}\0`).join('');
  const filters = indexed
    .fields(['check-attr', '-z', '--stdin', 'filter'], { input })
    .filter((_, at) => at % 3 === 2);
  const used = filters.find(
    (name) => settings.has(`filter.${name}.clean`) || settings.has(`filter.${name}.process`),
  );
  if (used) findings.doubts.add(`what the filter ${used} makes of the files`);
}

/** Looks into the small new text files. A secret in a file that is committed already would be news only once. */
function noteSecrets({ repository, findings }: Step, changes: readonly Change[]): void {
  const files = changes
    .filter(
      ({ status, isBinary, added, record }) =>
        status === 'A' && !isBinary && added <= MOST_SCANNED_LINES && !record.includes(' 160000 '),
    )
    .slice(0, MOST_SCANNED_FILES);
  if (files.length === 0) return;
  const input = files.map(({ record }) => `${record.split(' ')[3]}\n`).join('');
  let rest = repository.git.bytes(['cat-file', '--batch=%(objectsize)'], { input });
  for (const { path } of files) {
    const start = rest.indexOf('\n') + 1;
    const end = start + Number(rest.toString('latin1', 0, start));
    const masker = new TokenMasker();
    masker.mask(rest.toString('utf8', start, Math.min(end, start + MOST_SCANNED_BYTES)));
    if (masker.count > 0) findings.filesWithSecrets.add(path);
    rest = rest.subarray(end + 1);
  }
}

const readCommit = understanding(
  `-a --all -i --include -o --only --amend --allow-empty --allow-empty-message --no-edit -e --edit -n --no-verify
    --verify -s --signoff --no-signoff -v --verbose --reset-author --no-gpg-sign --gpg-sign --no-post-rewrite`,
  '-m --message -F --file -C --reuse-message --author --date --cleanup --trailer --fixup --squash',
  '-S',
);

export const commit: Rehearse = (step) => {
  const { repository, findings, cwd } = step;
  const parsed = readCommit(step.args);
  const paths = parsed.operands;
  const [amends, takesAll] = [parsed.has('--amend'), parsed.has('-a', '--all')];
  if ((takesAll && paths.length > 0) || parsed.values('--fixup').some((value) => value.includes(':')))
    throw new CannotTell('this form of it is not rehearsed');
  const takesOnly = parsed.has('-o', '--only') || (paths.length > 0 && !parsed.has('-i', '--include'));
  if (!takesOnly && (takesAll || paths.length > 0)) stage(step, ['-u'], paths);

  const { git } = repository;
  const head = amends ? repository.commitNamed('HEAD') : repository.commitAt('HEAD');
  const mergeHead = join(repository.folder, 'MERGE_HEAD');
  const merged = existsSync(mergeHead) ? [repository.commitNamed('MERGE_HEAD')] : [];
  const parents = amends ? git.lines(['rev-parse', 'HEAD^@']) : [...(head ? [head] : []), ...merged];
  const base = parents[0] ?? git.text(['mktree'], { input: '' });
  const replaced = amends ? commitsIn(repository, ['HEAD^!']).items[0] : undefined;
  const [message = replaced?.replace(/^\S+ /, '') ?? '…'] = parsed.values('-m', '--message');
  const subject = message.trim().split('\n', 1).join().replaceAll(UNKNOWN, '…') || '…';

  if (takesOnly) {
    if (repository.rewritten.size > 0)
      throw new CannotTell('it names files after an earlier step has changed some');
    const flags = ['--only', '--allow-empty', '-q', '-m', subject, ...(amends ? ['--amend'] : [])];
    repository.indexed.text(['commit', ...flags, '--', ...paths], { cwd });
    repository.madeCommits.add(repository.commitNamed('HEAD'));
  }
  const changes = changesIn(
    takesOnly
      ? git.fields(['diff', ...DIFF, base, 'HEAD'])
      : repository.indexed.fields(['diff', '--cached', ...DIFF, base]),
  );
  if (changes.some(({ status }) => status === 'U'))
    throw new CannotTell('git will refuse, as files are in conflict');
  if (changes.length === 0 && parents.length < 2 && !parsed.has('--allow-empty')) {
    if (takesOnly) git.text(head ? ['update-ref', 'HEAD', head] : ['update-ref', '-d', 'HEAD']);
    findings.list('diffstat', { heading: 'Nothing to commit.' });
    return false;
  }

  if (takesOnly || repository.hasStaged) doubtFilters(step, changes);
  listChanges(step, changes, replaced && `Replaces ${replaced}. With it, `);
  if (!parsed.has('-n', '--no-verify') && existsSync(join(repository.real.hooks, 'pre-commit')))
    findings.list('diffstat', {
      heading: "The repository's pre-commit hook runs first, and may change this.",
    });
  for (const { path, status } of changes) if (status !== 'D') findings.files.add(path);
  noteSecrets(step, changes);
  noteUpdate(step, repository.branch ?? 'HEAD', 1, amends);
  if (takesOnly || step.isLast) return true;
  const tree = step.onlyPushesFollow ? `${base}^{tree}` : repository.indexed.text(['write-tree']);
  const made = repository.makeCommit(tree, parents, subject);
  git.text(['update-ref', 'HEAD', made]);
  rmSync(mergeHead, { force: true });
  return true;
};
