import { z } from 'zod';
import type { TurnWords } from '../domain/ledger/take-turn.ts';
import { newThread, type StoredThread, type Thread, TURN_STATES } from '../domain/ledger/thread.ts';
import type { Scope } from './database.ts';
import { bulkInsert, integers, keyedBy, type Row, type RowAs, select, sql, texts } from './rows.ts';
import { indexThread, searchTextOf, unindexThread } from './thread-lists.ts';
import type { Transaction } from './transaction.ts';

const text = z.string().nullable();
const memory = z.object({
  turnState: z.enum(TURN_STATES),
  firstRequest: text,
  latestRequest: text,
  narration: text,
  asked: text,
  answered: text.default(null),
  missedMessage: z.boolean(),
  offered: z.array(z.string()).readonly().default([]),
  takenBy: text.default(null),
  worklogId: text.default(null),
});

const EMPTY_MEMORY = memory.parse(newThread(''));

/** A row from before the `memory` column knows that a reply asked something, but not what. */
const inferredMemory = ({ replyAsked, unanswered }: Row<'Thread'>): z.infer<typeof memory> => ({
  ...EMPTY_MEMORY,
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
  const { question, option, repository, branch, directory } = row;
  return {
    threadId: row.threadId,
    title: row.title,
    agent: row.agent,
    place: repository === null ? null : { repository, branch, directory },
    unfinished: row.unfinished,
    latestTurnId: row.latestTurnId,
    personTurns: row.personTurns,
    unanswered: row.unanswered,
    clarification: question === null ? null : { question, option },
    lockedUntil: row.lockedUntil,
    yoloSuspended: row.yoloSuspended,
    ...memoryOf(row),
  };
}

export async function findThreads(
  scope: Scope,
  threadIds: readonly string[],
): Promise<Map<string, StoredThread>> {
  const rows = await select<Row<'Thread'>>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND "threadId" IN (${texts(scope, threadIds)})`,
  );
  return new Map(
    rows.map((row) => {
      const { searchText, startPosition, createdAt, updatedAt } = row;
      return [row.threadId, { searchText, startPosition, createdAt, updatedAt, ...toThread(row) }];
    }),
  );
}

/** A thread that was never stored is simply a new one. */
export const threadOf = async (scope: Scope, threadId: string): Promise<Thread> =>
  (await findThreads(scope, [threadId])).get(threadId) ?? newThread(threadId);

function columnsOf(thread: Thread) {
  return {
    title: thread.title,
    agent: thread.agent,
    unfinished: thread.unfinished,
    latestTurnId: thread.latestTurnId,
    personTurns: thread.personTurns,
    unanswered: thread.unanswered,
    lockedUntil: thread.lockedUntil,
    yoloSuspended: thread.yoloSuspended,
    ...(thread.place ?? { repository: null, branch: null, directory: null }),
    replyAsked: thread.asked !== null,
    question: thread.clarification?.question ?? null,
    option: thread.clarification?.option ?? null,
    memory: JSON.stringify(memory.parse(thread)),
  };
}

/** The last event that a write recorded for a thread gives it its place in lists. */
const activityOf = (tx: Transaction, threadId: string) => ({
  position: tx.events.findLast((event) => event.threadId === threadId)?.position,
  updatedAt: tx.now,
});

/** Call it after recording the write's events. It leaves the gate's columns alone. */
export async function saveThread(tx: Transaction, thread: Thread, { isActivity = true } = {}): Promise<void> {
  const { db, mindId } = tx;
  const { threadId } = thread;
  const searchText = searchTextOf(thread);
  const data = { ...columnsOf(thread), ...(isActivity && activityOf(tx, threadId)), searchText };
  const [stored] = await select<Pick<Row<'Thread'>, 'searchText'>>(
    tx,
    sql`SELECT "searchText" FROM "Thread" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId}`,
  );
  if (stored) await db.thread.updateMany({ where: { mindId, threadId }, data });
  else {
    const start = { createdAt: tx.now, startPosition: tx.head.position - tx.events.length, cardsUntil: 0 };
    await db.thread.create({ data: { ...data, ...start, mindId, threadId }, select: { mindId: true } });
  }
  if (stored?.searchText !== searchText) await indexThread(tx, threadId, searchText);
}

/** Moves a thread to the top of its lists after an event of the gate's, and makes its row if it has none. */
export async function touchThread(tx: Transaction, threadId: string): Promise<void> {
  const where = { mindId: tx.mindId, threadId };
  const { count } = await tx.db.thread.updateMany({ where, data: activityOf(tx, threadId) });
  if (count === 0) await saveThread(tx, newThread(threadId));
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

/** Deletes a thread with its turns, ledgers and cards. Its events stay: they hold no text. */
export async function removeThread(scope: Scope, threadId: string): Promise<void> {
  const { db, mindId } = scope;
  await unindexThread(scope, threadId);
  await db.$executeRaw`
    DELETE FROM "Turn" WHERE "mindId" = ${mindId} AND "position" IN (
      SELECT "position" FROM "Event" WHERE "mindId" = ${mindId} AND "threadId" = ${threadId})`;
  const where = { mindId, threadId };
  await db.ledger.deleteMany({ where });
  await db.approval.deleteMany({ where });
  await db.thread.deleteMany({ where });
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
