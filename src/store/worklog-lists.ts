import { NO_UPPER_BOUND, newest, type Range } from '../domain/paging.ts';
import { WORKLOG_STATUSES, type Worklog, type WorklogStatus } from '../domain/worklog/worklog.ts';
import { worklogCounts } from './counts.ts';
import type { Scope } from './database.ts';
import { positionsInWorklog } from './entry-positions.ts';
import { andInRange, narrowedToPeriod } from './ranges.ts';
import { yieldAfter } from './round-robin.ts';
import { direction, join, raw, type Sql, select, sql } from './rows.ts';
import { findByName, nameHolds } from './search.ts';
import { selectWorklogs, type WorklogRow } from './worklogs.ts';

/** Null leaves a field unfiltered. */
export interface WorklogFilter {
  readonly status: WorklogStatus | null;
  /** Its first or its latest agent. */
  readonly agent: string | null;
  readonly repository: string | null;
  /** Its latest activity is at or after this time. */
  readonly activeSince: number | null;
  /** Its latest activity is at or before this time. */
  readonly quietSince: number | null;
  /** Only those with no live claim at this time. */
  readonly unclaimedAt: number | null;
  /** Leaves out those whose work is done, though nobody has closed them. */
  readonly unfinished: boolean;
  /** From `nameQuery`. */
  readonly words: readonly string[];
}

/** Up to this many quiet worklogs are counted one by one. */
const FEW_QUIET = 200;
const FIRST_SLICE_ROWS = 100;
const SLICE_ROWS = 2000;

const and = (conditions: readonly (Sql | false)[]) =>
  join([raw('true'), ...conditions.filter((condition) => condition !== false)], ' AND ');

const isClaimed = (now: number) => sql`w."claimExpiresAt" > ${now}`;

/** Its last entry is a close, or it records a conversation that has nothing open in it. */
const isFinished = (scope: Scope) => sql`(
  (SELECT e."kind" FROM "Entry" e WHERE e."mindId" = w."mindId"
   AND e."position" = (${positionsInWorklog(scope, raw('w."id"'), { range: newest(1) })})) = 'CLOSE'
  OR w."recorded" AND (
    SELECT l."status" = 'COMPLETED' OR (l."status" = 'ACTIVE' AND t."state" = 'DONE')
    FROM "Ledger" l JOIN "Thread" t ON t."mindId" = l."mindId" AND t."threadId" = l."threadId"
    WHERE l."mindId" = w."mindId" AND l."worklogId" = w."id" ORDER BY l."linkPosition" DESC LIMIT 1))`;

/** The filter as a test of the row `w`. `|| ''` and `+ 0` keep the planner off these columns' indexes. */
const matches = (
  scope: Scope,
  { status, agent, repository, activeSince, quietSince, unclaimedAt, unfinished, words }: WorklogFilter,
) =>
  and([
    sql`w."taskId" || '' IS NOT NULL`,
    status !== null && sql`w."status" || '' = ${status}`,
    agent !== null && sql`${agent} IN (w."agent" || '', w."latestAgent" || '')`,
    repository !== null && sql`w."repository" || '' = ${repository}`,
    activeSince !== null && sql`w."updatedAt" + 0 >= ${activeSince}`,
    quietSince !== null && sql`w."updatedAt" + 0 <= ${quietSince}`,
    unclaimedAt !== null && sql`(${isClaimed(unclaimedAt)}) IS NOT TRUE`,
    unfinished && sql`${isFinished(scope)} IS NOT TRUE`,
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
function walking(scope: Scope, filter: WorklogFilter, range: Range, columns: Sql): Sql {
  const parts = indexRanges(filter).map(
    (indexRange) => sql`SELECT * FROM (
      SELECT ${columns} FROM "Worklog" w WHERE w."mindId" = ${scope.mindId} AND ${indexRange}
        ${andInRange('w', range)} AND ${matches(scope, filter)}
      ORDER BY w."position" ${direction(range)} LIMIT ${range.take}) AS part`,
  );
  return join(parts, ' UNION ');
}

/** Slices start small, since a common text soon fills its page. Other calls are served between them. */
async function* sliceSizes(): AsyncGenerator<number> {
  for (let size = FIRST_SLICE_ROWS; ; size = Math.min(2 * size, SLICE_ROWS)) {
    const start = performance.now();
    yield size;
    await yieldAfter(start);
  }
}

/** Queries that give the matches in order. It is one, unless a text must be sought row by row. */
async function* matching(
  scope: Scope,
  filter: WorklogFilter,
  page: Range,
  columns: Sql,
): AsyncGenerator<Sql> {
  let range = await narrowedToPeriod(
    scope,
    'Worklog',
    { since: filter.activeSince, until: filter.quietSince },
    page,
  );
  if (filter.words.length === 0) return yield walking(scope, filter, range, columns);
  const anyText = { ...filter, words: [] };
  const ids = await findByName(scope, filter.words);
  if (ids) {
    return yield sql`SELECT ${columns} FROM ${byIds(scope, ids)} AND ${matches(scope, anyText)}
      AND w."position" + 0 > ${range.above} AND w."position" + 0 < ${range.below}`;
  }
  for await (const take of sliceSizes()) {
    const [last] = await select<Pick<WorklogRow, 'position'>>(
      scope,
      sql`SELECT * FROM (${walking(scope, anyText, { ...range, take }, raw('w."position"'))}) AS slice
          ORDER BY "position" + 0 ${direction(range)} LIMIT 1 OFFSET ${take - 1}`,
    );
    if (!last) return yield walking(scope, filter, range, columns);
    const [slice, rest] =
      range.order === 'asc'
        ? [{ below: last.position + 1 }, { above: last.position }]
        : [{ above: last.position - 1 }, { below: last.position }];
    yield walking(scope, filter, { ...range, ...slice }, columns);
    range = { ...range, ...rest };
  }
}

export async function listWorklogs(scope: Scope, filter: WorklogFilter, range: Range): Promise<Worklog[]> {
  const worklogs: Worklog[] = [];
  for await (const found of matching(scope, filter, range, raw('w.*'))) {
    const query = sql`
      SELECT * FROM (${found}) AS found ORDER BY "position" + 0 ${direction(range)} LIMIT ${range.take - worklogs.length}`;
    worklogs.push(...(await selectWorklogs(scope, query)));
    if (worklogs.length === range.take) break;
  }
  return worklogs;
}

async function countOf(scope: Scope, query: Sql): Promise<number> {
  const [row] = await select<{ count: number }>(
    scope,
    sql`SELECT COUNT(*) AS "count" FROM (${query}) AS counted`,
  );
  return row?.count ?? 0;
}

/** `indexed` names the index range to read. */
const countWhere = (scope: Scope, indexed: Sql, filter: WorklogFilter) =>
  countOf(
    scope,
    sql`SELECT 1 FROM "Worklog" w WHERE w."mindId" = ${scope.mindId} AND ${indexed} AND ${matches(scope, filter)}`,
  );

/** In slices, newest first. */
async function countActiveAfter(scope: Scope, time: number, filter: WorklogFilter): Promise<number> {
  let count = 0;
  let before = filter.quietSince === null ? NO_UPPER_BOUND : filter.quietSince + 1;
  const after = (start: number) => sql`w."updatedAt" > ${start} AND w."updatedAt" < ${before}`;
  for await (const size of sliceSizes()) {
    const [last] = await select<Pick<WorklogRow, 'updatedAt'>>(
      scope,
      sql`SELECT w."updatedAt" FROM "Worklog" w WHERE w."mindId" = ${scope.mindId} AND ${after(time)}
          ORDER BY w."updatedAt" DESC LIMIT 1 OFFSET ${size - 1}`,
    );
    count += await countWhere(scope, after(last ? last.updatedAt - 1 : time), filter);
    if (!last) break;
    before = last.updatedAt;
  }
  return count;
}

/**
 * Status, agent and repository have running totals. The worklogs that are claimed, or were active lately,
 * are then taken off: their number follows the size of the fleet and not of its history.
 */
export async function totalOfWorklogs(scope: Scope, filter: WorklogFilter): Promise<number> {
  const { status, agent, repository, quietSince, unclaimedAt, words } = filter;
  async function countUpTo(most: number): Promise<number> {
    let count = 0;
    for await (const found of matching(scope, filter, newest(most), raw('w."id"')))
      count += await countOf(scope, found);
    return count;
  }
  if (words.length > 0 || filter.unfinished) return countUpTo(NO_UPPER_BOUND);
  if (filter.activeSince !== null) return countActiveAfter(scope, filter.activeSince - 1, filter);
  if (quietSince !== null) {
    const quiet = await countUpTo(FEW_QUIET);
    if (quiet < FEW_QUIET) return quiet;
  }

  const totals = (await worklogCounts(scope, agent, repository)).filter(
    (row) => status === null || row.status === status,
  );
  let total = totals.reduce((sum, row) => sum + row.count, 0);
  if (unclaimedAt !== null)
    total -= await countWhere(scope, isClaimed(unclaimedAt), { ...filter, unclaimedAt: null });
  if (quietSince !== null)
    total -= await countActiveAfter(scope, quietSince, { ...filter, quietSince: null, unclaimedAt: null });
  return total;
}
