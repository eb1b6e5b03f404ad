import { z } from 'zod';
import { newThread, type Thread, TURN_STATES } from '../domain/ledger/thread.ts';
import type { Scope } from './database.ts';
import { type Row, select, sql } from './rows.ts';

const text = z.string().nullable();
const memory = z.object({
  turnState: z.enum(TURN_STATES),
  firstRequest: text,
  latestRequest: text,
  narration: text,
  asked: text,
  missedMessage: z.boolean(),
});

/** A row from before the `memory` column knows that a reply asked something, but not what. */
const inferredMemory = ({ threadId, replyAsked, unanswered }: Row<'Thread'>): z.infer<typeof memory> => ({
  ...memory.parse(newThread(threadId)),
  turnState: unanswered === null ? 'FINISHED' : 'OPEN',
  asked: replyAsked ? '' : null,
});

/** A damaged `memory` is dropped: the columns and the ledger still say enough to go on. */
function memoryOf(row: Row<'Thread'>) {
  try {
    return row.memory === null ? inferredMemory(row) : memory.parse(JSON.parse(row.memory));
  } catch {
    return inferredMemory(row);
  }
}

export function toThread(row: Row<'Thread'>): Thread {
  const { threadId, latestTurnId, personTurns, unanswered, question, option, lockedUntil, yoloSuspended } =
    row;
  const clarification = question === null ? null : { question, option };
  const columns = { threadId, latestTurnId, personTurns, unanswered, lockedUntil, yoloSuspended };
  return { ...columns, ...memoryOf(row), clarification };
}

/** A thread that was never stored is simply a new one. */
export async function threadOf(scope: Scope, threadId: string): Promise<Thread> {
  const [row] = await select<Row<'Thread'>>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId}`,
  );
  return row ? toThread(row) : newThread(threadId);
}

/** Leaves the gate's columns alone. */
export async function saveThread({ db, mindId }: Scope, thread: Thread): Promise<void> {
  const { threadId, latestTurnId, personTurns, unanswered, clarification, lockedUntil, yoloSuspended } =
    thread;
  const row = {
    latestTurnId,
    personTurns,
    unanswered,
    lockedUntil,
    yoloSuspended,
    replyAsked: thread.asked !== null,
    question: clarification?.question ?? null,
    option: clarification?.option ?? null,
    memory: JSON.stringify(memory.parse(thread)),
  };
  await db.thread.upsert({
    where: { mindId_threadId: { mindId, threadId } },
    create: { ...row, mindId, threadId, cardsUntil: 0 },
    update: row,
    select: { mindId: true },
  });
}
