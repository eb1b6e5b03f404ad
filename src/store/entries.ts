import { indexTerms, worklogTerm } from '../domain/worklog/search-terms.ts';
import type { Entry } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { nextChunk } from './entry-queries.ts';
import { bulkInsert, integers } from './rows.ts';

const insertRows = bulkInsert('Entry', {
  position: 'BIGINT',
  stamp: 'BIGINT',
  worklogId: 'TEXT',
  number: 'BIGINT',
  kind: 'TEXT',
  agent: 'TEXT',
  title: 'TEXT',
  idempotencyKey: 'TEXT',
  hash: 'TEXT',
  createdAt: 'BIGINT',
  bytes: 'BIGINT',
  content: 'TEXT',
});

export async function insertEntries(scope: Scope, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  await insertRows(scope, entries);
  await scope.dialect.index(
    scope,
    entries.map(({ position, worklogId, title, content }) => {
      const terms = indexTerms(title === null ? content : `${title}\n${content}`);
      terms.push(worklogTerm(worklogId));
      return { position, terms };
    }),
  );
}

/** Deletes one chunk of a worklog's entries. Returns whether there were any. */
export async function purgeEntries(scope: Scope, worklogId: string): Promise<boolean> {
  const positions = await nextChunk(scope, worklogId, 0);
  if (positions.length === 0) return false;
  await scope.dialect.unindex(scope, positions);
  await scope.db.$executeRaw`
    DELETE FROM "Entry" WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`;
  return true;
}
