import type { Range } from '../domain/paging.ts';
import type { Period } from '../domain/worklog/stats.ts';
import type { Entry, EntryKind } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { andInRange } from './ranges.ts';
import { direction, empty, integers, raw, type Sql, sql } from './rows.ts';

/*
 * An index on the entries would cost each commit a page for every worklog that it touches. So the keys that find
 * a worklog's entries by kind and agent have a table of their own, written a block at a time by the commit that
 * completes the block. A read takes the table's matches, and looks through the worklog's newest entries itself.
 */

/** Stored keys rely on this: a change needs a migration that gives every entry its key. */
export const BLOCK_ENTRIES = 32;

export interface EntryQuery extends Period {
  readonly range: Range;
  readonly worklogId?: string | undefined;
  readonly kind?: EntryKind | undefined;
  /** It has an index only together with a kind. */
  readonly agent?: string | undefined;
}

const KEY_COLUMNS = raw('"mindId", "worklogId", "kind", "position", "agent", "createdAt"');
const NEWEST_BLOCK = raw(`ORDER BY "position" DESC LIMIT ${BLOCK_ENTRIES}`);

/** For entries that were just stored. */
export async function writeEntryKeys(
  { db, mindId }: Scope,
  entries: readonly Pick<Entry, 'worklogId' | 'number' | 'position'>[],
): Promise<void> {
  for (const { worklogId, number, position } of entries) {
    if (number % BLOCK_ENTRIES !== 0) continue;
    await db.$executeRaw`
      INSERT INTO "EntryKey" (${KEY_COLUMNS}) SELECT ${KEY_COLUMNS} FROM "Entry"
      WHERE "mindId" = ${mindId} AND "worklogId" = ${worklogId} AND "position" <= ${position}
      ${NEWEST_BLOCK} ON CONFLICT DO NOTHING`;
  }
}

/** Call it before the entries are deleted. */
export async function deleteEntryKeys(scope: Scope, positions: readonly number[]): Promise<void> {
  await scope.db.$executeRaw`
    DELETE FROM "EntryKey" WHERE ("mindId", "worklogId", "kind", "position") IN (
      SELECT "mindId", "worklogId", "kind", "position" FROM "Entry"
      WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)}))`;
}

/** Conditions on aliased entries or keys. The range bounds the period; `+ 0` keeps the planner off its index. */
export function andMatching(alias: string, { range, worklogId, kind, agent, since, until }: EntryQuery): Sql {
  const row = raw(alias);
  return sql`${andInRange(alias, range)}
    ${worklogId === undefined ? empty : sql`AND ${row}."worklogId" = ${worklogId}`}
    ${kind === undefined ? empty : sql`AND ${row}."kind" = ${kind}`}
    ${agent === undefined ? empty : sql`AND ${row}."agent" = ${agent}`}
    ${since == null ? empty : sql`AND ${row}."createdAt" + 0 >= ${since}`}
    ${until == null ? empty : sql`AND ${row}."createdAt" + 0 <= ${until}`}`;
}

/** For `IN (…)`: positions of matches in one worklog, among which are the range's first. */
export const keyedPositions = ({ mindId }: Scope, query: EntryQuery) => sql`
  SELECT "position" FROM (
    SELECT "position" FROM "EntryKey" k WHERE "mindId" = ${mindId} ${andMatching('k', query)}
    ORDER BY "position" ${direction(query.range)} LIMIT ${query.range.take}) AS keyed
  UNION ALL SELECT "position" FROM (
    SELECT ${KEY_COLUMNS} FROM "Entry" WHERE "mindId" = ${mindId} AND "worklogId" = ${query.worklogId}
    ${NEWEST_BLOCK}) AS tail WHERE true ${andMatching('tail', query)}`;
