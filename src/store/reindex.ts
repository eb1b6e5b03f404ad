import { setTimeout as sleep } from 'node:timers/promises';
import { NO_UPPER_BOUND, newest } from '../domain/paging.ts';
import { liveClaim } from '../domain/worklog/claim.ts';
import { upgraded } from '../domain/worklog/upgrade.ts';
import type { Entry, Worklog } from '../domain/worklog/worklog.ts';
import { countEntries, countWorklogs, removeAllCounts } from './counts.ts';
import type { Client, Database, Scope } from './database.ts';
import { firstChunk, rewriteEntries, selectEntries } from './entries.ts';
import { positionsInWorklog } from './entry-positions.ts';
import { storedTimeOf } from './minds.ts';
import { dequeue, enqueue } from './queue.ts';
import { identifiers, type Row, raw, type Sql, select, sql } from './rows.ts';
import { indexEntries, indexNames, unindexNames } from './search.ts';
import { unindexThread } from './thread-lists.ts';
import { findOwners, selectWorklogs, writeWorklogs } from './worklogs.ts';

/*
 * The search index, the counts and the queue are derived from the worklogs and entries, by rules that SQL cannot state.
 * A migration that changes those rules empties them, and leaves a row in the Reindex table for each mind.
 */

const CHUNK_ROWS = 500;
const BUSY_RETRY_MS = 50;

/** Each of these takes the next rows after a position, and returns the last one's. Null: none were left. */
async function indexEntriesAbove(scope: Scope, above: number): Promise<number | null> {
  const rows = sql`"Entry" WHERE "mindId" = ${scope.mindId} AND "position" > ${above}`;
  const last = (await firstChunk(scope, rows)).at(-1)?.position;
  if (last === undefined) return null;
  const stored = await selectEntries<Omit<Entry, 'taskId'>>(
    scope,
    sql`SELECT * FROM ${rows} AND "position" <= ${last} ORDER BY "position"`,
  );
  const entries = stored.map(upgraded);
  await rewriteEntries(
    scope,
    entries.filter((entry, index) => entry !== stored[index]),
  );
  await indexEntries(scope, entries, await findOwners(scope, entries));
  await countEntries(scope, entries, 1);
  return last;
}

/** Earlier releases kept no latest agent, no mark on a recorded worklog, no queue and no events for a claim. */
function upgradedWorklog(
  worklog: Worklog,
  lastAgent: string | null,
  hasRecords: boolean,
  now: number,
): Worklog {
  const recorded = worklog.recorded || hasRecords;
  return {
    ...worklog,
    recorded,
    latestAgent: worklog.latestAgent ?? lastAgent,
    queuePosition: worklog.queuePosition ?? (recorded ? null : worklog.position),
    claimDueAt: worklog.claimDueAt ?? liveClaim(worklog, now)?.expiresAt ?? null,
  };
}

export async function indexWorklogsAbove(scope: Scope, above: number): Promise<number | null> {
  /** The column's value in the worklog's last entry that has one. */
  function latest(column: 'agent' | 'recorded'): Sql {
    const value = sql`(SELECT ${identifiers([column])} FROM "Entry" e
      WHERE e."mindId" = w."mindId" AND e."position" = p."position")`;
    return sql`(SELECT ${value} FROM (${positionsInWorklog(scope, raw('w."id"'), { range: newest(NO_UPPER_BOUND) })}) AS p
      WHERE ${value} IS NOT NULL ORDER BY p."position" DESC LIMIT 1)`;
  }
  const rows = await selectWorklogs<{ lastAgent: string | null; lastRecord: string | null }>(
    scope,
    sql`SELECT w.*, ${latest('recorded')} AS "lastRecord",
          CASE WHEN w."latestAgent" IS NULL AND w."agent" IS NOT NULL THEN COALESCE(${latest('agent')}, w."agent") END AS "lastAgent"
        FROM "Worklog" w WHERE w."mindId" = ${scope.mindId} AND w."position" > ${above} AND w."taskId" || '' IS NOT NULL
        ORDER BY w."position" LIMIT ${CHUNK_ROWS}`,
  );
  const storedAt = await storedTimeOf(scope);
  const worklogs = rows.map((row) => upgradedWorklog(row, row.lastAgent, row.lastRecord !== null, storedAt));
  await writeWorklogs(scope, worklogs);
  await dequeue(
    scope,
    worklogs.map(({ id }) => id),
  );
  await enqueue(scope, worklogs);
  await indexNames(scope, worklogs);
  await countWorklogs(scope, [], worklogs);
  return rows.at(-1)?.position ?? null;
}

/** Returns whether more is left. The first statement locks the row, so servers that start together share the work. */
async function reindexChunk(scope: Scope): Promise<boolean> {
  const { db, mindId } = scope;
  const [done] = await select<Row<'Reindex'>>(
    scope,
    sql`UPDATE "Reindex" SET "mindId" = "mindId" WHERE "mindId" = ${mindId} RETURNING "lastEntry", "lastWorklog"`,
  );
  if (!done) return false;
  const lastEntry = await indexEntriesAbove(scope, done.lastEntry);
  const lastWorklog = lastEntry === null ? await indexWorklogsAbove(scope, done.lastWorklog) : null;
  if (lastEntry === null && lastWorklog === null) await db.reindex.deleteMany({ where: { mindId } });
  else {
    const data = { lastEntry: lastEntry ?? done.lastEntry, lastWorklog: lastWorklog ?? done.lastWorklog };
    await db.reindex.updateMany({ where: { mindId }, data });
  }
  return true;
}

/** Repeats a step until it says that nothing is left. Each has its own commit, so an interrupted start loses no work. */
export async function inChunks(
  { writer, dialect }: Database,
  step: (db: Client) => Promise<boolean>,
): Promise<void> {
  for (let hasMore = true; hasMore; ) {
    try {
      hasMore = await writer.$transaction(step, { timeout: 60_000 });
    } catch (error) {
      if (dialect.troubleOf(error) !== 'BUSY') throw error;
      await sleep(BUSY_RETRY_MS);
    }
  }
}

/** Runs before anything else uses the database. */
export async function finishReindexing(database: Database): Promise<void> {
  for (const { mindId } of await database.reader.reindex.findMany()) {
    await inChunks(database, (db) => reindexChunk({ db, dialect: database.dialect, mindId }));
  }
}

/** For a mind whose import was abandoned. Deletes one chunk, and returns whether more may be left. */
export async function deleteDerivedRows(scope: Scope): Promise<boolean> {
  const names = await scope.db.worklogName.findMany({ where: { mindId: scope.mindId }, take: CHUNK_ROWS });
  await unindexNames(
    scope,
    names.map((name) => name.worklogId),
  );
  await dequeue(
    scope,
    names.map((name) => name.worklogId),
  );
  const threads = await scope.db.threadName.findMany({ where: { mindId: scope.mindId }, take: CHUNK_ROWS });
  for (const { threadId } of threads) await unindexThread(scope, threadId);
  const hasMore = names.length + threads.length > 0;
  if (!hasMore) await removeAllCounts(scope);
  return hasMore;
}
