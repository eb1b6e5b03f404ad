import type { Entry, EntryKind, RecordedKind } from './worklog.ts';

/** An agent that pushes an entry with one of these kinds and titles has it briefed as a recorded one is. */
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

const SORTS: Record<keyof typeof RECORDED, RecordedKind> = {
  request: 'REQUEST',
  reply: 'REPLY',
  commit: 'COMMIT',
  push: 'PUSH',
  pullRequest: 'PULL_REQUEST',
  files: 'FILES',
  failure: 'FAILURE',
  compaction: 'COMPACTION',
};

/** The sort of recorded entry that a kind and a title stand for, if any. */
export function sortOf({ kind, title }: Pick<Entry, 'kind' | 'title'>): RecordedKind | null {
  const names = Object.keys(RECORDED) as (keyof typeof RECORDED)[];
  const name = names.find((each) => RECORDED[each].kind === kind && RECORDED[each].title === title);
  return name ? SORTS[name] : null;
}
