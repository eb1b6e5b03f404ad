import { EVENT_TYPES, type Event, type EventFilter } from '../domain/activity/event.ts';
import type { Range } from '../domain/paging.ts';
import type { Period } from '../domain/worklog/stats.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import { keyedUpTo } from './block-keys.ts';
import type { Scope } from './database.ts';
import { eventsInPeriod } from './ranges.ts';
import {
  bulkInsert,
  direction,
  empty,
  integers,
  join,
  keyedBy,
  type RowAs,
  raw,
  type Sql,
  select,
  sql,
} from './rows.ts';

type EventRow = RowAs<'Event', Event>;

export const insertEvents = bulkInsert('Event', {
  position: 'BIGINT',
  stamp: 'BIGINT',
  type: 'TEXT',
  at: 'BIGINT',
  actor: 'TEXT',
  agent: 'TEXT',
  claimGeneration: 'BIGINT',
  taskId: 'TEXT',
  threadId: 'TEXT',
  worklogId: 'TEXT',
  ledgerId: 'TEXT',
  approvalId: 'TEXT',
  subjectId: 'TEXT',
  outcome: 'TEXT',
  reason: 'TEXT',
  status: 'TEXT',
  bytes: 'BIGINT',
});

export async function listEvents(
  scope: Scope,
  filter: EventFilter,
  page: Range,
  period: Period = {},
): Promise<Event[]> {
  const { types, taskId, threadId } = filter;
  if (types?.length === 0) return [];
  const range = await eventsInPeriod(scope, period, page);
  const firstOnes = sql`ORDER BY "position" ${direction(range)} LIMIT ${range.take}`;
  const above = (start: number | Sql) => sql`
    "mindId" = ${scope.mindId} AND "position" > ${start} AND "position" < ${range.below}
    ${period.since == null ? empty : sql`AND "at" + 0 >= ${period.since}`}
    ${period.until == null ? empty : sql`AND "at" + 0 <= ${period.until}`}`;
  if (types === null && taskId === null && threadId === null) {
    return select<EventRow>(scope, sql`SELECT * FROM "Event" WHERE ${above(range.above)} ${firstOnes}`);
  }

  // One index range per type, so that a rare type is not looked for among all the others. Only positions
  // are selected, which makes the filter's index a covering one that both planners prefer to the primary key.
  // With a thread, the task's keys are not used: one conversation bounds the scan.
  const usesKeys = taskId !== null && threadId === null;
  const firstOf = (rows: Sql) => sql`SELECT "position" FROM (
    SELECT "position" FROM ${rows}
      ${taskId === null ? empty : sql`AND "taskId" = ${taskId}`}
      ${threadId === null ? empty : sql`AND "threadId" = ${threadId}`}
    ${firstOnes}) AS found`;
  const table = raw(usesKeys ? '"EventByTask"' : '"Event"');
  const found = (types ?? EVENT_TYPES).map((type) =>
    firstOf(sql`${table} WHERE ${above(range.above)} AND "type" = ${type}`),
  );
  if (usesKeys) {
    const ofType = types ? sql`AND "type" || '' IN (${join(types)})` : empty;
    found.push(firstOf(sql`"Event" WHERE ${above(keyedUpTo(scope, range.above))} ${ofType}`));
  }
  // `+ 0` keeps PostgreSQL from walking the primary key to spare itself a sort.
  return select<EventRow>(
    scope,
    sql`SELECT * FROM "Event" WHERE "mindId" = ${scope.mindId}
        AND "position" IN (${join(found, ' UNION ')} ${firstOnes})
        ORDER BY "position" + 0 ${direction(range)}`,
  );
}

export async function findEvents(scope: Scope, positions: readonly number[]): Promise<Map<number, Event>> {
  const events = await select<EventRow>(
    scope,
    sql`SELECT * FROM "Event" WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`,
  );
  return keyedBy('position', events);
}

/** A condition for a worklog's events of these types. */
const ofWorklog = (scope: Scope, { id, taskId }: Worklog, types: readonly string[]) => sql`
  "position" IN (
    SELECT "position" FROM "EventByTask"
    WHERE "mindId" = ${scope.mindId} AND "taskId" = ${taskId} AND "type" IN (${join(types)})
    UNION ALL SELECT "position" FROM "Event" WHERE "mindId" = ${scope.mindId} AND "position" > ${keyedUpTo(scope)})
  AND "worklogId" = ${id}`;

/** A delete erases the names of a worklog's agents. ENTRY_ADDED, by far the most common type, holds none. */
export async function forgetAgents(scope: Scope, worklog: Worklog): Promise<void> {
  const types = EVENT_TYPES.filter((type) => type !== 'ENTRY_ADDED');
  await scope.db.$executeRaw`
    UPDATE "Event" SET "agent" = NULL
    WHERE "mindId" = ${scope.mindId} AND "agent" IS NOT NULL AND ${ofWorklog(scope, worklog, types)}`;
}

export async function renameStoredTask(scope: Scope, worklog: Worklog, name: string): Promise<void> {
  const { db, mindId } = scope;
  await db.$executeRaw`
    UPDATE "Event" SET "taskId" = ${name}
    WHERE "mindId" = ${mindId} AND "taskId" = ${worklog.taskId} AND ${ofWorklog(scope, worklog, EVENT_TYPES)}`;
  await db.$executeRaw`
    UPDATE "EventByTask" AS k SET "taskId" = ${name}
    WHERE "mindId" = ${mindId} AND "taskId" = ${worklog.taskId}
      AND (SELECT "taskId" FROM "Event" e WHERE e."mindId" = k."mindId" AND e."position" = k."position") = ${name}`;
}

/** For a mind imported from the first export format, whose events have no status. A migration did the same. */
export async function fillEventStatuses({ db, mindId }: Scope): Promise<void> {
  await db.$executeRaw`
    UPDATE "Event" SET "status" = CASE "type"
      WHEN 'APPROVAL_CHANGED' THEN
        CASE WHEN "reason" LIKE 'The card became %' THEN replace(substr("reason", 17), '.', '') END
      WHEN 'WORKLOG_CLOSED' THEN (
        SELECT w."status" FROM "Worklog" w
        WHERE w."mindId" = "Event"."mindId" AND w."id" = "Event"."worklogId" AND w."closedAt" = "Event"."at")
      ELSE 'ACTIVE' END
    WHERE "mindId" = ${mindId}
      AND "type" IN ('APPROVAL_CHANGED', 'WORKLOG_CLOSED', 'WORKLOG_CREATED', 'WORKLOG_REOPENED')`;
}

export async function findStamps(scope: Scope, positions: readonly number[]): Promise<Map<number, number>> {
  const rows = await select<Pick<Event, 'position' | 'stamp'>>(
    scope,
    sql`SELECT "position", "stamp" FROM "Event"
        WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`,
  );
  return new Map(rows.map(({ position, stamp }) => [position, stamp]));
}
