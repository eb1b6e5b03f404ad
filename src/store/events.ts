import type { Event, EventFilter } from '../domain/activity/event.ts';
import type { Range } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import { bulkInsert, direction, empty, integers, join, select, sql } from './rows.ts';

export const insertEvents = bulkInsert('Event', {
  position: 'BIGINT',
  stamp: 'BIGINT',
  type: 'TEXT',
  at: 'BIGINT',
  actor: 'TEXT',
  taskId: 'TEXT',
  threadId: 'TEXT',
  worklogId: 'TEXT',
  ledgerId: 'TEXT',
  approvalId: 'TEXT',
  outcome: 'TEXT',
  reason: 'TEXT',
  bytes: 'BIGINT',
});

export async function listEvents(scope: Scope, filter: EventFilter, range: Range): Promise<Event[]> {
  const { types, taskId, threadId } = filter;
  if (types?.length === 0) return [];
  const newestOf = (condition = empty) => sql`
    SELECT * FROM "Event"
    WHERE "mindId" = ${scope.mindId} AND "position" > ${range.above} AND "position" < ${range.below} ${condition}
      ${taskId === null ? empty : sql`AND "taskId" = ${taskId}`}
      ${threadId === null ? empty : sql`AND "threadId" = ${threadId}`}
    ORDER BY "position" ${direction(range)} LIMIT ${range.take}`;

  if (types === null) return select<Event>(scope, newestOf());
  // Joining to '' hides the type from its index: the task's or thread's is the narrower one.
  if (taskId !== null || threadId !== null) {
    return select<Event>(scope, newestOf(sql`AND "type" || '' IN (${join(types)})`));
  }
  // One index range per type, so that a rare type is not looked for among all the others.
  const perType = types.map((type) => sql`SELECT * FROM (${newestOf(sql`AND "type" = ${type}`)}) AS typed`);
  return select<Event>(
    scope,
    sql`${join(perType, ' UNION ALL ')} ORDER BY "position" ${direction(range)} LIMIT ${range.take}`,
  );
}

export async function findStamps(scope: Scope, positions: readonly number[]): Promise<Map<number, number>> {
  const rows = await select<Pick<Event, 'position' | 'stamp'>>(
    scope,
    sql`SELECT "position", "stamp" FROM "Event"
        WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`,
  );
  return new Map(rows.map(({ position, stamp }) => [position, stamp]));
}
