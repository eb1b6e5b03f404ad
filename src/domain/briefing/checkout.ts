// What a briefing says of files and git: what is done, what is not committed, and what the reader's checkout lacks.
import { quotable } from '../ledger/plan.ts';
import type { GitState, Thread, TrailCall } from '../ledger/thread.ts';
import { clip, counted } from '../text.ts';
import { changedFiles, isAmong, isRead, namedFiles, shortened } from './files.ts';
import { fact, type Line, list, quotation, quote } from './lines.ts';
import { firstLineAndRest, outcomeOf, type StoryEntry } from './story.ts';

/** Where a conversation works, as far as is known. */
export interface Checkout {
  readonly machine: string | null;
  readonly directory: string | null;
  readonly branch: string | null;
  readonly git: GitState | null;
}

export const checkoutOf = ({ process, place, git }: Thread): Checkout => ({
  machine: process?.machine ?? null,
  directory: place?.directory ?? null,
  branch: git?.branch ?? place?.branch ?? null,
  git,
});

const MOST_PATHS = 60;
const MOST_COMMITS = 8;
const MOST_FOUND = 10;

const shortHash = (hash: string) => clip(quotable(hash).slice(0, 7), 7);
const shownPath = (path: string) => (/^[^\s“”,]+$/.test(path) ? clip(quotable(path), 200) : quote(path));

const ofSort = (entries: readonly StoryEntry[], sort: StoryEntry['recorded']) =>
  entries.filter(({ recorded }) => recorded === sort);

const paths = (label: string, all: readonly string[], weight: number, total = all.length) =>
  list(label, all.slice(0, MOST_PATHS).map(shownPath), weight, total);

export function lastCheckLines(entries: readonly StoryEntry[]): Line[] {
  const check = ofSort(entries, 'CHECK').at(-1);
  if (!check) return [];
  const [command, output] = firstLineAndRest(check.content);
  const failed = check.kind === 'ERROR';
  const changed = changedFiles(entries);
  const since = changedFiles(entries.filter(({ number }) => number > check.number));
  return [
    fact(
      `${quote(command)} ${outcomeOf(check)}${since.length === 0 ? ', and no file has changed since' : ''}.`,
      12,
    ),
    ...(output ? [quotation('Output', output, 'START', () => (failed ? 5000 : 200))] : []),
    ...paths(
      'Changed since, and not checked',
      since.map((path) => shortened(path, changed)),
      500,
    ),
  ];
}

const isElsewhere = (there: Checkout, here: Checkout) =>
  (['machine', 'directory'] as const).some(
    (key) => there[key] !== null && here[key] !== null && there[key] !== here[key],
  );

/** The reader is in the same directory, where a person may have switched, committed or discarded since. */
function changedSince({ branch, git }: Checkout, here: Checkout): string[] {
  if (branch !== null && here.branch !== null && branch !== here.branch)
    return [`This directory is now on branch ${quote(here.branch)}, not the branch of that work.`];
  const now = here.git;
  if (!git?.head || !now?.head) return [];
  if (git.head !== now.head) return [`HEAD has moved since, to ${shortHash(now.head)}.`];
  if (now.uncommitted.length < now.uncommittedTotal) return [];
  const gone = git.uncommitted.filter((path) => !now.uncommitted.includes(path));
  return [
    gone.length > 0
      ? `Since then, the changes to ${counted(gone.length, 'file')} were undone or stashed, such as ${gone.slice(0, 3).map(shownPath).join(', ')}.`
      : 'This is the checkout that it worked in, as it left it, with its changes in place.',
  ];
}

/** Uncommitted files stay in their directory, and commits on their branch. */
function missingLines(there: Checkout, here: Checkout, uncommitted: number, commits: number): string[] {
  if (!isElsewhere(there, here)) return changedSince(there, here);
  const isSameHead = there.git?.head != null && there.git.head === here.git?.head;
  const machine = there.machine !== null && here.machine !== null && there.machine !== here.machine;
  const where = `${there.directory ? `in ${quote(there.directory, 300)}` : 'in a checkout'}${machine ? ' on another machine' : ''}`;
  const { ahead, upstream } = there.git ?? {};
  const reach =
    upstream && ahead === 0
      ? `They are pushed to ${quote(upstream)}.`
      : upstream && ahead
        ? `${counted(ahead, 'commit is', 'commits are')} not pushed.`
        : 'No push of them is known.';
  return [
    `THIS IS ANOTHER CHECKOUT. The work was done ${where}.`,
    ...(uncommitted > 0
      ? [
          `Its ${counted(uncommitted, 'uncommitted file')} ${uncommitted === 1 ? 'is' : 'are'} missing here: those changes are only there.`,
        ]
      : []),
    ...(!isSameHead && (commits > 0 || ahead)
      ? [
          `Its commits may be missing here too${here.git?.head ? `, where HEAD is ${shortHash(here.git.head)}` : ''}. ${reach}`,
        ]
      : []),
  ];
}

export function checkoutLines(
  entries: readonly StoryEntry[],
  earlierEntries: readonly StoryEntry[],
  there: Checkout | null,
  here: Checkout | null,
): Line[] {
  const git = there?.git ?? null;
  const commits = ofSort(entries, 'COMMIT');
  const changed = changedFiles(entries);
  const sinceCommit = changedFiles(entries.filter(({ number }) => number > (commits.at(-1)?.number ?? 0)));
  // Git's list may be cut short, and then the entries say more.
  const isListed = git !== null && git.uncommitted.length >= git.uncommittedTotal;
  const uncommitted = changed.filter(
    (path) => git?.uncommitted.includes(path) || (!isListed && sinceCommit.includes(path)),
  );
  const others = git?.uncommitted.filter((path) => !changed.includes(path)) ?? [];
  const changedEarlier = changedFiles(earlierEntries);
  const leftOver = others.filter((path) => changedEarlier.includes(path));
  const foreign = others.filter((path) => !leftOver.includes(path));
  const total = git?.uncommittedTotal ?? uncommitted.length;
  const state = [
    there?.branch && `Branch ${quote(there.branch)}`,
    git?.head && `HEAD ${shortHash(git.head)}`,
    git?.upstream &&
      git.ahead !== null &&
      (git.ahead > 0
        ? `${counted(git.ahead, 'commit')} not pushed to ${quote(git.upstream)}`
        : `all pushed to ${quote(git.upstream)}`),
    git && total === 0 && 'nothing uncommitted',
  ].filter(Boolean);
  const commit = ({ content }: StoryEntry) =>
    `${shortHash(content)} ${quote(content.replace(/^\S+ ?/, ''), 100)}`;
  return [
    ...(there && here ? missingLines(there, here, total, commits.length) : []).map((text) => fact(text, 20)),
    ...(state.length > 0
      ? [fact(`${there && here && isElsewhere(there, here) ? 'There: ' : ''}${state.join(', ')}.`, 8)]
      : []),
    ...list(
      'Commits, latest first',
      commits.toReversed().slice(0, MOST_COMMITS).map(commit),
      500,
      commits.length,
    ),
    ...ofSort(entries, 'PUSH')
      .slice(-1)
      .map(({ content }) => fact(`Last push: ${quote(content)}`, 3)),
    ...ofSort(entries, 'PULL_REQUEST')
      .slice(-2)
      .map(({ content }) => fact(`Pull request: ${quote(content)}`, 6)),
    ...paths(
      git ? 'Changed and uncommitted' : commits.length > 0 ? 'Changed since the last commit' : 'Changed',
      uncommitted,
      1400,
    ),
    ...paths('Uncommitted from earlier work in the conversation', leftOver, 400),
    ...paths(
      'Uncommitted, but not changed by this work',
      foreign,
      200,
      Math.max(total - uncommitted.length - leftOver.length, foreign.length),
    ),
    ...paths(
      'Changed earlier',
      changed.filter((path) => !uncommitted.includes(path)),
      500,
    ),
  ];
}

/** The files that were read or spoken of and that `shown` does not name. The next to change is often among them. */
export function otherFileLines(
  entries: readonly StoryEntry[],
  calls: readonly TrailCall[],
  shown: string,
): Line[] {
  const named = (...sorts: StoryEntry['recorded'][]) =>
    entries
      .filter(({ recorded }) => sorts.includes(recorded))
      .toReversed()
      .flatMap(({ content }) => namedFiles(content));
  const read = calls.filter((call) => isRead(call) && !call.failed).flatMap(({ summary }) => summary ?? []);
  const changed = changedFiles(entries);
  // `console.log` is no file, unless the work has files of that type.
  const typeOf = (name: string) => name.slice(name.lastIndexOf('.'));
  const types = new Set([...changed, ...read].map(typeOf));
  const others: string[] = [];
  for (const path of new Set([
    ...read.reverse(),
    ...calls
      .toReversed()
      .flatMap(({ found }) => namedFiles(found ?? ''))
      .slice(0, MOST_FOUND),
    ...named('PLAN', 'REQUEST'),
    ...named('WORDS', 'REPLY', 'REPORT', 'COMPACTION'),
  ])) {
    if (others.length === MOST_PATHS) break;
    const isFile = path.includes('/') || types.has(typeOf(path));
    if (isFile && !shown.includes(path) && !isAmong(path, changed) && !isAmong(path, others))
      others.push(path);
  }
  return paths('Also read, found or named, and not changed', others, 600);
}
