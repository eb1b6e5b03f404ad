import { withoutTerminalCodes } from '../text.ts';
import type { Entry, EntryKind, ListedEntry } from './worklog.ts';

/*
 * Hooks record a conversation as entries of a few sorts, each known by its kind and title. A long run
 * leaves hundreds, so a briefing shows only the latest few of each sort.
 */

export const RECORDED = {
  request: { kind: 'START', title: 'Request' },
  reply: { kind: 'PROGRESS', title: 'Reply' },
  commit: { kind: 'PROGRESS', title: 'Commit' },
  push: { kind: 'PROGRESS', title: 'Push' },
  pullRequest: { kind: 'PROGRESS', title: 'Pull request' },
  /** One path a line. */
  files: { kind: 'NOTE', title: 'Files changed' },
  /** The command, then the end of its output. */
  failure: { kind: 'ERROR', title: 'Command failed' },
  compaction: { kind: 'SUMMARY', title: 'Compaction' },
} as const satisfies Record<string, { kind: EntryKind; title: string }>;

type Labelled = Pick<Entry, 'kind' | 'title'>;

const is = (sort: Labelled) => (entry: Labelled) => entry.kind === sort.kind && entry.title === sort.title;

export const isRecorded = (entry: Labelled) =>
  entry.title !== null && Object.values(RECORDED).some((sort) => is(sort)(entry));

const FILE_LIST_BYTES = 64 * 1024;
const MOST_FILES = 25;
const FAILURE_LINES = 8;

/** What a briefing shows of the recorded entries, most needed first. They come newest first. */
export function recordedHighlights(entries: readonly ListedEntry[], summaryPosition: number): ListedEntry[] {
  const requests = entries.filter(is(RECORDED.request));
  const latest = (sort: Labelled, count: number) => entries.filter(is(sort)).slice(0, count);
  let bytes = 0;
  const fileLists = entries.filter(is(RECORDED.files)).filter((entry) => {
    const isReached = bytes < FILE_LIST_BYTES;
    bytes += entry.bytes;
    return isReached;
  });
  const highlights = [
    ...requests.slice(0, 1),
    // The latest request is often only "go on", and the first one says what the work is.
    ...requests.slice(-1),
    ...latest(RECORDED.reply, 1),
    ...fileLists,
    ...latest(RECORDED.commit, 5),
    ...latest(RECORDED.failure, 2).filter((entry) => entry.position > summaryPosition),
    ...latest(RECORDED.pullRequest, 2),
    ...latest(RECORDED.push, 1),
    ...requests.slice(1, 4),
  ];
  return [...new Set(highlights)];
}

function fileList(lists: readonly Entry[]): string {
  const paths = [...new Set(lists.flatMap((entry) => entry.content.split(/\r?\n/)).filter(Boolean))];
  const more = paths.length - MOST_FILES;
  return [...paths.slice(0, MOST_FILES), ...(more > 0 ? [`… and ${more} more`] : [])].join('\n');
}

function commandAndLastLines(failure: string): string {
  const lines = withoutTerminalCodes(failure)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '');
  return (lines.length > FAILURE_LINES + 2 ? [lines[0], '…', ...lines.slice(-FAILURE_LINES)] : lines).join(
    '\n',
  );
}

/** Folds the lists of files into the newest, and keeps the end of a failed command's output. */
export function condensed(entries: readonly Entry[]): Entry[] {
  const fileLists = entries.filter(is(RECORDED.files));
  return entries.flatMap((entry) => {
    if (is(RECORDED.failure)(entry)) return { ...entry, content: commandAndLastLines(entry.content) };
    if (!is(RECORDED.files)(entry)) return entry;
    return entry === fileLists[0]
      ? { ...entry, title: 'Files changed, latest first', content: fileList(fileLists) }
      : [];
  });
}
