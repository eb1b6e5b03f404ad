import { hash } from 'node:crypto';
import { isoTime } from '../text.ts';
import { NO_REFS, refsAsText } from './refs.ts';
import { refsInContent } from './upgrade.ts';
import type { Entry, Worklog } from './worklog.ts';

type HashedFields = Pick<
  Entry,
  'taskId' | 'number' | 'kind' | 'agent' | 'title' | 'content' | 'createdAt' | 'refs'
>;

/** Stored chains and clients depend on this recipe: it can never change. */
export function entryHash(previousHash: string | null, entry: HashedFields): string {
  const { taskId, number, kind, agent, title, content, createdAt, refs } = entry;
  const fields: unknown[] = [previousHash, taskId, number, kind, agent, title, content, isoTime(createdAt)];
  if (refs.length > 0) fields.push(refs.map((ref) => [ref.kind, ref.value]));
  return hash('sha256', JSON.stringify(fields));
}

/** Refs that the upgrade filled in are not in the hash, but they follow from the content, which is. */
const isSealed = (previousHash: string | null, entry: HashedFields & Pick<Entry, 'hash'>) =>
  entry.hash === entryHash(previousHash, entry) ||
  (entry.hash === entryHash(previousHash, { ...entry, refs: NO_REFS }) &&
    refsAsText(entry.refs) === refsAsText(refsInContent(entry)));

export interface Integrity {
  readonly intact: boolean;
  readonly firstBrokenNumber: number | null;
}

const brokenAt = (number: number): Integrity => ({ intact: false, firstBrokenNumber: number });

/** Walks a worklog's entries, oldest first. The worklog's own count and hash expose a missing tail. */
export async function checkChain(
  worklog: Pick<Worklog, 'entryCount' | 'lastHash'>,
  chunks: AsyncIterable<readonly (HashedFields & Pick<Entry, 'hash'>)[]>,
): Promise<Integrity> {
  let previousHash: string | null = null;
  let checked = 0;
  for await (const entries of chunks) {
    for (const entry of entries) {
      checked += 1;
      if (entry.number !== checked || !isSealed(previousHash, entry)) return brokenAt(checked);
      previousHash = entry.hash;
    }
  }
  if (checked !== worklog.entryCount) return brokenAt(Math.min(checked, worklog.entryCount) + 1);
  if (previousHash !== worklog.lastHash) return brokenAt(Math.max(checked, 1));
  return { intact: true, firstBrokenNumber: null };
}
