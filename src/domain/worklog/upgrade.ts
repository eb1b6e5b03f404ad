import { NO_REFS, type Ref, type RefKind } from './refs.ts';
import type { Entry, RecordedKind, Worklog } from './worklog.ts';

/* Version 0.2's hooks marked an entry only by its kind, its title and the start of its idempotency key. */

const MARKS: readonly (readonly [RecordedKind, heading: string, keyStart: string])[] = [
  ['REQUEST', 'START Request', 'request:'],
  ['REPLY', 'PROGRESS Reply', 'reply:'],
  ['COMMIT', 'PROGRESS Commit', 'commit:'],
  ['PUSH', 'PROGRESS Push', 'push:'],
  ['PULL_REQUEST', 'PROGRESS Pull request', 'pullRequest:'],
  ['FILES', 'NOTE Files changed', 'files:'],
  ['FAILURE', 'ERROR Command failed', 'failure:'],
  ['COMPACTION', 'SUMMARY Compaction', 'compaction:'],
];

type Headed = Pick<Entry, 'kind' | 'title' | 'content'>;

const markOf = ({ kind, title }: Headed) => MARKS.find(([, heading]) => heading === `${kind} ${title}`);

/** `checkChain` compares stored refs with this result, so it can never change. */
export function refsInContent(entry: Headed): readonly Ref[] {
  const found = (kind: RefKind, pattern: RegExp) =>
    (entry.content.match(pattern) ?? []).map((value) => ({ kind, value }));
  switch (markOf(entry)?.[0]) {
    case 'FILES':
      return found('FILE', /\S.*/g);
    case 'COMMIT':
      return found('COMMIT', /^[0-9a-f]{7,64}(?!\S)/g);
    case 'PUSH':
      return found('COMMIT', /(?<=[0-9a-f]\.{2,3})[0-9a-f]{7,64}(?= )/g);
    case 'PULL_REQUEST':
      return found('PULL_REQUEST', /^https?:\/\/\S+/g);
    default:
      return NO_REFS;
  }
}

/** Gives an entry of an earlier release its refs and its mark. Any other entry is returned itself. */
export function upgraded<Old extends Headed & Pick<Entry, 'refs' | 'recorded' | 'idempotencyKey'>>(
  entry: Old,
): Old {
  const mark = entry.refs.length === 0 && entry.recorded === null && markOf(entry);
  if (!mark) return entry;
  const [recorded, , keyStart] = mark;
  return {
    ...entry,
    refs: refsInContent(entry),
    recorded: entry.idempotencyKey?.startsWith(keyStart) ? recorded : null,
  };
}

/** Version 0.2's hooks named a task by its request's first words and eight hex digits. This is the id without them. */
export function wordlessTaskId({ taskId, title, recorded }: Worklog): string {
  const [, name, digits] = /^(.+)-([0-9a-f]{8})$/.exec(taskId) ?? [];
  const words = title?.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,16}/gu);
  return recorded && name !== undefined && name === words?.slice(0, 5).join('-') ? `work-${digits}` : taskId;
}
