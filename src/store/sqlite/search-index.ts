import type { Dialect, Scope } from '../database.ts';
import { direction, select, sql } from '../rows.ts';

/** An FTS5 row id is the mind above the position, so a mind's entries are one ordered range of the index. */
const POSITION_BITS = 40;
const LAST_POSITION = 2 ** POSITION_BITS - 1;

const rowIdOf = ({ mindId }: Scope, position: number) =>
  (BigInt(mindId) << BigInt(POSITION_BITS)) + BigInt(Math.min(position, LAST_POSITION));

export const searchIndex: Pick<Dialect, 'index' | 'unindex' | 'search'> = {
  async index(scope, documents) {
    const items = scope.dialect.items(documents.map(({ position, terms }) => [position, terms.join(' ')]));
    await scope.db.$executeRaw`
      INSERT INTO "EntrySearch" (rowid, terms) SELECT ${rowIdOf(scope, 0)} + (value->>0), value->>1 FROM ${items}`;
  },

  async unindex(scope, positions) {
    await scope.db.$executeRaw`
      DELETE FROM "EntrySearch"
      WHERE rowid IN (SELECT ${rowIdOf(scope, 0)} + value FROM ${scope.dialect.items(positions)})`;
  },

  async search(scope, terms, range) {
    const match = terms.map(({ text, isPrefix }) => `"${text}"${isPrefix ? '*' : ''}`).join(' ');
    const rows = await select<{ position: number }>(
      scope,
      sql`SELECT rowid - ${rowIdOf(scope, 0)} AS position FROM "EntrySearch"
          WHERE "EntrySearch" MATCH ${match}
            AND rowid > ${rowIdOf(scope, range.above)} AND rowid < ${rowIdOf(scope, range.below)}
          ORDER BY rowid ${direction(range)} LIMIT ${range.take}`,
    );
    return rows.map((row) => row.position);
  },
};
