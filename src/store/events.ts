import { EVENT_TYPES, type Event, type EventFilter } from '../domain/activity/event.ts';
import type { Range } from '../domain/paging.ts';
import type { Period } from '../domain/worklog/stats.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { eventsInPeriod } from './ranges.ts';
import { bulkInsert, direction, empty, integers, join, keyedBy, type RowAs, select, sql } from './rows.ts';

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
  const inRange = sql`"mindId" = ${scope.mindId} AND "position" > ${range.above} AND "position" < ${range.below}
    ${period.since == null ? empty : sql`AND "at" + 0 >= ${period.since}`}
    ${period.until == null ? empty : sql`AND "at" + 0 <= ${period.until}`}`;
  const firstOnes = sql`ORDER BY "position" ${direction(range)} LIMIT ${range.take}`;
  if (types === null && taskId === null && threadId === null) {
    return select<EventRow>(scope, sql`SELECT * FROM "Event" WHERE ${inRange} ${firstOnes}`);
  }

  // One index range per type, so that a rare type is not looked for among all the others. Only positions
  // are selected, which makes the filter's index a covering one that both planners prefer to the primary key.
  // With a thread, `|| ''` hides the task from its index: one conversation bounds the scan, and a third index
  // would add a quarter to what a turn stores.
  const task = threadId === null ? sql`"taskId"` : sql`"taskId" || ''`;
  const perType = (types ?? EVENT_TYPES).map(
    (type) => sql`SELECT "position" FROM (
      SELECT "position" FROM "Event" WHERE ${inRange} AND "type" = ${type}
        ${taskId === null ? empty : sql`AND ${task} = ${taskId}`}
        ${threadId === null ? empty : sql`AND "threadId" = ${threadId}`}
      ${firstOnes}) AS typed`,
  );
  // `+ 0` keeps PostgreSQL from walking the primary key to spare itself a sort.
  return select<EventRow>(
    scope,
    sql`SELECT * FROM "Event" WHERE "mindId" = ${scope.mindId}
        AND "position" IN (${join(perType, ' UNION ALL ')} ${firstOnes})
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

/** A delete erases the names of a worklog's agents. ENTRY_ADDED, by far the most common type, holds none. */
export async function forgetAgents(scope: Scope, { id, taskId }: Worklog): Promise<void> {
  await scope.db.$executeRaw`
    UPDATE "Event" SET "agent" = NULL
    WHERE "mindId" = ${scope.mindId} AND "taskId" = ${taskId} AND "worklogId" = ${id} AND "agent" IS NOT NULL
      AND "type" IN (${join(EVENT_TYPES.filter((type) => type !== 'ENTRY_ADDED'))})`;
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
