import type { Scope, SearchIndex } from '../database.ts';
import { direction, select, sql } from '../rows.ts';
import { executeEach } from './adapter.ts';

/** An FTS5 row id is the mind above the position, so a mind's entries are one ordered range of the index. */
const POSITION_BITS = 40;
const LAST_POSITION = 2 ** POSITION_BITS - 1;

const rowIdOf = ({ mindId }: Scope, position: number) =>
  (BigInt(mindId) << BigInt(POSITION_BITS)) + BigInt(Math.min(position, LAST_POSITION));

/** A deleted row is only marked with a tombstone, until its segment is merged. Tombstone pages have these ids. */
const FIRST_TOMBSTONE_PAGE = 2n ** 53n;
const MERGE_PAGES = 64;

const hasTombstones = async (scope: Scope) =>
  (await select(scope, sql`SELECT id FROM "EntrySearch_data" WHERE id >= ${FIRST_TOMBSTONE_PAGE} LIMIT 1`))
    .length > 0;

const merge = ({ db }: Scope, pages: number) =>
  db.$executeRaw`INSERT INTO "EntrySearch" ("EntrySearch", rank) VALUES ('merge', ${pages})`;

const totalChanges = async (scope: Scope) =>
  (await select<{ changes: number }>(scope, sql`SELECT total_changes() AS changes`))[0]?.changes ?? 0;

export const searchIndex: SearchIndex = {
  /** One row a statement: FTS5 would end a segment at each statement that may write several. */
  index: (scope, documents) =>
    executeEach(
      scope.db,
      'INSERT INTO "EntrySearch" (rowid, terms) VALUES (?, ?)',
      documents.map(({ position, terms }) => [rowIdOf(scope, position), terms]),
    ),

  async unindex(scope, positions) {
    await scope.db.$executeRaw`
      DELETE FROM "EntrySearch"
      WHERE rowid IN (SELECT ${rowIdOf(scope, 0)} + value FROM ${scope.dialect.items(positions)})`;
  },

  async search(scope, terms, range) {
    const rows = await select<{ position: number }>(
      scope,
      sql`SELECT rowid - ${rowIdOf(scope, 0)} AS position FROM "EntrySearch"
          WHERE "EntrySearch" MATCH ${terms}
            AND rowid > ${rowIdOf(scope, range.above)} AND rowid < ${rowIdOf(scope, range.below)}
          ORDER BY rowid ${direction(range)} LIMIT ${range.take}`,
    );
    return rows.map((row) => row.position);
  },

  needsCompaction: hasTombstones,

  /** A positive merge goes on with one that is under way. A negative one starts to merge everything. */
  async compact(scope) {
    const before = await totalChanges(scope);
    await merge(scope, MERGE_PAGES);
    // FTS5's manual: a merge that found nothing to do changes fewer than two rows.
    if ((await totalChanges(scope)) - before < 2) await merge(scope, -MERGE_PAGES);
    return hasTombstones(scope);
  },
};
