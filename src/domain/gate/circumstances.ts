// What a conversation, and those beside it, say about a call.
import { readMessage } from '../language/read-message.ts';
import { type Conversation, progressOf, type Thread } from '../ledger/thread.ts';
import type { EntryKind, RecordedKind } from '../worklog/worklog.ts';
import type { CardCircumstances } from './warnings.ts';

export interface SpokenTurn {
  readonly message: string;
  readonly automated: boolean;
  readonly nextAction: string | null;
}

/** A recorded entry. Lists of them are newest first. */
export interface RecordedWork {
  readonly position: number;
  readonly number: number;
  readonly agent: string | null;
  readonly recorded: RecordedKind;
  readonly kind: EntryKind;
  readonly content: string;
}

const isGoAhead = ({ message }: SpokenTurn) => /^(?:GO_AHEAD|BARE_YES)$/.test(readMessage(message, null));

/** A harness's own notice opens a turn too, but the work in it still goes back to the message before. */
export function goAheadOf(
  turns: readonly SpokenTurn[],
  { thread, ledger }: Conversation,
): CardCircumstances['goAhead'] {
  const turn = turns.find((each) => !each.automated || isGoAhead(each));
  if (!turn || !isGoAhead(turn)) return null;
  const boundTo = turn.nextAction ?? progressOf(thread).answered;
  const passage = ledger?.action?.text === boundTo ? ledger?.action?.passage : null;
  // "Do both" and "that" lean on the passage around them.
  const isVague = boundTo !== null && boundTo.split(/\s+/).length <= 2;
  return { boundTo, words: [turn.message, boundTo, isVague && passage].filter(Boolean).join('\n') };
}

const RUNS_TESTS =
  /test|spec\b|specs\b|e2e|jest|mocha|phpunit|\b(?:tox|nox|ava|cypress|verify|make check)\b/i;
const EDITS = /edit|write|patch|replace|create/i;

const pathsIn = ({ recorded, content }: RecordedWork) =>
  recorded === 'FILES' ? content.split('\n').filter((line) => !line.startsWith('… and ')) : [];

/** The files that a thread's editing tools were given, from a worklog's entry on. */
const editedBy = ({ trail }: Thread, entryNumber: number) =>
  trail.flatMap(({ tool, summary, failed, after }) =>
    EDITS.test(tool) && !/todo|task|plan/i.test(tool) && !failed && after >= entryNumber
      ? (summary?.split(', ') ?? [])
      : [],
  );

const ownWork = ({ agent }: Thread, work: readonly RecordedWork[]) =>
  work.filter((entry) => entry.agent === agent);

export function lastTestOf(thread: Thread, work: readonly RecordedWork[]): CardCircumstances['lastTest'] {
  const commandOf = ({ content }: RecordedWork) => content.split('\n', 1).join();
  const run = work.find((entry) => entry.recorded === 'CHECK' && RUNS_TESTS.test(commandOf(entry)));
  if (!run) return null;
  // A file is recorded once a turn, so only the trail shows that it was edited again.
  const later = [
    ...work.filter(({ position }) => position > run.position).flatMap(pathsIn),
    ...editedBy(thread, run.number),
  ];
  return { command: commandOf(run), passed: run.kind !== 'ERROR', changedSince: new Set(later).size };
}

/** Each file that a thread has changed since its last commit, with the position of the first record of that. */
function uncommittedBy(thread: Thread, work: readonly RecordedWork[]) {
  const own = ownWork(thread, work);
  const commit = own.find(({ recorded }) => recorded === 'COMMIT');
  const since = own.filter(({ position }) => position > (commit?.position ?? 0));
  return {
    recorded: new Map(
      since.flatMap((entry) => pathsIn(entry).map((path) => [path, entry.position] as const)),
    ),
    edited: editedBy(thread, commit?.number ?? 0),
  };
}

/**
 * After a shell call, a hook records every file that has changed, whoever changed it. So a file is the other
 * agent's if one of its tools edited it, or if it recorded the file first.
 */
export function filesOfOther(
  own: [Thread, readonly RecordedWork[]],
  other: [Thread, readonly RecordedWork[]],
): string[] {
  const [mine, theirs] = [uncommittedBy(...own), uncommittedBy(...other)];
  const seenFirst = [...theirs.recorded].filter(
    ([path, position]) => position < (mine.recorded.get(path) ?? Infinity),
  );
  return [...new Set([...theirs.edited, ...seenFirst.map(([path]) => path)])];
}

/** A worktree may lie inside another's folder, but never has its branch. */
export function worksIn(
  { place, git, process }: Thread,
  root: string,
  branch: string | null,
  machine: string | undefined,
): boolean {
  if (!place?.directory || (process && machine && process.machine !== machine)) return false;
  const isInside = place.directory.replaceAll('\\', '/').startsWith(`${root.replaceAll('\\', '/')}/`);
  return place.directory === root || (isInside && (git?.branch ?? place.branch) === branch);
}
