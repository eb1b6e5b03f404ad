import type { Range } from '../../domain/paging.ts';
import type { Scope, SearchIndex } from '../database.ts';
import { direction, empty, integers, select, sql } from '../rows.ts';

/** Beside its terms, a row has a key such as `7/12`: its mind, and the block that its position is in. */
const BLOCK_POSITIONS = 1024;
const NEAR_BLOCKS = 2;
const MOST_BLOCKS = 256;

const blockOf = (position: number) => Math.floor(position / BLOCK_POSITIONS);
const blockKey = (mindId: number, block: number) => `${mindId}/${block}`;

const keyArray = (keys: string) => sql`string_to_array(${keys}, ' ')`;

async function matches(scope: Scope, terms: string, range: Range, blocks?: number[]) {
  const { mindId } = scope;
  // Adding 0 keeps the planner off the primary key, along which a rare word would be sought row by row.
  const rows = await select<{ position: number }>(
    scope,
    sql`SELECT "position" FROM "EntrySearch"
        WHERE "keys" @> ${keyArray(terms)} AND "mindId" + 0 = ${mindId}
          ${blocks ? sql`AND "keys" && ${keyArray(blocks.map((block) => blockKey(mindId, block)).join(' '))}` : empty}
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
        [blockKey(mindId, blockOf(position)), ...new Set(terms.split(' '))].join(' '),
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
   * the mind. So the nearest blocks are asked first, and their matches tell how many blocks should fill the page.
   */
  async search(scope, terms, range) {
    const [nearest] = await select<{ position: number }>(
      scope,
      sql`SELECT "position" FROM "EntrySearch"
          WHERE "mindId" = ${scope.mindId} AND "position" > ${range.above} AND "position" < ${range.below}
          ORDER BY "position" ${direction(range)} LIMIT 1`,
    );
    if (!nearest) return [];
    const [step, end] = range.order === 'asc' ? [1, range.below] : [-1, range.above];
    for (let length = NEAR_BLOCKS; length <= MOST_BLOCKS; ) {
      const blocks = Array.from({ length }, (_, index) => blockOf(nearest.position) + step * index);
      const near = await matches(scope, terms, range, blocks);
      if (near.length === range.take || blocks.includes(blockOf(end))) return near;
      length = Math.ceil((2 * length * range.take) / near.length);
    }
    return matches(scope, terms, range);
  },

  // Autovacuum removes deleted rows from the index.
  needsCompaction: async () => false,
  compact: async () => false,
};
