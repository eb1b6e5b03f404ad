import type { Range } from '../../domain/paging.ts';
import type { Scope, SearchIndex } from '../database.ts';
import { headOf } from '../minds.ts';
import { direction, empty, integers, select, sql } from '../rows.ts';

/** Beside its terms, a row has a key such as `7/12`: its mind, and the block that its position is in. */
const BLOCK_POSITIONS = 4096;
const NEAR_BLOCKS = 3;

const blockOf = (position: number) => Math.floor(position / BLOCK_POSITIONS);
const blockKey = (mindId: number, block: number) => `${mindId}/${block}`;

const keyArray = (keys: readonly string[]) => sql`string_to_array(${keys.join(' ')}, ' ')`;

async function matches(scope: Scope, terms: readonly string[], range: Range, blocks?: number[]) {
  const { mindId } = scope;
  // Adding 0 keeps the planner off the primary key, along which a rare word would be sought row by row.
  const rows = await select<{ position: number }>(
    scope,
    sql`SELECT "position" FROM "EntrySearch"
        WHERE "keys" @> ${keyArray(terms)} AND "mindId" + 0 = ${mindId}
          ${blocks ? sql`AND "keys" && ${keyArray(blocks.map((block) => blockKey(mindId, block)))}` : empty}
          AND "position" + 0 > ${range.above} AND "position" + 0 < ${range.below}
        ORDER BY "position" ${direction(range)} LIMIT ${range.take}`,
  );
  return rows.map((row) => row.position);
}

export const searchIndex: SearchIndex = {
  async index({ db, dialect, mindId }, documents) {
    const items = dialect.items(
      documents.map(({ position, terms }) => [
        position,
        [blockKey(mindId, blockOf(position)), ...terms].join(' '),
      ]),
    );
    await db.$executeRaw`
      INSERT INTO "EntrySearch" ("mindId", "position", "keys")
      SELECT ${mindId}, CAST(value->>0 AS BIGINT), string_to_array(value->>1, ' ') FROM ${items}`;
  },

  async unindex(scope, positions) {
    await scope.db.$executeRaw`
      DELETE FROM "EntrySearch" WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`;
  },

  /**
   * The index gives matches in no order, so all are read and sorted. For a common word that would be most of
   * the mind, but then the nearest blocks fill the page, and they are asked first.
   */
  async search(scope, terms, range) {
    const [start, step] =
      range.order === 'asc' ? [range.above, 1] : [Math.min(range.below, (await headOf(scope)).position), -1];
    const blocks = Array.from({ length: NEAR_BLOCKS }, (_, index) => blockOf(start) + step * index);
    const near = await matches(scope, terms, range, blocks);
    return near.length === range.take ? near : matches(scope, terms, range);
  },

  // Autovacuum removes deleted rows from the index.
  needsCompaction: async () => false,
  compact: async () => false,
};
