import type { Range } from '../../domain/paging.ts';
import type { SearchTerm } from '../../domain/worklog/search-terms.ts';
import type { Dialect, Scope } from '../database.ts';
import { headOf } from '../minds.ts';
import { direction, empty, integers, join, select, sql } from '../rows.ts';

/*
 * An entry is indexed under keys that start with its mind, so no search reads another mind's lists:
 *   7:word       it holds this term
 *   7*1a2b3c4    it holds a term that starts with these hex digits; only commit hashes are matched by prefix
 *   7/12         its position is in this block
 */
const HASH_START = /^[0-9a-f]{7}/;
const BLOCK_POSITIONS = 4096;
const NEAR_BLOCKS = 3;

const blockOf = (position: number) => Math.floor(position / BLOCK_POSITIONS);
const termKey = (mindId: number, term: string) => `${mindId}:${term}`;
const prefixKey = (mindId: number, term: string) => `${mindId}*${term.slice(0, 7)}`;
const blockKey = (mindId: number, block: number) => `${mindId}/${block}`;

function keysOf(mindId: number, position: number, terms: readonly string[]): string {
  const keys = new Set([blockKey(mindId, blockOf(position))]);
  for (const term of terms) {
    keys.add(termKey(mindId, term));
    if (HASH_START.test(term)) keys.add(prefixKey(mindId, term));
  }
  return [...keys].join(' ');
}

const keyArray = (keys: readonly string[]) => sql`string_to_array(${keys.join(' ')}, ' ')`;

async function matches(scope: Scope, terms: readonly SearchTerm[], range: Range, blocks?: number[]) {
  const { mindId } = scope;
  const keys = terms.map(({ text, isPrefix }) => (isPrefix ? prefixKey : termKey)(mindId, text));
  const wholePrefixes = terms
    .filter((term) => term.isPrefix)
    .map(({ text }) => sql`strpos(array_to_string("keys", ' '), ${` ${termKey(mindId, text)}`}) > 0`);
  // Adding 0 hides the position from the primary key, along which a rare word would be sought row by row.
  const rows = await select<{ position: number }>(
    scope,
    sql`SELECT "position" FROM "EntrySearch"
        WHERE ${join([sql`"keys" @> ${keyArray(keys)}`, ...wholePrefixes], ' AND ')}
          ${blocks ? sql`AND "keys" && ${keyArray(blocks.map((block) => blockKey(mindId, block)))}` : empty}
          AND "position" + 0 > ${range.above} AND "position" + 0 < ${range.below}
        ORDER BY "position" ${direction(range)} LIMIT ${range.take}`,
  );
  return rows.map((row) => row.position);
}

export const searchIndex: Pick<Dialect, 'index' | 'unindex' | 'search'> = {
  async index({ db, dialect, mindId }, documents) {
    const items = dialect.items(
      documents.map(({ position, terms }) => [position, keysOf(mindId, position, terms)]),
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
};
