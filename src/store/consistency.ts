import type { Scope } from './database.ts';
import { noneIn, type Sql, select, sql } from './rows.ts';

/* The checks behind `worklog verify`. Each query returns no rows on an undamaged database. */

/** Enough to show the damage; a lost table would otherwise give a line per row. */
const MOST_FINDINGS = 100;

async function positions(scope: Scope, query: Sql): Promise<number[]> {
  const rows = await select<{ position: number }>(scope, sql`${query} ORDER BY 1 LIMIT ${MOST_FINDINGS}`);
  return rows.map((row) => row.position);
}

/** Where each run of missing events starts. */
export const findEventGaps = (scope: Scope, prunedPosition: number, lastPosition: number) =>
  positions(
    scope,
    sql`SELECT known."position" + 1 AS "position"
        FROM (SELECT CAST(${prunedPosition} AS BIGINT) AS "position"
          UNION ALL SELECT "position" FROM "Event" WHERE "mindId" = ${scope.mindId}) AS known
        WHERE known."position" < ${lastPosition} AND ${noneIn(sql`
          "Event" WHERE "mindId" = ${scope.mindId} AND "position" = known."position" + 1`)}`,
  );

export const findEntriesWithoutEvent = (scope: Scope, prunedPosition: number) =>
  positions(
    scope,
    sql`SELECT e."position" FROM "Entry" e
        WHERE e."mindId" = ${scope.mindId} AND e."position" > ${prunedPosition} AND ${noneIn(sql`
          "Event" v WHERE v."mindId" = e."mindId" AND v."position" = e."position"
            AND v."stamp" = e."stamp" AND v."worklogId" = e."worklogId" AND v."type" = 'ENTRY_ADDED'`)}`,
  );

export const findEntriesWithoutWorklog = (scope: Scope) =>
  positions(
    scope,
    sql`SELECT e."position" FROM "Entry" e WHERE e."mindId" = ${scope.mindId} AND ${noneIn(sql`
          "Worklog" w WHERE w."mindId" = e."mindId" AND w."id" = e."worklogId"`)}`,
  );

/** Only deleting its worklog or its thread may take away what an event points at. */
export const findEventsWithoutSubject = (scope: Scope) =>
  positions(
    scope,
    sql`SELECT v."position" FROM "Event" v WHERE v."mindId" = ${scope.mindId} AND CASE v."type"
          WHEN 'ENTRY_ADDED' THEN ${noneIn(sql`
            "Entry" e WHERE e."mindId" = v."mindId" AND e."position" = v."position"`)}
          WHEN 'WORKLOG_CREATED' THEN ${noneIn(sql`
            "Worklog" w WHERE w."mindId" = v."mindId" AND w."id" = v."worklogId"`)}
          WHEN 'LEDGER_CHANGED' THEN ${noneIn(sql`
            "Ledger" l WHERE l."mindId" = v."mindId" AND l."id" = v."ledgerId"`)}
          WHEN 'APPROVAL_CHANGED' THEN ${noneIn(sql`
            "Approval" a WHERE a."mindId" = v."mindId" AND a."id" = v."approvalId"`)}
          ELSE false END
        AND ${noneIn(sql`
          "Event" d WHERE d."mindId" = v."mindId" AND d."threadId" = v."threadId"
            AND d."position" > v."position" AND d."type" = 'THREAD_DELETED'
            AND v."type" IN ('LEDGER_CHANGED', 'APPROVAL_CHANGED')`)}
        AND (v."type" IN ('LEDGER_CHANGED', 'APPROVAL_CHANGED') OR v."worklogId" NOT IN (
          SELECT "worklogId" FROM "Event" WHERE "mindId" = ${scope.mindId} AND "type" = 'WORKLOG_DELETED'))`,
  );

/** Each version of a ledger has one event, unless some were pruned. */
export const findMiscountedLedgers = (scope: Scope, prunedPosition: number) =>
  select<{ id: string; threadId: string; version: number; events: number }>(
    scope,
    sql`SELECT l."id", l."threadId", l."version", COALESCE(changes."count", 0) AS "events"
        FROM "Ledger" l LEFT JOIN (
          SELECT "ledgerId", COUNT(*) AS "count" FROM "Event"
          WHERE "mindId" = ${scope.mindId} AND "type" = 'LEDGER_CHANGED' GROUP BY "ledgerId"
        ) AS changes ON changes."ledgerId" = l."id"
        WHERE l."mindId" = ${scope.mindId} AND l."version" <> COALESCE(changes."count", 0)
          AND (l."position" > ${prunedPosition} OR l."version" < changes."count")
        LIMIT ${MOST_FINDINGS}`,
  );
