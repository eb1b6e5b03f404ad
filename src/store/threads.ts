import { CLOCK } from '../domain/activity/event.ts';
import type { TurnWords } from '../domain/ledger/resolution.ts';
import { newThread, type Thread } from '../domain/ledger/thread.ts';
import type { Standing, StoredThread } from '../domain/ledger/thread-state.ts';
import type { Scope } from './database.ts';
import {
  bulkInsert,
  integers,
  join,
  keyedBy,
  type Row,
  type RowAs,
  raw,
  select,
  sql,
  texts,
} from './rows.ts';
import { decodeStoredThread, encodeThread, processOf } from './thread-codec.ts';
import { indexThread, searchTextOf, unindexThread } from './thread-lists.ts';
import type { Transaction } from './transaction.ts';

export const NEW_STANDING: Standing = { state: 'DONE', unfinished: false };

export const selectThreads = (scope: Scope, threadIds: readonly string[]) =>
  select<Row<'Thread'>>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "threadId" IN (${texts(scope, threadIds)})`,
  );

export const findThreads = async (
  scope: Scope,
  threadIds: readonly string[],
): Promise<Map<string, StoredThread>> =>
  keyedBy('threadId', (await selectThreads(scope, threadIds)).map(decodeStoredThread));

/** PENDING if any open card of the thread is, else APPROVED if any is. `cardsUntil` spares most threads the query. */
export async function openCardOf(
  scope: Scope,
  { threadId, cardsUntil }: Pick<Row<'Thread'>, 'threadId' | 'cardsUntil'>,
  now: number,
) {
  if (now >= cardsUntil) return null;
  const [found] = await select<{ status: 'PENDING' | 'APPROVED' | null }>(
    scope,
    sql`SELECT MAX("status") AS "status" FROM "Approval"
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND "status" IN ('PENDING', 'APPROVED')
          AND "expiresAt" > ${now}`,
  );
  return found?.status ?? null;
}

/** The last event that a write recorded for a thread gives it its place in lists. The passing of time is no activity. */
function activityOf(tx: Transaction, threadId: string, at: number) {
  const position = tx.events.findLast(
    (event) => event.threadId === threadId && event.actor !== CLOCK,
  )?.position;
  return position === undefined ? null : { position, updatedAt: at };
}

/** Every fact updates its thread, and Prisma's `updateMany` takes several times as long. Gives the number of rows. */
function updateThread({ db, mindId }: Scope, threadId: string, data: Partial<Row<'Thread'>>) {
  const changes = join(Object.entries(data).map(([column, value]) => sql`${raw(`"${column}"`)} = ${value}`));
  return db.$executeRaw`UPDATE "Thread" SET ${changes} WHERE "mindId" = ${mindId} AND "threadId" = ${threadId}`;
}

/**
 * Call it after recording the write's events. It leaves the gate's columns alone.
 * `span` is when the write's first and last fact happened.
 */
export async function saveThread(
  tx: Transaction,
  thread: Thread,
  standing: Standing,
  [firstAt, lastAt] = [tx.now, tx.now],
): Promise<void> {
  const { db, mindId } = tx;
  const { threadId } = thread;
  const searchText = searchTextOf(thread);
  const data = { ...encodeThread(thread, standing), ...activityOf(tx, threadId, lastAt), searchText };
  const [stored] = await select<Pick<Row<'Thread'>, 'searchText'>>(
    tx,
    sql`SELECT "searchText" FROM "Thread" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId}`,
  );
  if (stored) await updateThread(tx, threadId, data);
  else {
    const start = { createdAt: firstAt, startPosition: tx.head.position - tx.events.length, cardsUntil: 0 };
    await db.thread.create({ data: { ...data, ...start, mindId, threadId }, select: { mindId: true } });
  }
  if (stored?.searchText !== searchText) await indexThread(tx, threadId, searchText);
}

/** Moves a thread to the top of its lists after an event of the gate's, and makes its row if it has none. */
export async function touchThread(tx: Transaction, threadId: string): Promise<void> {
  const count = await updateThread(tx, threadId, { updatedAt: tx.now, ...activityOf(tx, threadId, tx.now) });
  if (count === 0) await saveThread(tx, { ...newThread(threadId), lastSeenAt: tx.now }, NEW_STANDING);
}

/** A sign of life that changes nothing else. Tool calls give one each, so they share a statement. */
export async function markSeen(tx: Transaction, threadIds: readonly string[]): Promise<null[]> {
  await tx.db.$executeRaw`
    UPDATE "Thread" SET "lastSeenAt" = ${tx.now}
    WHERE "mindId" = ${tx.mindId} AND "threadId" IN (${texts(tx, threadIds)})`;
  return threadIds.map(() => null);
}

/** The threads whose agent runs on a machine, as far as is known, and has a turn to finish. */
export async function listWatchedThreads(scope: Scope, machine: string) {
  const rows = await select<Pick<Row<'Thread'>, 'threadId' | 'lastSeenAt' | 'memory'>>(
    scope,
    sql`SELECT "threadId", "lastSeenAt", "memory" FROM "Thread"
        WHERE "mindId" = ${scope.mindId} AND "watchedMachine" = ${machine}`,
  );
  return rows.map((row) => ({ threadId: row.threadId, lastSeenAt: row.lastSeenAt, process: processOf(row) }));
}

/** Working threads with no sign of life since a time, apart from those whose process runs on `machine`. */
export async function listSilentThreadIds(scope: Scope, since: number, machine: string, limit: number) {
  const rows = await select<Pick<Row<'Thread'>, 'threadId'>>(
    scope,
    sql`SELECT "threadId" FROM "Thread"
        WHERE "mindId" = ${scope.mindId} AND "state" = 'WORKING' AND "lastSeenAt" < ${since}
          AND COALESCE("watchedMachine", '') <> ${machine} LIMIT ${limit}`,
  );
  return rows.map((row) => row.threadId);
}

/** Gives threads from the first export format their times and their place in lists. */
export async function fillThreadActivity({ db, mindId }: Scope): Promise<void> {
  await db.$executeRaw`
    UPDATE "Thread" SET "position" = e."position", "createdAt" = e."createdAt", "updatedAt" = e."updatedAt"
    FROM (
      SELECT "threadId", MAX("position") AS "position", MIN("at") AS "createdAt", MAX("at") AS "updatedAt"
      FROM "Event" WHERE "mindId" = ${mindId} AND "threadId" IS NOT NULL GROUP BY "threadId"
    ) AS e
    WHERE "Thread"."mindId" = ${mindId} AND "Thread"."threadId" = e."threadId"`;
}

/** Deletes a thread with its turns, ledgers and cards. Its events stay: they hold no text. Returns its worklogs' ids. */
export async function removeThread(scope: Scope, threadId: string): Promise<string[]> {
  const { db, mindId } = scope;
  await unindexThread(scope, threadId);
  await db.$executeRaw`
    DELETE FROM "Turn" WHERE "mindId" = ${mindId} AND "position" IN (
      SELECT "position" FROM "Event" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId})`;
  const where = { mindId, threadId };
  const ledgers = await select<Pick<Row<'Ledger'>, 'worklogId'>>(
    scope,
    sql`DELETE FROM "Ledger" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId} RETURNING "worklogId"`,
  );
  await db.approval.deleteMany({ where });
  await db.question.deleteMany({ where });
  await db.message.deleteMany({ where });
  await db.thread.deleteMany({ where });
  return ledgers.flatMap(({ worklogId }) => worklogId ?? []);
}

const insertTurns = bulkInsert('Turn', {
  position: 'BIGINT',
  automated: 'BOOLEAN',
  source: 'TEXT',
  message: 'TEXT',
  nextAction: 'TEXT',
  question: 'TEXT',
});

export const insertTurn = (scope: Scope, position: number, words: TurnWords) =>
  insertTurns(scope, [{ position, ...words }]);

export async function findTurnWords(scope: Scope, positions: readonly number[]) {
  const rows = await select<RowAs<'Turn', TurnWords & { position: number }>>(
    scope,
    sql`SELECT * FROM "Turn" WHERE "mindId" = ${scope.mindId} AND "position" IN (${integers(scope, positions)})`,
  );
  return keyedBy('position', rows);
}
