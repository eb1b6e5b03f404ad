import { hasSameLabels, isWaiting, lanesOfRequest, lanesOfTask } from '../domain/worklog/queue.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { bulkInsert, empty, join, select, sql, texts } from './rows.ts';

/* The tasks that wait for a worker. The rows are derived from the worklogs, in the transaction that changes them. */

const insertPlaces = bulkInsert('QueuedTask', {
  worklogId: 'TEXT',
  lane: 'TEXT',
  rank: 'BIGINT',
  createdAt: 'BIGINT',
  position: 'BIGINT',
});

export const isQueuedAlike = (a: Worklog, b: Worklog) =>
  isWaiting(a) === isWaiting(b) && a.priority === b.priority && hasSameLabels(a.labels, b.labels);

/** Adds those of the worklogs that wait. */
export const enqueue = (scope: Scope, worklogs: readonly Worklog[]) =>
  insertPlaces(
    scope,
    worklogs.filter(isWaiting).flatMap(({ id, labels, priority, createdAt, queuePosition }) =>
      lanesOfTask(labels).map((lane) => ({
        worklogId: id,
        lane,
        rank: -priority,
        createdAt,
        position: queuePosition ?? 0,
      })),
    ),
  );

export async function dequeue(scope: Scope, worklogIds: readonly string[]): Promise<void> {
  if (worklogIds.length === 0) return;
  await scope.db.$executeRaw`
    DELETE FROM "QueuedTask" WHERE "mindId" = ${scope.mindId} AND "worklogId" IN (${texts(scope, worklogIds)})`;
}

/** The id of the most urgent, oldest waiting worklog that has all the labels. */
export async function firstInQueue(scope: Scope, labels: readonly string[]): Promise<string | undefined> {
  const [lane, ...others] = lanesOfRequest(labels);
  const isAlsoIn = others.map(
    (other) => sql`AND (SELECT o."rank" FROM "QueuedTask" o
      WHERE o."mindId" = q."mindId" AND o."worklogId" = q."worklogId" AND o."lane" = ${other}) IS NOT NULL`,
  );
  const [first] = await select<{ worklogId: string }>(
    scope,
    sql`SELECT q."worklogId" FROM "QueuedTask" q WHERE q."mindId" = ${scope.mindId} AND q."lane" = ${lane}
          ${others.length > 0 ? join(isAlsoIn, ' ') : empty}
        ORDER BY q."rank", q."createdAt", q."position" LIMIT 1`,
  );
  return first?.worklogId;
}
