import type { Entry, RecordedKind } from './worklog.ts';

/** An entry that an agent pushes with one of these kinds and titles is briefed as a recorded one is. */
const SORTS = new Map<string, RecordedKind>([
  ['START Request', 'REQUEST'],
  ['PROGRESS Reply', 'REPLY'],
  ['PROGRESS Commit', 'COMMIT'],
  ['PROGRESS Push', 'PUSH'],
  ['PROGRESS Pull request', 'PULL_REQUEST'],
  ['NOTE Files changed', 'FILES'],
  ['ERROR Command failed', 'FAILURE'],
  ['SUMMARY Compaction', 'COMPACTION'],
]);

export const sortOf = ({ kind, title }: Pick<Entry, 'kind' | 'title'>) =>
  SORTS.get(`${kind} ${title}`) ?? null;
