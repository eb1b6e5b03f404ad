// What the rehearsals of git's subcommands share.
import { optionParser } from '../../../domain/gate/classifier/options.ts';
import { isKnown, UNKNOWN, wordList } from '../../../domain/gate/classifier/words.ts';
import { counted } from '../../../domain/text.ts';
import { type Findings, secretsFirst } from '../findings.ts';
import { CannotTell, shortName } from '../run-git.ts';
import type { ScratchRepository, UncommittedFile } from '../scratch-repository.ts';

const READ_COMMITS = 60;

/** One git command of the line. */
export interface Step {
  readonly args: readonly string[];
  readonly cwd: string;
  readonly repository: ScratchRepository;
  readonly findings: Findings;
  /** No git command follows, so the state that this one leaves need not be worked out. */
  readonly isLast: boolean;
  /** Only pushes follow, which need the commits that this step makes but not their files. */
  readonly onlyPushesFollow: boolean;
  /** Opens another worktree. */
  open(directory: string): ScratchRepository;
}

/** Rehearses a step. False if it would fail in a way that is known for sure; any other failure throws. */
export type Rehearse = (step: Step) => boolean;

/** Reads arguments by a list of the options that are understood. Any other may change what the command does. */
export function understanding(flags: string, valued = '', attached = '') {
  const parse = optionParser({ valued, attached });
  const understood = wordList(`-q --quiet ${flags} ${valued} ${attached}`);
  return (args: readonly string[]) => {
    const parsed = parse(args);
    const other = parsed.options.find(({ name }) => !understood.has(name));
    if (other) throw new CannotTell(`its option ${other.name.replaceAll(UNKNOWN, '…')} is not rehearsed`);
    if (!parsed.operands.every(isKnown)) throw new CannotTell('an argument is known only at run time');
    return parsed;
  };
}

/** Commits as `hash subject`, newest first. `revisions` are hashes, those to leave out with a `^`. */
export function commitsIn({ git, madeCommits }: ScratchRepository, revisions: readonly string[]) {
  const options = { input: `${revisions.join('\n')}\n` };
  const items = git
    .lines(['log', '--stdin', '--topo-order', `-${READ_COMMITS}`, '--format=%H %h %s'], options)
    .map((line) => {
      const [hash = '', short, ...subject] = line.split(' ');
      return `${madeCommits.has(hash) ? '(new)' : short} ${subject.join(' ')}`;
    });
  const total =
    items.length < READ_COMMITS
      ? items.length
      : Number(git.text(['rev-list', '--stdin', '--count'], options));
  return { items, total };
}

export function isDefaultBranch(repository: ScratchRepository, ref: string, remote = 'origin'): boolean {
  const name = ref.replace(/^refs\/heads\//, '');
  const known = repository.remoteHeads.get(`refs/remotes/${remote}/HEAD`);
  const usual = ['main', 'master', 'trunk', repository.settings.get('init.defaultbranch')];
  return usual.includes(name) || known === `refs/remotes/${remote}/${name}`;
}

/** Notes that a local ref, or a detached HEAD, moves. A ref that moves twice has one note. */
export function noteUpdate(
  { repository, findings }: Step,
  ref: string,
  commits: number,
  forced = false,
): void {
  const index = findings.updates.findLastIndex((update) => update.remote === null && update.ref === ref);
  const [earlier] = index < 0 ? [] : findings.updates.splice(index, 1);
  findings.updates.push({
    remote: null,
    ref,
    commits: commits + (earlier?.commits ?? 0),
    forced: forced || (earlier?.forced ?? false),
    isDefault: isDefaultBranch(repository, ref),
    before: repository.originalRefs.get(ref) ?? null,
    restore: null,
  });
}

/** Notes that `ref` is forced away from `before`, and lists the commits that only `before` leads to. */
export function loseCommits(
  step: Step,
  ref: string,
  before: string,
  surviving: readonly string[],
  verb: string,
) {
  const { repository, findings } = step;
  const lost = commitsIn(repository, [before, ...surviving.map((hash) => `^${hash}`)]);
  const stakes = findings.stakesIn(repository.real.root);
  stakes.refs.add(ref);
  findings.discardsLocally = true;
  for (const hash of surviving) if (!repository.madeCommits.has(hash)) stakes.surviving.add(hash);
  noteUpdate(step, ref, 0, true);
  if (lost.total === 0) return;
  findings.list('loses', { heading: `${counted(lost.total, 'commit')} ${verb} ${shortName(ref)}:`, ...lost });
}

function describe(status: string): string {
  if (status === '??') return 'untracked';
  if (status === '!!') return 'ignored';
  if (/U|AA|DD/.test(status)) return 'in conflict';
  if (status.includes('D')) return 'deleted';
  return status.includes('A') ? 'new' : 'modified';
}

/** Lists uncommitted files that a step discards. A path that ends in a slash is a folder too large to list. */
export function loseFiles(
  { repository, findings }: Pick<Step, 'repository' | 'findings'>,
  lost: readonly UncommittedFile[],
) {
  const files = secretsFirst([...new Map(lost.map((file) => [file.path, file])).values()]);
  const stakes = findings.stakesIn(repository.real.root);
  // By name only: a log that grows while the person reads must not void the approval. The snapshot has its end.
  findings.cover(files);
  findings.discardsLocally = true;
  for (const { path } of files) {
    stakes.paths.add(path);
    repository.rewritten.add(path);
  }
  if (files.length === 0) {
    if (findings.doubts.size > 0) findings.list('loses', { heading: 'No uncommitted file.' });
    return;
  }
  const isFolder = ({ path }: UncommittedFile) => path.endsWith('/');
  const folders = files.filter(isFolder);
  const counts = [
    files.length > folders.length && counted(files.length - folders.length, 'uncommitted file'),
    folders.length > 0 && counted(folders.length, 'large folder'),
  ];
  findings.list('loses', {
    heading: `${counts.filter(Boolean).join(' and ')}:`,
    items: [...folders, ...files.filter((file) => !isFolder(file))].map(
      ({ path, status }) => `${path} (${describe(status)})`,
    ),
  });
}
