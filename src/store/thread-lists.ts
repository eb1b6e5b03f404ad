import type { Thread } from '../domain/ledger/thread.ts';
import type { ThreadState } from '../domain/ledger/thread-state.ts';
import { NO_UPPER_BOUND, newest, type Range } from '../domain/paging.ts';
import { clip } from '../domain/text.ts';
import { folded, nameTerms } from '../domain/worklog/search-terms.ts';
import type { Scope } from './database.ts';
import { direction, empty, integers, join, type Row, type Sql, select, sql } from './rows.ts';
import { FIRST_THREAD_KEY, findByTerms, indexTerms } from './search.ts';

/** A title can be a whole pasted request. Search covers its start. */
const SEARCHED_CHARACTERS = 200;
/** A text that more titles hold is common enough to be found by reading the list. */
const MOST_MATCHES = 500;

/** Null leaves a field unfiltered. */
export interface ThreadFilter {
  readonly repository: string | null;
  readonly unfinished: boolean | null;
  readonly state: ThreadState | null;
  /** From `nameQuery`. Each must be in the id or the title. */
  readonly words: readonly string[];
  /** Only threads whose YOLO window is open at this time. */
  readonly windowOpenAt: number | null;
}

export const searchTextOf = ({ threadId, title }: Pick<Thread, 'threadId' | 'title'>) =>
  folded(`${threadId}\n${clip(title ?? '', SEARCHED_CHARACTERS)}`);

const threadTerms = (text: string, lengths?: number[]) =>
  Array.from(nameTerms(text, lengths), (term) => `thread ${term}`);

/** An earlier title stays in the index, since removing it would have SQLite rewrite the index. Matches are rechecked. */
export async function indexThread(scope: Scope, threadId: string, searchText: string): Promise<void> {
  const [name] = await select<Pick<Row<'ThreadName'>, 'key'>>(
    scope,
    sql`INSERT INTO "ThreadName" ("mindId", "threadId", "key")
        VALUES (${scope.mindId}, ${threadId}, 1 + COALESCE(
          (SELECT MAX("key") FROM "ThreadName" WHERE "mindId" = ${scope.mindId}), CAST(${FIRST_THREAD_KEY} AS BIGINT)))
        RETURNING "key"`,
  );
  if (name) await indexTerms(scope, name.key, threadTerms(searchText));
}

export async function unindexThread(scope: Scope, threadId: string): Promise<void> {
  const names = await select<Pick<Row<'ThreadName'>, 'key'>>(
    scope,
    sql`DELETE FROM "ThreadName" WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} RETURNING "key"`,
  );
  await scope.dialect.unindex(
    scope,
    names.map(({ key }) => key),
  );
}

/** A query for the ids of the few threads that can match. Null if no index narrows them to a few. */
async function candidates(scope: Scope, { words, windowOpenAt }: ThreadFilter): Promise<Sql | null> {
  if (windowOpenAt !== null) {
    const windows = sql`SELECT "threadId" FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "yoloOpenedBy" IS NOT NULL`;
    return sql`${windows} AND "yoloExpiresAt" > ${windowOpenAt} UNION ALL ${windows} AND "yoloExpiresAt" IS NULL`;
  }
  const terms = new Set(words.flatMap((word) => threadTerms(word, [[...word].length > 2 ? 3 : 2])));
  if (terms.size === 0) return null;
  const keys = await findByTerms(scope, terms, newest(MOST_MATCHES + 1, FIRST_THREAD_KEY));
  return keys.length > MOST_MATCHES
    ? null
    : sql`SELECT DISTINCT "threadId" || '' AS "threadId" FROM "ThreadName"
          WHERE "mindId" = ${scope.mindId} AND "key" IN (${integers(scope, keys)})`;
}

const countedBy = ({ repository, unfinished, state }: ThreadFilter) =>
  sql`${repository === null ? empty : sql`AND "repository" = ${repository}`}
      ${unfinished === null ? empty : sql`AND "unfinished" = ${unfinished}`}
      ${state === null ? empty : sql`AND "state" = ${state}`}`;

/** Candidates are materialised, or a planner would walk all threads in order and look each one up among them. */
async function matching(
  scope: Scope,
  filter: ThreadFilter,
  { above, below }: Range,
  columns: Sql,
): Promise<Sql> {
  const few = await candidates(scope, filter);
  const source = few
    ? sql`WITH "Few" AS MATERIALIZED (
            SELECT t."mindId", t."threadId", "position", "repository", "unfinished", "state", "searchText"
            FROM (${few}) AS c CROSS JOIN "Thread" t WHERE t."mindId" = ${scope.mindId} AND t."threadId" = c."threadId")
          SELECT ${columns} FROM "Few"`
    : sql`SELECT ${columns} FROM "Thread"`;
  const holdsWords = filter.words.map(
    (word) => sql`AND "searchText" LIKE ${`%${word.replace(/[!%_]/g, '!$&')}%`} ESCAPE '!'`,
  );
  return sql`${source} WHERE "mindId" = ${scope.mindId} AND "position" > ${above} AND "position" < ${below}
    ${countedBy(filter)} ${join([empty, ...holdsWords], ' ')}`;
}

export const listThreadIds = async (scope: Scope, filter: ThreadFilter, range: Range) =>
  select<Pick<Row<'Thread'>, 'threadId' | 'position'>>(
    scope,
    sql`${await matching(scope, filter, range, sql`"threadId", "position"`)}
        ORDER BY "position" ${direction(range)} LIMIT ${range.take}`,
  );

export async function countThreads(scope: Scope, filter: ThreadFilter): Promise<number> {
  const [row] = await select<{ count: number | null }>(
    scope,
    filter.words.length === 0 && filter.windowOpenAt === null && filter.state === null
      ? sql`SELECT SUM("count") AS "count" FROM "ThreadCount" WHERE "mindId" = ${scope.mindId} ${countedBy(filter)}`
      : await matching(scope, filter, newest(NO_UPPER_BOUND), sql`COUNT(*) AS "count"`),
  );
  return row?.count ?? 0;
}

/** The latest unfinished threads of a repository, and of one branch in it. */
export async function listUnfinishedThreadIds(
  scope: Scope,
  repository: string,
  branch: string | null,
  limit: number,
) {
  const latest = (where: Sql) =>
    sql`SELECT * FROM (
          SELECT "threadId" FROM "Thread"
          WHERE "mindId" = ${scope.mindId} AND "repository" = ${repository} AND "unfinished" = ${true} ${where}
          ORDER BY "position" DESC LIMIT ${limit}) AS t`;
  const query = sql`${latest(empty)} UNION ${latest(sql`AND "branch" = ${branch ?? ''}`)}`;
  return (await select<Pick<Row<'Thread'>, 'threadId'>>(scope, query)).map((row) => row.threadId);
}
