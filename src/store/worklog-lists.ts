import { NO_UPPER_BOUND, newest, type Range } from '../domain/paging.ts';
import { WORKLOG_STATUSES, type Worklog, type WorklogStatus } from '../domain/worklog/worklog.ts';
import { worklogCounts } from './counts.ts';
import type { Scope } from './database.ts';
import { andInRange, narrowedToPeriod } from './ranges.ts';
import { direction, join, raw, type Sql, select, sql } from './rows.ts';
import { findByName, nameHolds } from './search.ts';
import type { WorklogRow } from './worklogs.ts';

/** Null leaves a field unfiltered. */
export interface WorklogFilter {
  readonly status: WorklogStatus | null;
  /** Its first or its latest agent. */
  readonly agent: string | null;
  readonly repository: string | null;
  readonly quietSince: number | null;
  /** Only those with no live claim at this time. */
  readonly unclaimedAt: number | null;
  /** From `nameQuery`. */
  readonly words: readonly string[];
}

/** Up to this many quiet worklogs are counted one by one. */
const FEW_QUIET = 200;

const and = (conditions: readonly (Sql | false)[]) =>
  join([raw('true'), ...conditions.filter((condition) => condition !== false)], ' AND ');

const isClaimed = (now: number) => sql`w."claimExpiresAt" > ${now}`;

/** The filter as a test of the row `w`. `|| ''` and `+ 0` keep the planner off these columns' indexes. */
const matches = ({ status, agent, repository, quietSince, unclaimedAt, words }: WorklogFilter) =>
  and([
    sql`w."taskId" || '' IS NOT NULL`,
    status !== null && sql`w."status" || '' = ${status}`,
    agent !== null && sql`${agent} IN (w."agent" || '', w."latestAgent" || '')`,
    repository !== null && sql`w."repository" || '' = ${repository}`,
    quietSince !== null && sql`w."updatedAt" + 0 <= ${quietSince}`,
    unclaimedAt !== null && sql`(${isClaimed(unclaimedAt)}) IS NOT TRUE`,
    words.length > 0 &&
      sql`(SELECT ${nameHolds(words)} FROM "WorklogName" n WHERE n."mindId" = w."mindId" AND n."worklogId" = w."id")`,
  ]);

/** Conditions that each name one index range in position order. Together they cover the filter. */
function indexRanges({ status, agent, repository }: WorklogFilter): Sql[] {
  if (status === null && agent === null && repository === null) return [raw('true')];
  const agents =
    agent === null ? [false as const] : [sql`w."agent" = ${agent}`, sql`w."latestAgent" = ${agent}`];
  return (status === null ? WORKLOG_STATUSES : [status]).flatMap((one) =>
    agents.map((isAgent) =>
      and([isAgent, repository !== null && sql`w."repository" = ${repository}`, sql`w."status" = ${one}`]),
    ),
  );
}

const byIds = (scope: Scope, ids: readonly string[]) => sql`
  ${scope.dialect.items(ids.map((id) => [id]))} CROSS JOIN "Worklog" w
  WHERE w."mindId" = ${scope.mindId} AND w."id" = value->>0`;

/** A query for the worklogs that match, at most `take` from each index range. */
async function matching(scope: Scope, filter: WorklogFilter, page: Range, columns: Sql): Promise<Sql> {
  const range = await narrowedToPeriod(scope, 'Worklog', { until: filter.quietSince }, page);
  const ids = filter.words.length > 0 ? await findByName(scope, filter.words) : null;
  if (ids) {
    return sql`SELECT ${columns} FROM ${byIds(scope, ids)} AND ${matches({ ...filter, words: [] })}
      AND w."position" + 0 > ${range.above} AND w."position" + 0 < ${range.below}`;
  }
  const parts = indexRanges(filter).map(
    (indexRange) => sql`SELECT * FROM (
      SELECT ${columns} FROM "Worklog" w WHERE w."mindId" = ${scope.mindId} AND ${indexRange}
        ${andInRange('w', range)} AND ${matches(filter)}
      ORDER BY w."position" ${direction(range)} LIMIT ${range.take}) AS part`,
  );
  return join(parts, ' UNION ');
}

export async function listWorklogs(scope: Scope, filter: WorklogFilter, range: Range): Promise<Worklog[]> {
  const found = await matching(scope, filter, range, raw('w.*'));
  return select<WorklogRow>(
    scope,
    sql`SELECT * FROM (${found}) AS found ORDER BY "position" + 0 ${direction(range)} LIMIT ${range.take}`,
  );
}

async function countOf(scope: Scope, query: Sql): Promise<number> {
  const [row] = await select<{ count: number }>(
    scope,
    sql`SELECT COUNT(*) AS "count" FROM (${query}) AS counted`,
  );
  return row?.count ?? 0;
}

/**
 * Status, agent and repository have running totals. The worklogs that are claimed, or were active lately,
 * are then taken off: their number follows the size of the fleet and not of its history.
 */
export async function totalOfWorklogs(scope: Scope, filter: WorklogFilter): Promise<number> {
  const { status, agent, repository, quietSince, unclaimedAt, words } = filter;
  const countUpTo = async (most: number) =>
    countOf(scope, await matching(scope, filter, newest(most), raw('w."id"')));
  if (words.length > 0) return countUpTo(NO_UPPER_BOUND);
  if (quietSince !== null) {
    const quiet = await countUpTo(FEW_QUIET);
    if (quiet < FEW_QUIET) return quiet;
  }

  const totals = (await worklogCounts(scope, agent, repository)).filter(
    (row) => status === null || row.status === status,
  );
  const total = totals.reduce((sum, row) => sum + row.count, 0);
  const exceptions = [
    quietSince !== null && sql`w."updatedAt" > ${quietSince}`,
    unclaimedAt !== null && isClaimed(unclaimedAt),
  ].filter((exception) => exception !== false);
  if (exceptions.length === 0) return total;
  const counted = matches({ ...filter, quietSince: null, unclaimedAt: null });
  const parts = exceptions.map(
    (exception) =>
      sql`SELECT w."id" FROM "Worklog" w WHERE w."mindId" = ${scope.mindId} AND ${exception} AND ${counted}`,
  );
  return total - (await countOf(scope, join(parts, ' UNION ')));
}
