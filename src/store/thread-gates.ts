import { newThreadGate, type ThreadGate } from '../domain/gate/thread-gate.ts';
import { newThread } from '../domain/ledger/thread.ts';
import type { Scope } from './database.ts';
import { type Row, select, sql, texts } from './rows.ts';
import { saveThread } from './threads.ts';

function toThreadGate(row: Row<'Thread'>): ThreadGate {
  const { threadId, latestTurnId, personTurns, lockedUntil, yoloSuspended, cardsUntil } = row;
  const { yoloOpenedBy: openedBy, yoloOpenedAt: openedAt, yoloExpiresAt: expiresAt } = row;
  const yolo = openedBy === null || openedAt === null ? null : { threadId, openedBy, openedAt, expiresAt };
  return { threadId, latestTurnId, personTurns, lockedUntil, yoloSuspended, yolo, cardsUntil };
}

export async function findThreadGates(scope: Scope, threadIds: readonly string[]) {
  const rows = await select<Row<'Thread'>>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "threadId" IN (${texts(scope, threadIds)})`,
  );
  return new Map(rows.map((row) => [row.threadId, toThreadGate(row)]));
}

export const threadGateOf = async (scope: Scope, threadId: string) =>
  (await findThreadGates(scope, [threadId])).get(threadId) ?? newThreadGate(threadId);

/** Writes only the gate's own columns, making the thread's row if no turn has yet. */
export async function saveThreadGate(scope: Scope, { threadId, yolo, cardsUntil }: ThreadGate) {
  const update = () => scope.db.$executeRaw`
    UPDATE "Thread" SET "cardsUntil" = ${cardsUntil}, "yoloOpenedBy" = ${yolo?.openedBy ?? null},
      "yoloOpenedAt" = ${yolo?.openedAt ?? null}, "yoloExpiresAt" = ${yolo?.expiresAt ?? null}
    WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId}`;
  if ((await update()) > 0) return;
  await saveThread(scope, newThread(threadId));
  await update();
}
