// Queries for the positions of the entries that match a filter. Each reads bounded ranges of indexes.
import type { Range } from '../domain/paging.ts';
import type { Period } from '../domain/worklog/stats.ts';
import type { EntryKind } from '../domain/worklog/worklog.ts';
import { keyedUpTo, tailPositions } from './block-keys.ts';
import type { Scope } from './database.ts';
import { andInRange } from './ranges.ts';
import { direction, empty, raw, type Sql, sql } from './rows.ts';

export interface EntryQuery extends Period {
  readonly range: Range;
  readonly worklogId?: string | undefined;
  readonly kind?: EntryKind | undefined;
  /** It has an index only together with a kind. */
  readonly agent?: string | undefined;
}

/** The join hides the entries of a deleted worklog. CROSS keeps SQLite from starting at the worklogs. */
export const visible = ({ mindId }: Scope, table = raw('"Entry"')) => sql`
  ${table} e CROSS JOIN "Worklog" w
  WHERE e."mindId" = ${mindId} AND w."mindId" = e."mindId" AND w."id" = e."worklogId" AND w."taskId" IS NOT NULL`;

/** Conditions on the entries or keys named `e`. The range bounds the period; `+ 0` keeps the planner off that index. */
const andMatching = ({ kind, agent, since, until }: EntryQuery) => sql`
  ${kind === undefined ? empty : sql`AND e."kind" = ${kind}`}
  ${agent === undefined ? empty : sql`AND e."agent" = ${agent}`}
  ${since == null ? empty : sql`AND e."createdAt" + 0 >= ${since}`}
  ${until == null ? empty : sql`AND e."createdAt" + 0 <= ${until}`}`;

/** `rows` is a table named `e`, with its WHERE clause. */
const firstMatches = (rows: Sql, query: EntryQuery) => sql`
  SELECT e."position" FROM ${rows} ${andMatching(query)} ${andInRange('e', query.range)}
  ORDER BY e."position" ${direction(query.range)} LIMIT ${query.range.take}`;

const firstOfBoth = (tail: Sql, keyed: Sql, range: Range) => sql`
  SELECT * FROM (SELECT * FROM (${tail}) AS tail UNION ALL SELECT * FROM (${keyed}) AS keyed) AS found
  ORDER BY "position" ${direction(range)} LIMIT ${range.take}`;

/** In one worklog, even a deleted one. `id` may be a column of an outer query. */
export function positionsInWorklog(scope: Scope, id: string | Sql, query: EntryQuery): Sql {
  const { range, kind, agent, since, until } = query;
  const andEntryMatches = sql`AND (SELECT true FROM "Entry" e
    WHERE e."mindId" = ${scope.mindId} AND e."position" = newest."position" ${andMatching(query)})`;
  const tail = sql`SELECT * FROM (${tailPositions(scope, sql`= ${id}`)}) AS newest
    WHERE true ${andInRange('newest', range)} ${(kind ?? agent ?? since ?? until) == null ? empty : andEntryMatches}`;
  const keys = sql`"EntryKey" e WHERE e."mindId" = ${scope.mindId} AND e."worklogId" = ${id}
    ${kind === undefined ? raw(`AND e."kind" <> ''`) : empty}`;
  return firstOfBoth(tail, firstMatches(keys, query), range);
}

export function matchingPositions(scope: Scope, query: EntryQuery): Sql {
  const { range, worklogId, kind, agent } = query;
  if (worklogId !== undefined) return positionsInWorklog(scope, worklogId, query);
  if (kind === undefined || agent === undefined) return firstMatches(visible(scope), query);
  const tail = sql`${visible(scope)} AND e."position" > ${keyedUpTo(scope, range.above)}`;
  // An import gives keys to the tail too.
  const keys = sql`${visible(scope, raw('"EntryByAgent"'))} AND e."position" + 0 <= ${keyedUpTo(scope)}`;
  return firstOfBoth(
    firstMatches(tail, { ...query, range: { ...range, above: 0 } }),
    firstMatches(keys, query),
    range,
  );
}
