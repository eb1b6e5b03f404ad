import type { Range } from '../domain/paging.ts';
import { entryTerms, folded, nameTerms } from '../domain/worklog/search-terms.ts';
import type { Entry, Worklog } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { bulkInsert, integers, join, type Row, type Sql, select, sql, texts } from './rows.ts';

/*
 * One inverted index finds entries by their words, and worklogs by their names. It holds a fingerprint of
 * each term and never the term, because neither database erases a deleted row from such an index at once.
 */

/** Entries are indexed under their positions, and the names of worklogs and of threads above any position. */
const FIRST_NAME_KEY = 2 ** 39;
export const FIRST_THREAD_KEY = 2 ** 39 + 2 ** 38;
/** A text that more worklogs hold is common enough to be found by reading the list. */
const MOST_NAME_MATCHES = 500;

const DIGITS = Buffer.from('0123456789abcdefghijklmnopqrstuv');
const SPACE = 0x20;
const FINGERPRINT_DIGITS = 9;

/**
 * A 45-bit hash of each term, in base 32, with a space between them. It is seeded with the mind, so that no
 * search reads another mind's lists. Every append pays for this, so it makes no string for each term.
 */
function fingerprints({ mindId }: Scope, terms: readonly string[]): string {
  const text = Buffer.allocUnsafe(terms.length * (FINGERPRINT_DIGITS + 1));
  let end = 0;
  for (const term of terms) {
    let high = Math.imul(mindId, 0x9e3779b1);
    let low = ~high;
    for (let at = 0; at < term.length; at++) {
      const unit = term.charCodeAt(at);
      high = Math.imul(high ^ unit, 0x85ebca6b);
      high ^= high >>> 15;
      low = Math.imul(low ^ unit, 0xc2b2ae35);
      low ^= low >>> 13;
    }
    for (let digit = 0; digit < FINGERPRINT_DIGITS; digit++) {
      const half = digit % 2 === 0 ? high : low;
      text[end++] = DIGITS[(half >>> (27 - 5 * (digit >> 1))) & 31] ?? 0;
    }
    text[end++] = SPACE;
  }
  return text.toString('latin1', 0, end - 1);
}

/** The positions of the entries that hold all the terms. Those of a worklog that is being purged are among them. */
export function findByTerms(scope: Scope, terms: Iterable<string>, range: Range) {
  // A search starts at the range's nearest row, so one for entries must leave the names out.
  const below = range.above < FIRST_NAME_KEY ? Math.min(range.below, FIRST_NAME_KEY) : range.below;
  return scope.dialect.search(scope, fingerprints(scope, [...terms]), { ...range, below });
}

export const indexTerms = (scope: Scope, key: number, terms: Iterable<string>) =>
  scope.dialect.index(scope, [{ position: key, terms: fingerprints(scope, [...terms]) }]);

/** Worklogs by id. An entry is found by its worklog's repository. */
export type Owners = ReadonlyMap<string, Pick<Worklog, 'repository'>>;

export const indexEntries = (scope: Scope, entries: readonly Omit<Entry, 'taskId'>[], owners: Owners) =>
  scope.dialect.index(
    scope,
    entries.map((entry) => ({
      position: entry.position,
      terms: fingerprints(scope, entryTerms(entry, owners.get(entry.worklogId)?.repository ?? null)),
    })),
  );

const insertNames = bulkInsert('WorklogName', { worklogId: 'TEXT', key: 'BIGINT', text: 'TEXT' });

/** For worklogs that are not in the index. */
export async function indexNames(scope: Scope, worklogs: readonly Worklog[]): Promise<void> {
  if (worklogs.length === 0) return;
  const [last] = await select<Pick<Row<'WorklogName'>, 'key'>>(
    scope,
    sql`SELECT "key" FROM "WorklogName" WHERE "mindId" = ${scope.mindId} ORDER BY "key" DESC LIMIT 1`,
  );
  const names = worklogs.map(({ id, taskId, title }, index) => ({
    worklogId: id,
    key: (last?.key ?? FIRST_NAME_KEY) + 1 + index,
    text: folded(`${taskId}\n${title ?? ''}`),
  }));
  await insertNames(scope, names);
  await scope.dialect.index(
    scope,
    names.map(({ key, text }) => ({ position: key, terms: fingerprints(scope, [...nameTerms(text)]) })),
  );
}

export async function unindexNames(scope: Scope, worklogIds: readonly string[]): Promise<void> {
  if (worklogIds.length === 0) return;
  const rows = await select<Pick<Row<'WorklogName'>, 'key'>>(
    scope,
    sql`DELETE FROM "WorklogName" WHERE "mindId" = ${scope.mindId} AND "worklogId" IN (${texts(scope, worklogIds)})
        RETURNING "key"`,
  );
  await scope.dialect.unindex(
    scope,
    rows.map((row) => row.key),
  );
}

/** Whether the "WorklogName" row `n` holds every word. */
export const nameHolds = (words: readonly string[]): Sql =>
  join(
    words.map((word) => sql`n."text" LIKE ${`%${word.replace(/[%_!]/g, '!$&')}%`} ESCAPE '!'`),
    ' AND ',
  );

/** The ids of the worklogs whose title or task id holds every word. Null if the index cannot narrow them to a few. */
export async function findByName(scope: Scope, words: readonly string[]): Promise<string[] | null> {
  const terms = new Set(words.flatMap((word) => [...nameTerms(word, [[...word].length > 2 ? 3 : 2])]));
  if (terms.size === 0) return null;
  const range = {
    above: FIRST_NAME_KEY,
    below: FIRST_THREAD_KEY,
    order: 'desc',
    take: MOST_NAME_MATCHES + 1,
  } as const;
  const keys = await findByTerms(scope, terms, range);
  if (keys.length > MOST_NAME_MATCHES) return null;
  const rows = await select<Pick<Row<'WorklogName'>, 'worklogId'>>(
    scope,
    sql`SELECT n."worklogId" FROM "WorklogName" n
        WHERE n."mindId" = ${scope.mindId} AND n."key" IN (${integers(scope, keys)}) AND ${nameHolds(words)}`,
  );
  return rows.map((row) => row.worklogId);
}
