import { newThread, type Thread } from '../domain/ledger/thread.ts';
import type { Scope } from './database.ts';
import type { Thread as ThreadModel } from './generated/sqlite/client.ts';
import { select, sql, texts, type withNumbers } from './rows.ts';

export type ThreadRow = ReturnType<typeof withNumbers<ThreadModel>>;

export function toThread(row: ThreadRow): Thread {
  const { threadId, question, yoloOpenedBy, yoloOpenedAt } = row;
  return {
    threadId,
    latestTurnId: row.latestTurnId,
    personTurns: row.personTurns,
    replyAsked: row.replyAsked,
    unanswered: row.unanswered,
    clarification: question === null ? null : { question, option: row.option },
    lockedUntil: row.lockedUntil,
    yolo:
      yoloOpenedBy === null || yoloOpenedAt === null
        ? null
        : { threadId, openedBy: yoloOpenedBy, openedAt: yoloOpenedAt, expiresAt: row.yoloExpiresAt },
    yoloSuspended: row.yoloSuspended,
    cardsUntil: row.cardsUntil,
  };
}

export async function findThreads(scope: Scope, threadIds: readonly string[]): Promise<Map<string, Thread>> {
  const rows = await select<ThreadRow>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "threadId" IN (${texts(scope, threadIds)})`,
  );
  return new Map(rows.map((row) => [row.threadId, toThread(row)]));
}

/** A thread that was never stored is simply a new one. */
export const threadOf = async (scope: Scope, threadId: string) =>
  (await findThreads(scope, [threadId])).get(threadId) ?? newThread(threadId);

export async function saveThread(
  { db, mindId }: Scope,
  { clarification, yolo, ...rest }: Thread,
): Promise<void> {
  const row = {
    ...rest,
    mindId,
    question: clarification?.question ?? null,
    option: clarification?.option ?? null,
    yoloOpenedBy: yolo?.openedBy ?? null,
    yoloOpenedAt: yolo?.openedAt ?? null,
    yoloExpiresAt: yolo?.expiresAt ?? null,
  };
  await db.thread.upsert({
    where: { mindId_threadId: { mindId, threadId: rest.threadId } },
    create: row,
    update: row,
    select: { mindId: true },
  });
}
